"""The vocabulary tables, compiled so that the usual case, no match, is quick."""

import re
from collections.abc import Mapping

MOST_CACHED = 50_000
_LONGEST_SUFFIX = 10


class Suffix:
    """Finds an expression at the end of a text."""

    def __init__(self, expression: str) -> None:
        self._pattern = re.compile(f"(?:{expression})$")

    def search(self, text: str) -> re.Match[str] | None:
        return self._pattern.search(text, len(text) - _LONGEST_SUFFIX)


class Rewrites:
    """Applies a table of replacements in order."""

    def __init__(self, table: Mapping[str, str]) -> None:
        self._any = re.compile("|".join(table))
        self._rules = [(re.compile(old), new) for old, new in table.items()]

    def apply(self, text: str) -> str:
        if self._any.search(text):
            for old, new in self._rules:
                if old.search(text):
                    text = old.sub(new, text)
        return text


class Names:
    """Gives the name whose expression matches a whole text, or ""."""

    def __init__(self, table: Mapping[str, str]) -> None:
        self._names = list(table)
        self._pattern = re.compile("|".join(f"(?:{expression})()" for expression in table.values()))

    def of(self, text: str) -> str:
        found = self._pattern.fullmatch(text)
        return self._names[found.lastindex - 1] if found and found.lastindex else ""
