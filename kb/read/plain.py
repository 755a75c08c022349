"""Filings as plain text: typed, pasted, or taken from a PDF by another tool."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import inf

from kb.read import limits
from kb.read.document import read_document
from kb.read.margins import looks_running, running_key
from kb.read.pages import Document
from kb.read.paragraphs import MARKER, PUNCTUATION, STOP, Line, Paragraph, join_lines, tidy
from kb.read.report import Problem, ReadOptions, Report

_EDGE = 4  # lines at each end of a page that may be its header or number
_SLACK = 7  # half-width columns by which a wrapped line may fall short
_NARROWEST_PAGE = 40  # half-width columns
_NARROWEST_COLUMN = 0.75  # of the page
_COLUMN_GAP = re.compile(r"\s{4}")
_LETTER_END = re.compile(r"(?<=\n)[^\S\n]{0,200}以[^\S\n]{0,9}上[^\S\n]{0,9}\n")
_PAGE_NUMBER = re.compile(r"[-－―‐−]\s*\d{1,3}\s*[-－―‐−]")


class _TextDocument(Document):
    form = "text"

    def __init__(self, text: str) -> None:
        limits.check_pages(text.count("\f"))
        self._is_paged = "\f" in text
        letter = None if self._is_paged else _LETTER_END.search(text, 0, 4_000)
        self._pages = [text[: letter.end()], text[letter.end() :]] if letter else text.split("\f")
        self.page_count = len(self._pages)

    def text(self, page: int) -> str:
        return self._pages[page]

    def paragraphs(self, pages: Sequence[int]) -> Iterable[Paragraph]:
        return join_lines(_lines(list(self._body(pages))))

    def _body(self, pages: Sequence[int]) -> Iterator[tuple[str, int | None]]:
        """Each line that is no header or page number, with its page."""
        texts = {page: [line for line in self.text(page).splitlines() if tidy(line)] for page in pages}
        edges = (lines[:_EDGE] + lines[-_EDGE:] for lines in texts.values())
        repeats = Counter(key for lines in edges for key in set(map(running_key, lines)) if key)
        for page, lines in texts.items():
            for index, line in enumerate(lines):
                if self._is_paged and not _EDGE <= index < len(lines) - _EDGE:
                    if looks_running(line) or repeats[running_key(line)] > max(2, len(texts) / 2):
                        continue
                elif _PAGE_NUMBER.fullmatch(line.strip()) or ("決算短信" in line and looks_running(line)):
                    continue
                yield line.rstrip(), page + 1 if self._is_paged else None


def read_plain(source: str, text: str, options: ReadOptions) -> Iterator[Report | Problem]:
    return read_document(source, _TextDocument(text), options)


def _lines(placed: list[tuple[str, int | None]]) -> Iterator[Line]:
    margin = _wrapping_width([text for text, _ in placed])
    is_cell = [len(text.strip()) < 25 and not STOP.search(text) for text, _ in placed]
    for index, (text, page) in enumerate(placed):
        # Tables come out a cell a line, so they show as runs of short lines.
        in_table = index >= 2 and all(is_cell[index - 2 : index + 1]) and not MARKER.match(text.strip())
        # A table's wide column wraps sooner than the page does, and is mostly a list.
        marker = MARKER.match(text.strip())
        edge = margin - _SLACK if marker and marker.lastgroup != "bullet" else margin * _NARROWEST_COLUMN
        full = _width(text) >= edge and not _COLUMN_GAP.search(text.strip())
        yield Line(tidy(text), page, full, in_table)


def _wrapping_width(lines: list[str]) -> float:
    """The width at which the text is wrapped: the usual one among lines that stop in mid-sentence."""
    finished = [_width(line) for line in lines if STOP.search(line[-3:])]
    widths = sorted(_width(line) for line in lines if PUNCTUATION.search(line) and not STOP.search(line[-3:]))
    usual = widths[len(widths) // 2] if finished and len(widths) > 1 else 0
    is_wrapped = usual >= _NARROWEST_PAGE and sum(width > 1.4 * usual for width in finished) < len(widths) / 4
    return usual if is_wrapped else inf


def _width(line: str) -> int:
    return 2 * len(line) - len(line.encode("ascii", "ignore"))
