"""A statement's events: each member gets a full item, and shares what its neighbours say."""

import re
from functools import lru_cache

from kb.extract.events import items
from kb.extract.events.clauses import Phrase, Statement
from kb.extract.events.directions import FALL, LEVEL, direction_of
from kb.extract.events.event import Event
from kb.extract.events.normal_form import INPUT_RAISED, Moves, normal_event, telling
from kb.extract.events.patterns import MOST_CACHED, Suffix
from kb.extract.events.vocabulary import heads, world
from kb.extract.events.vocabulary.moves import DENIALS, OFFSETS, UNDOING, Move

_REGION = re.compile(world.REGION)
_RESTRAINT = Suffix(heads.RESTRAINT)
_WHOLE_COMPANY = re.compile(heads.WHOLE_COMPANY)
_UNDOING = re.compile(UNDOING)
_OTHERS = re.compile(heads.OTHERS)
_LONGEST_ACTION = 3  # 発行, 見直し: a longer one names its own object
_SHORTEST_DEED = 5  # 新紙幣発行 may be asked about; 攻撃 may not


def name_events(statement: Statement) -> tuple[Event, ...]:
    """The events of the members, which share what stands to their right: AやB価格の高騰."""
    events: list[Event] = []
    action = "".join(noun.item for noun in statement.predicate)
    said = tuple(move for noun in statement.predicate for move in noun.moves)
    if action in OFFSETS:
        return ()
    eased = Move.ENDS in said or Move.REBOUND in said
    shared_head = neighbour = ""
    shared_moves: Moves | None = None
    for member in reversed(statement.members):
        item, moves = _item_and_moves(member, statement.setting)
        if not item:
            continue
        if shared_moves is None:
            if not items.is_condition(item) or _UNDOING.fullmatch(action):
                item += "" if telling(moves) else action
            elif action:  # in 不正アクセスを防止できない it is the action that fails
                said = tuple(move for move in said if move not in DENIALS)
            moves += said
            shared_head, shared_moves = _shared(item, moves)
        elif not moves and _RESTRAINT.search(items.known_name(item) or item) and _RESTRAINT.search(neighbour):
            moves = shared_moves
        elif moves or items.is_condition(item):
            shared_head, shared_moves = _shared(item, moves)
            if eased and (not telling(moves) or Move.DEARER in moves):  # 円安や原料高が一服した
                moves += tuple(move for move in said if move in (Move.ENDS, Move.REBOUND, *DENIALS))
        elif _moves_with(item, neighbour, shared_moves):
            item, moves = _borrowing(item, shared_head), shared_moves
        neighbour = items.known_name(item) or item
        found = normal_event(item, moves)
        if found and _is_worth_a_node(found, action, moves):
            events.append(found)
    return tuple(reversed(events))


def _shared(item: str, moves: Moves) -> tuple[str, Moves]:
    """The head and the moves that a member lends to the bare nouns before it."""
    if INPUT_RAISED.fullmatch(item):
        return "価格", (Move.UP, *moves)
    return items.split_head(item)[1], moves


def _moves_with(item: str, neighbour: str, moves: Moves) -> bool:
    """A cost falls only with other costs: in 損失や信用の失墜 the loss does not."""
    falls = direction_of(moves, LEVEL, unwelcome=False) == FALL
    return not falls or items.is_burden(neighbour) or not items.is_burden(item)


def _borrowing(item: str, head: str) -> str:
    joined = items.without_segment(item) + head
    if items.is_condition(head):  # 樹脂や半導体の不足, but not 見直しや人手不足
        return joined if items.known_name(joined) or items.is_commodity(item) else item
    return joined if items.is_bare(item) and (items.known_name(joined) or items.is_product(item)) else item


@lru_cache(MOST_CACHED)
def _item_and_moves(phrase: Phrase, setting: Phrase) -> tuple[str, Moves]:
    head = max((index for index, noun in enumerate(phrase) if noun.item), default=None)
    if head is None:
        return "", ()
    item, before = phrase[head].item, phrase[:head]
    moves = tuple(move for noun in phrase[head:] for move in noun.moves)
    if not telling(moves):  # only then does 旺盛な or 高騰する give the direction
        described = tuple(move for noun in before if not noun.item for move in noun.moves)
        moves = described + moves if DENIALS.isdisjoint(described) else moves
    if before and before[-1].item and not before[-1].moves and _is_action(item):
        item, before = before[-1].item + item, before[:-1]  # 新紙幣の発行
    for modifier in reversed(setting + before):
        if modifier.item and telling(modifier.moves):
            break
        item = _modified(item, modifier.item)
    return item, moves


@lru_cache(MOST_CACHED)
def _modified(item: str, modifier: str) -> str:
    """The item with its modifier, where it needs one: エアコン+需要, but not 北米+エアコン需要."""
    modifier = items.without_segment(modifier)
    if not modifier:
        return item
    name, joined = items.known_name(item), modifier + item
    if name in world.REGIONAL and _REGION.fullmatch(modifier):
        return modifier + name
    if item in heads.OF_GOODS and items.is_bare(modifier) and items.is_product(modifier):
        return modifier + heads.OF_GOODS[item]
    if items.known_name(joined) not in ("", name) or INPUT_RAISED.fullmatch(joined):
        return joined
    spelled = items.respell(item)
    if spelled in heads.THEIR_FIGURES and _OTHERS.fullmatch(modifier):
        return "取引先" + spelled
    if items.is_measured(item) and items.respell(modifier).endswith(spelled):  # 営業利益は…減益
        return modifier
    stem, head = items.split_head(spelled)
    if name or not head or not items.is_generic(stem) or _WHOLE_COMPANY.fullmatch(spelled):
        return item
    product, measure = items.split_head(items.respell(modifier))
    if not product and not stem and items.is_condition(item):  # 在庫の調整
        return joined
    if head == "需要" and items.known_name(modifier):  # 生成AIの需要
        return product + head
    if items.is_condition(modifier) or items.is_burden(modifier) or not items.is_product(product):
        return item
    return (modifier if measure and items.is_condition(item) else product) + head


def _is_action(item: str) -> bool:
    return len(item) <= _LONGEST_ACTION and items.is_bare(item) and items.is_doing(item)


def _is_worth_a_node(found: Event, action: str, moves: Moves) -> bool:
    """Whether it could be part of a chain, or a keyword that one starts from."""
    if found.role == "topic" or items.is_condition(found.item):
        return True
    if action:  # a verb outside the tables nearly always tells of the company's own doings
        return False
    if found.role == "figure":
        return bool(moves or found.direction) or items.is_sum_of_money(found.item)
    if not items.is_bare(found.item):
        return True
    return items.is_thing(found.item) and (
        len(found.item) >= _SHORTEST_DEED or not items.is_doing(found.item)
    )
