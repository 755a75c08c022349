"""The word tables that the event rules read. Entries are regular expressions, except in a `set_of`."""

import re


def any_of(entries: str) -> str:
    """One expression that matches any of the space-separated entries, the longest first."""
    return "(?:" + "|".join(sorted(entries.split(), key=_shortest, reverse=True)) + ")"


def _shortest(entry: str) -> int:
    return len(re.sub(r"\w\?", "", entry))


def set_of(words: str) -> frozenset[str]:
    """The space-separated words, to be matched exactly."""
    return frozenset(words.split())
