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

_ARROWS: dict[Direction, str] = {"up": "↑", "down": "↓", "": ""}
_OPEN_TO_ALL = re.compile(f"{heads.MARKET}|{heads.SHORTAGE}")
_SETBACK = Suffix(heads.SETBACK)
_TREND = Suffix(heads.TREND)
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
    about = _about(level, moved)
    subject = about if items.is_product(about) else ""
    # A rule or a fashion is a topic whatever it is about: インボイス制度.
    role = _role(level, moved, about if _TREND.search(level) else subject)
    return Event(item, direction, role, "" if items.is_condition(subject) else subject)


def event_named(name: str) -> Event:
    """The event whose `name` this is."""
    direction = next(each for each, arrow in _ARROWS.items() if name.endswith(arrow))
    return event(name.removesuffix(_ARROWS[direction]), direction)


def _about(item: str, moved: bool) -> str:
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
    if (_OPEN_TO_ALL.fullmatch(head) or _TREND.search(head)) and item not in heads.OWN_PRICES:
        return "topic" if subject and (moved or items.is_condition(item)) else "empty"
    if items.is_condition(item):
        setback = _SETBACK.search(item)
        return "figure" if setback and setback.start() else "empty"  # 工事遅延, but not a bare 制限
    return "figure" if items.is_measured(item) or subject else "empty"
