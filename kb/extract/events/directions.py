"""Which way an item went, from the moves said of it, innermost first."""

from collections.abc import Iterable

from kb.extract.events.vocabulary.moves import Move

RISE, LEVEL, FALL = 1, 0, -1
_SIGNS = {Move.UP: RISE, Move.RISES: RISE, Move.DEARER: RISE, Move.DOWN: FALL, Move.CHEAPER: FALL}


def direction_of(moves: Iterable[Move], start: int, unwelcome: bool) -> int | None:
    """RISE, FALL or LEVEL; None where the moves only deny that something happened.

    `start` is RISE for an item whose bare name means more of it, and `unwelcome` marks one that
    gets better by falling.
    """
    sign, before, last = start, start, Move.NONE
    for move in moves:
        if move is Move.NEVER and last is Move.NONE:
            return None
        if move in (Move.NOT, Move.NEVER, Move.LATE):
            if last in (Move.ENDS, Move.BETTER) and before and unwelcome:  # 不足が解消しない
                sign = before
            elif last in (Move.RISES, Move.DEARER) or sign == FALL or (unwelcome and last in _SIGNS):
                return None  # what did not fall need not have risen
            else:
                sign = FALL  # 伸びなかった, 案件がなかった
        elif move not in (Move.NONE, Move.AFFECTED, Move.VARIES):
            before, sign, last = sign, _after(move, last, sign, unwelcome), move
    return sign


def _after(move: Move, last: Move, sign: int, unwelcome: bool) -> int:
    worse = RISE if unwelcome else FALL
    if move is Move.HARMED and last is Move.BETTER:  # 景気回復の重し
        return worse
    if move in (Move.FEARED, Move.HARMED):
        return sign or worse
    if move in (Move.ENDS, Move.REBOUND):
        return -sign or FALL
    if last is Move.FEARED:  # it is the fear that grows or fades
        return -sign if move in (Move.DOWN, Move.BETTER) else sign
    if move in (Move.SPREADS, Move.CATCHES_ON) or (move is Move.UP and last is Move.WORSE):  # 厳しさが増す
        return sign or RISE
    if move is Move.BETTER and last is Move.ENDS:  # 落ち着きを取り戻す
        return sign
    if move in (Move.BETTER, Move.WORSE):
        if last is Move.DEARER:
            worse = RISE
        return worse if move is Move.WORSE else -worse
    return FALL if sign == FALL and last in _SIGNS else _SIGNS[move]  # a fall that grows is still a fall
