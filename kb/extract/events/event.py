"""An event, and the part that it may play in a chain."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from kb.extract.events import items
from kb.extract.events.patterns import MOST_CACHED
from kb.extract.events.vocabulary import heads, world

Direction = Literal["up", "down", ""]
Role = Literal["topic", "figure", "empty"]

_ARROWS = {"up": "↑", "down": "↓", "": ""}
_OPEN_TO_ALL = re.compile(f"{heads.MARKET}|(?:供給|需給)?{heads.SHORTAGE}|{heads.TREND}")
_SETBACK = re.compile(f"{heads.SETBACK}$")
_SOLD = re.compile("需要|市場|売上高|販売|受注|利益")
_BROAD = re.compile(f"(?:{heads.GENERIC}|{heads.BROAD}|{world.REGION})*+")
_VAGUE_END = re.compile("(?:関連|関係|向け|(?<![信使利運採雇活])用途?)+(?:製品|商品|商材|品)?$")
_REGIONAL = re.compile(f"{world.REGION}(?:{'|'.join(world.REGIONAL)})")


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened. The name is the key: it determines every field."""

    item: str  # as `search_key` spells it
    direction: Direction
    role: Role  # chains pass through a topic, may end in a figure, and do neither with an empty event
    subject: str  # the concrete product, service or market that it is about, if any

    @property
    def name(self) -> str:
        return self.item + _ARROWS[self.direction]


@lru_cache(MOST_CACHED)
def event(item: str, direction: Direction) -> Event:
    """The event with this item and direction."""
    if item in world.CONDITIONS:
        return Event(item, direction, "topic", world.SUBJECTS.get(item, ""))
    level = item.removesuffix("変動")
    moved = bool(direction) or level != item
    if level in world.LEVELS or _REGIONAL.fullmatch(level):
        return Event(item, direction, "topic" if moved else "empty", world.SUBJECTS.get(level, ""))
    subject = _subject(level, moved)
    role: Role
    if _OPEN_TO_ALL.fullmatch(items.split_head(level)[1]) and level not in heads.OWN_PRICES:
        role = "topic" if subject and (moved or items.is_condition(item)) else "empty"
    else:
        role = "figure" if items.is_measured(level) or (subject and not items.is_condition(item)) else "empty"
    return Event(item, direction, role, subject)


def _subject(item: str, moved: bool) -> str:
    stem, head = items.split_head(item)
    if (
        items.is_burden(item)
        or not (head or moved)
        or (items.is_condition(item) and not _SETBACK.search(head))
    ):
        return ""
    stem = items.without_segment(_VAGUE_END.sub("", stem))
    if items.is_doing(stem) and not _SOLD.match(head):  # 交換需要 has a subject, 計上額 none
        return ""
    return stem if items.is_thing(stem) and not _BROAD.fullmatch(stem) else ""
