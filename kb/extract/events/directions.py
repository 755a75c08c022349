"""Which way an item went, from the moves said of it, innermost first."""

from collections.abc import Iterable

from kb.extract.events.vocabulary.moves import Move

RISE, LEVEL, FALL = 1, 0, -1
_SIGNS = {
    Move.UP: RISE,
    Move.RISES: RISE,
    Move.DEARER: RISE,
    Move.DOWN: FALL,
    Move.CHEAPER: FALL,
}


def direction_of(moves: Iterable[Move], start: int, unwelcome: bool) -> int | None:
    """RISE, FALL or LEVEL; None where the moves deny that anything happened.

    `start` is RISE for an item whose bare name means more of it, and `unwelcome` marks one that
    gets better by falling.
    """
    sign, before, last = start, start, Move.NONE
    moved = False
    for move in moves:
        if move in (Move.NONE, Move.AFFECTED, Move.VARIES):
            continue
        if move is Move.NOT:
            if last in (Move.ENDS, Move.BETTER) and before:  # 不足が解消しない
                sign = before
            elif (
                sign == FALL
                or (moved and last is not Move.SPREADS and unwelcome)
                or last in (Move.RISES, Move.DEARER)
            ):
                return None  # what did not fall need not have risen
            else:
                sign = FALL  # 伸びなかった, 案件がなかった
            continue
        before = sign
        if move in (Move.BETTER, Move.WORSE):
            sign = RISE if (move is Move.WORSE) == unwelcome else FALL
        elif move is Move.SPREADS:
            sign = sign or RISE
        elif move in (Move.ENDS, Move.REBOUND):
            sign = -sign or FALL
        elif sign != FALL or last not in _SIGNS:  # a fall that grows is still a fall
            sign = _SIGNS[move]
        last, moved = move, True
    return sign
