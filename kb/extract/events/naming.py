"""A statement's events: each member gets a full item, its usual name and a direction."""

import re
from functools import lru_cache

from kb.extract.events import items
from kb.extract.events.clauses import Phrase, Statement
from kb.extract.events.directions import FALL, LEVEL, RISE, direction_of
from kb.extract.events.event import Direction, Event, event
from kb.extract.events.nouns import LONGEST_NOUN, MOST_CACHED
from kb.extract.events.vocabulary import heads, world
from kb.extract.events.vocabulary.moves import Move

Moves = tuple[Move, ...]

_DIRECTIONS: dict[int, Direction] = {RISE: "up", LEVEL: "", FALL: "down"}
_SILENT = frozenset({Move.NONE, Move.AFFECTED})
_REVERSALS = frozenset({Move.ENDS, Move.REBOUND})
_RISING = re.compile(world.RISING)
_COMMODITY = re.compile(f"{world.COMMODITY}$")
_REGION = re.compile(world.REGION)
_SAYS_NOTHING = re.compile(f"(?:{heads.GENERIC}|{heads.ABSTRACT}|{world.REGION})*+|[ぁ-ん]*")
_WHOLE_COMPANY = re.compile(heads.WHOLE_COMPANY)


@lru_cache(MOST_CACHED)
def name_events(statement: Statement) -> tuple[Event, ...]:
    """The events of the members, which share what stands to their right: AやB価格の高騰."""
    events: list[Event] = []
    action = "".join(noun.item for noun in statement.predicate)
    said = tuple(move for noun in statement.predicate for move in noun.moves)
    shared_head = ""
    shared_moves: Moves | None = None
    for member in reversed(statement.members):
        item, moves = _item_and_moves(member, statement.setting)
        if not item:
            continue
        if shared_moves is None:
            item += "" if items.is_condition(item) else action
            shared_head, shared_moves = items.split_head(item)[1], moves + said
            moves = shared_moves
        elif moves or items.is_condition(item):
            shared_head, shared_moves = items.split_head(item)[1], moves
            moves += tuple(move for move in said if move in _REVERSALS)
        else:
            moves = shared_moves
            if not items.is_measured(item) and not items.is_known(item):
                item = items.without_segment(item) + shared_head
        found = _event(item, moves)
        # A verb outside the tables nearly always tells of the company's own doings.
        if found and not (action and found.role != "topic" and not items.is_condition(found.item)):
            events.insert(0, found)
    return tuple(events)


@lru_cache(MOST_CACHED)
def _item_and_moves(phrase: Phrase, setting: Phrase) -> tuple[str, Moves]:
    named = [index for index, noun in enumerate(phrase) if noun.item]
    if not named:
        return "", ()
    head = named[-1]
    item = phrase[head].item
    moves = tuple(move for noun in phrase[head:] for move in noun.moves)
    if _SILENT.issuperset(moves):  # only then does 旺盛な or 高騰する tell the direction
        moves = tuple(move for noun in phrase[:head] if not noun.item for move in noun.moves) + moves
    for index, modifier in reversed(list(enumerate(setting + phrase[:head]))):
        if modifier.item and not _SILENT.issuperset(modifier.moves):
            break
        if index == head + len(setting) - 1 >= len(setting) and _is_action(item) and modifier.item:
            item = modifier.item + item  # 新紙幣の発行
        else:
            item = _modified(item, modifier.item)
    return item, moves


def _is_action(item: str) -> bool:
    return (
        len(item) <= 3 and not items.is_measured(item) and not items.is_known(item) and items.is_doing(item)
    )


@lru_cache(MOST_CACHED)
def _modified(item: str, modifier: str) -> str:
    """The item with its modifier, where it needs one: エアコン+需要, but not 北米+エアコン需要."""
    modifier = items.without_segment(modifier)
    name = items.known_name(item)
    if not modifier:
        return item
    if name in world.REGIONAL and _REGION.fullmatch(modifier):
        return modifier + name
    if items.known_name(modifier + item) not in ("", name):
        return modifier + item
    spelled = items.respell(item)
    stem, head = items.split_head(spelled)
    if name or not head or not items.is_generic(stem) or _WHOLE_COMPANY.fullmatch(spelled):
        return item
    product, measure = items.split_head(items.respell(modifier))
    if items.is_condition(modifier) or not items.is_thing(product) or items.is_burden(modifier):
        return item
    return (modifier if measure and items.is_condition(item) else product) + head


@lru_cache(MOST_CACHED)
def _event(item: str, moves: Moves) -> Event | None:
    if not items.is_measured(item) and not items.is_known(item) and not items.is_condition(item):
        priced = Move.DEARER in moves or Move.CHEAPER in moves
        if priced or (_COMMODITY.search(item) and Move.RISES in moves):
            item += "価格"
    rising = bool(_RISING.search(item))
    item = items.respell(item) if not items.is_known(item) else item
    item = items.known_name(item) or items.without_segment(item)
    if len(item) > LONGEST_NOUN or not (
        items.is_known(item) or items.is_measured(item) or not _SAYS_NOTHING.fullmatch(item)
    ):
        return None
    condition = items.is_condition(item)
    if Move.VARIES in moves and not condition and _SILENT.issuperset(set(moves) - {Move.VARIES}):
        return event(item + "変動", "") if items.is_measured(item) or items.is_known(item) else None
    sign = direction_of(moves, RISE if condition or rising else LEVEL, condition or items.is_burden(item))
    if sign is None:
        return None
    return event(item, "" if condition and sign == RISE else _DIRECTIONS[sign])
