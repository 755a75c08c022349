"""Telling prose and its headings from tables and the labels of charts."""

import re
from collections.abc import Sequence

from kb.read.paragraphs import MARKER, PREDICATE, STOP, Paragraph
from kb.read.report import Section

_HIRAGANA = re.compile("[ぁ-ん]+")
_CAPTION = re.compile("単位[：:]|^[（(]?[百千]?[万億]?円[）)]?$|^以\\s*上$|^記$")


def make_section(name: str, paragraphs: Sequence[Paragraph]) -> Section:
    """A section of the sentences and list items among the paragraphs, with the headings just above them."""
    kept: list[Paragraph] = []
    above_prose = False
    for paragraph in reversed(paragraphs):
        above_prose = _is_prose(paragraph) or (
            above_prose and not paragraph.in_table and _is_worded(paragraph.text)
        )
        if above_prose:
            kept.append(paragraph)
    return whole_section(name, kept[::-1])


def whole_section(name: str, paragraphs: Sequence[Paragraph]) -> Section:
    pages: list[tuple[int, int]] = []
    start = 0
    for paragraph in paragraphs:
        for offset, page in paragraph.pages:
            if not pages or pages[-1][1] != page:
                pages.append((start + offset, page))
        start += len(paragraph.text) + 1
    return Section(name, "\n".join(paragraph.text for paragraph in paragraphs), tuple(pages))


def _is_prose(paragraph: Paragraph) -> bool:
    text = paragraph.text
    if STOP.search(text) or PREDICATE.search(text[-3:]):
        return len(text) > 3
    marker = MARKER.match(text)
    is_item = marker is not None and marker.lastgroup == "bullet"
    return _is_worded(text) and len(_HIRAGANA.findall(text)) >= (2 if is_item else 5)


def _is_worded(text: str) -> bool:
    marker = MARKER.match(text)
    words = text[marker.end() :] if marker and marker.end() < len(text) else text
    digits = sum(map(str.isdecimal, words))
    return len(words) > 1 and digits < 0.25 * len(words) and not _CAPTION.search(text)
