"""Causes and effects as events, an item and a direction, so that different wordings meet in one node.

words ─ chunks ─▶ nouns and particles ─ clauses ─▶ statements ─ naming, normal_form ─▶ events
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from kb.extract.events.chunks import Chunk, chunks_of
from kb.extract.events.clauses import statements_in
from kb.extract.events.event import Event
from kb.extract.events.naming import name_events
from kb.extract.events.patterns import MOST_CACHED
from kb.extract.events.vocabulary.world import RESTATEMENTS
from kb.text.tokens import Word, tokenise

__all__ = ["Event", "event_worded_by", "events_of", "topics_listed_in"]


def events_of(parts: Sequence[Sequence[Word]], side: Literal["cause", "effect"]) -> list[Event]:
    """The distinct events that a cause or an effect states, in order."""
    events = _events(tuple(chunks_of(parts)))
    return list(events if side == "cause" else filter(_is_outcome, events))


def event_worded_by(keyword: str) -> str | None:
    """The name of the event that a keyword states when read as a cause, if it states just one."""
    events = _events_in(keyword)
    return events[0].name if len(events) == 1 else None


def topics_listed_in(typed: str) -> list[str]:
    """The names of the topics in a list, which a user may part with spaces: 円安 原油高."""
    return [event.name for event in _events_in("、".join(typed.split())) if event.role == "topic"]


def _events_in(text: str) -> list[Event]:
    return events_of([tokenise(text).words_in((0, len(text)))], "cause")


@lru_cache(MOST_CACHED)  # chunks hold no figures, so the many spans that differ only in those are read once
def _events(chunks: tuple[Chunk, ...]) -> tuple[Event, ...]:
    found = {event.name: event for statement in statements_in(chunks) for event in name_events(statement)}
    directed = {event.item for event in found.values() if event.direction and event.role != "topic"}
    return tuple(event for event in found.values() if event.direction or event.item not in directed)


def _is_outcome(event: Event) -> bool:
    if event.role == "empty":  # an unknown noun may be the cause that a user asks about, but is no outcome
        return bool(event.direction or event.subject)
    return event.name not in RESTATEMENTS
