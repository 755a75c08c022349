"""Sentence boundaries."""

import re

Span = tuple[int, int]
"""Half-open character offsets."""

# A bracket left open for longer than this is a typo, and must not swallow the sentences after it.
_LONGEST_ASIDE = 300
_MARKS = re.compile(r"[（(「『]|[）)」』]|[。｡]|(?<=[ぁ-ん])．|(?<=[すたん])\.(?![!-~])|[\n\r]")


def split_sentences(text: str) -> list[Span]:
    """Spans of the sentences, without the white space around them. A line break always ends one."""
    ends: list[int] = []
    opened: list[int] = []
    for mark in _MARKS.finditer(text):
        character = mark[0]
        if character in "（(「『":
            opened.append(mark.start())
        elif character in "）)」』":
            if opened and mark.start() - (start := opened.pop()) <= _LONGEST_ASIDE:
                while ends and ends[-1] > start:
                    ends.pop()
        else:
            ends.append(mark.end())
            if character in "\n\r":
                opened.clear()
    spans = []
    for start, end in zip([0, *ends], [*ends, len(text)], strict=True):
        piece = text[start:end]
        if length := len(piece.strip()):
            first = end - len(piece.lstrip())
            spans.append((first, first + length))
    return spans
