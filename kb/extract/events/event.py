"""An event, and the part that it may play in a chain."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from kb.extract.events import items
from kb.extract.events.patterns import MOST_CACHED, Suffix
from kb.extract.events.vocabulary import heads, world

Direction = Literal["up", "down", ""]
Role = Literal["topic", "figure", "empty"]

_ARROWS = {"up": "↑", "down": "↓", "": ""}
_OPEN_TO_ALL = re.compile(f"{heads.MARKET}|{heads.SHORTAGE}|{heads.TREND}")
_SETBACK = Suffix(heads.SETBACK)
_HAPPENING = Suffix(world.HAPPENING)
_BURDEN = re.compile(heads.BURDEN)
_SOLD = re.compile(heads.SOLD)
_BROAD = re.compile(f"(?:{heads.GENERIC}|{heads.BROAD}|{world.REGION})*+")
_VAGUE_END = re.compile(f"(?:{heads.VAGUE_END})$")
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
    if item in world.CONDITIONS or _HAPPENING.search(item):
        return Event(item, direction, "topic", world.SUBJECTS.get(item, ""))
    level = item.removesuffix("変動")
    moved = bool(direction) or level != item
    if level in world.LEVELS or _REGIONAL.fullmatch(level):
        return Event(item, direction, "topic" if moved else "empty", world.SUBJECTS.get(level, ""))
    subject = _subject(level, moved)
    role = _role(level, moved, subject)
    return Event(item, direction, role, "" if items.is_condition(subject) else subject)


def _subject(item: str, moved: bool) -> str:
    stem, head = items.split_head(item)
    if (
        _BURDEN.search(head)
        or not (head or moved)
        or (items.is_condition(item) and not _SETBACK.search(head))
    ):
        return ""
    if items.is_doing(stem) and not _SOLD.match(head) and not _VAGUE_END.search(stem):
        return ""  # 除雪需要 has a subject, 計上額 none
    stem = items.without_segment(_VAGUE_END.sub("", stem))
    return stem if items.is_thing(stem) and not _BROAD.fullmatch(stem) else ""


def _role(item: str, moved: bool, subject: str) -> Role:
    head = items.split_head(item)[1]
    if _OPEN_TO_ALL.fullmatch(head) and item not in heads.OWN_PRICES:
        return "topic" if subject and (moved or items.is_condition(item)) else "empty"
    if items.is_condition(item):
        setback = _SETBACK.search(item)
        return "figure" if setback and setback.start() else "empty"  # 工事遅延, but not a bare 制限
    return "figure" if items.is_measured(item) or subject else "empty"
