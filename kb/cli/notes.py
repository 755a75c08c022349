"""What a command says beside its answer: how it read the keyword, and why nothing came."""

from collections.abc import Iterable, Mapping

from kb.cli.output import say
from kb.text.normalise import search_key


def say_how_read(typed: str, readings: Iterable[str]) -> None:
    """The keyword or the events that an answer starts from, unless that is just what was typed."""
    names, key = list(dict.fromkeys(filter(None, readings))), search_key(typed)
    if names and names != [key]:
        # 中国景気 is taken for its rise, which the user may not have meant.
        fall = f" For its fall, ask for {key}↓." if f"{key}↑" in names else ""
        say(f"Reading {typed} as {', '.join(names)}.{fall}")


def say_nothing_came(what: str, filters: Mapping[str, object], *other_ways: str) -> None:
    """Advise only what could change the answer."""
    ways = [*(["looser filters"] if any(filters.values()) else []), *other_ways]
    say(f"No {what}." + (f" Try {', or '.join(ways)}." if ways else ""))
