"""Filings as plain text: typed, pasted, or taken from a PDF by another tool."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from kb.read.document import Document, read_document
from kb.read.margins import looks_running, running_key
from kb.read.paragraphs import MARKER, STOP, Line, Paragraph, join_lines, tidy
from kb.read.report import Problem, ReadOptions, Report

_EDGE = 4  # lines at each end of a page that may be its header or number
_SLACK = 7  # half-width columns by which a wrapped line may fall short
_LETTER_END = re.compile(r"(?<=\n)[^\S\n]{0,200}以[^\S\n]{0,9}上[^\S\n]{0,9}\n")
_PAGE_NUMBER = re.compile(r"[-－―‐−]\s*\d{1,3}\s*[-－―‐−]")


class UnplacedText:
    """The part of a Document that is the same for any text without a page layout."""

    def __init__(self, pages: list[str]) -> None:
        self._pages = pages
        self.page_count = len(pages)

    def text(self, page: int) -> str:
        return self._pages[page]

    def is_pictured(self, page: int) -> bool:
        return False

    def is_wide(self) -> bool:
        return False

    def bookmarks(self) -> list[tuple[str, int]]:
        return []


class _TextDocument(UnplacedText):
    form = "text"

    def __init__(self, text: str) -> None:
        self._is_paged = "\f" in text
        letter = None if self._is_paged else _LETTER_END.search(text, 0, 4_000)
        super().__init__([text[: letter.end()], text[letter.end() :]] if letter else text.split("\f"))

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
    document: Document = _TextDocument(text)
    return read_document(source, document, options)


def _lines(placed: list[tuple[str, int | None]]) -> Iterator[Line]:
    margin = _wrapping_width([text for text, _ in placed])
    is_cell = [len(text.strip()) < 25 and not STOP.search(text) for text, _ in placed]
    for index, (text, page) in enumerate(placed):
        # Tables come out a cell a line, so they show as runs of short lines.
        in_table = index >= 2 and all(is_cell[index - 2 : index + 1]) and not MARKER.match(text.strip())
        yield Line(tidy(text), page, _width(text) >= margin - _SLACK, in_table)


def _wrapping_width(lines: list[str]) -> float:
    """The width at which the text is wrapped: the usual one among lines that stop in mid-sentence."""
    widths = sorted(_width(line) for line in lines if STOP.search(line[:-3]) and not STOP.search(line[-3:]))
    widths = widths or sorted(_width(line) for line in lines if "、" in line and not STOP.search(line))
    return widths[len(widths) // 2] if len(widths) > 1 else float("inf")


def _width(line: str) -> int:
    return 2 * len(line) - len(line.encode("ascii", "ignore"))
