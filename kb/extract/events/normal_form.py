"""An item and its moves, as the one event that all their wordings share."""

import re
from functools import lru_cache

from kb.extract.events import items
from kb.extract.events.directions import FALL, LEVEL, RISE, direction_of
from kb.extract.events.event import Direction, Event, event, event_named
from kb.extract.events.nouns import LONGEST_ITEM
from kb.extract.events.patterns import MOST_CACHED, Names
from kb.extract.events.vocabulary import heads, world
from kb.extract.events.vocabulary.moves import DENIALS, UNDOING, Move

Moves = tuple[Move, ...]

INPUT_RAISED = re.compile(f"(.*{world.COMMODITY})(?:価格|費|代|料金?)?値上げ")

_INPUT_COST = re.compile(f"(.*{world.COMMODITY})費用?")
_UNDONE = re.compile(f"(.+){UNDOING}")
_DIRECTIONS: dict[int, Direction] = {RISE: "up", LEVEL: "", FALL: "down"}
_RISING = re.compile(world.RISING)
_EQUIVALENTS = Names(world.EQUIVALENTS)
_SAYS_NOTHING = re.compile(f"(?:{heads.GENERIC}|{heads.ABSTRACT}|{world.REGION})*+")


def telling(moves: Moves) -> Moves:
    """The moves that say more than that something happened."""
    return tuple(move for move in moves if move not in (Move.NONE, Move.AFFECTED))


@lru_cache(MOST_CACHED)
def normal_event(item: str, moves: Moves) -> Event | None:
    """The event, or None where the words state none."""
    if moves[:1] == (Move.AFFECTED,) and not items.is_condition(item):
        if moves[-1] in DENIALS:
            return None
        moves = ()  # in 景気への影響が縮小した it is not the economy that shrinks
    item, moves = _with_implied_head(item, telling(moves))
    # A bare 需要 means more of it, but not in 需要を押し下げる.
    rising = bool(_RISING.search(item)) and not (item.endswith("需要") and moves[:1] == (Move.HARMED,))
    if not items.known_name(item):
        item = items.without_segment(items.respell(item))
    known = items.known_name(item)
    item = known or item
    condition = items.is_condition(item)
    if len(item) > LONGEST_ITEM or not (
        known or items.is_measured(item) or not _SAYS_NOTHING.fullmatch(item)
    ):
        return None
    if set(moves) - {Move.FEARED} == {Move.VARIES} and not condition:
        return None if items.is_bare(item) else event(item + "変動", "")
    if moves[:1] == (Move.FEARED,) and not known and not condition:
        return None  # 在庫リスク says neither a rise nor a fall
    sign = direction_of(moves, RISE if condition or rising else LEVEL, condition or items.is_burden(item))
    if sign is None:
        return None
    found = event(item, "" if condition and sign == RISE else _DIRECTIONS[sign])
    if same := _EQUIVALENTS.of(found.name):
        return event_named(same)
    return found


def _with_implied_head(item: str, moves: Moves) -> tuple[str, Moves]:
    """小麦の高騰 speaks of 小麦価格, and 工事の遅れ of 工事遅延."""
    if raised := INPUT_RAISED.fullmatch(item):  # a supplier's 値上げ is a price that the buyer pays
        return raised[1] + "価格", (Move.UP, *moves)
    if (undone := _UNDONE.fullmatch(item)) and items.known_name(undone[1]) in world.CONDITIONS:
        return undone[1], (Move.ENDS, *moves)
    if moves[:1] == (Move.CATCHES_ON,) and items.is_bare(item):
        return item + "普及", moves
    if moves[:1] == (Move.LATE,) and not items.known_name(item):
        return item + "遅延", moves[1:]
    if (cost := _INPUT_COST.fullmatch(item)) and (Move.RISES in moves or Move.DEARER in moves):
        return cost[1] + "価格", moves  # 材料費の増加 may be volume, but 材料費の高騰 is price
    priced = (
        Move.DEARER in moves or Move.CHEAPER in moves or (Move.RISES in moves and items.is_commodity(item))
    )
    return (item + "価格" if priced and items.is_bare(item) else item), moves
