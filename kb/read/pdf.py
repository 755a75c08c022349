"""Filings as PDF."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from typing import Protocol

from kb.read import limits
from kb.read.document import read_document
from kb.read.layout import Sheet, read_lines
from kb.read.pages import Document
from kb.read.paragraphs import Paragraph, join_lines
from kb.read.report import PdfReader, Problem, ReadOptions, Report, Unreadable

_PICTURED_SHARE = 0.3  # of a page's area
_MOST_SHAPES = 500  # more, on a page without text, are letters drawn as outlines


class Page(Protocol):
    text: str
    width: float
    height: float

    def artwork(self) -> Iterable[tuple[bool, float]]:
        """For each picture or drawn shape, whether it is a picture, and its area."""

    def sheet(self) -> Sheet: ...


class PdfFile(Protocol):
    """What each PDF library supplies."""

    page_count: int

    def page(self, index: int) -> Page: ...

    def bookmarks(self) -> Iterable[tuple[str, int]]: ...


class _PdfDocument(Document):
    """Parses a page only when it is asked for, since most pages are financial statements."""

    form = "pdf"

    def __init__(self, file: PdfFile) -> None:
        self._file = file
        self._pages: dict[int, Page] = {}
        self.page_count = file.page_count

    def _page(self, index: int) -> Page:
        if index not in self._pages:
            self._pages[index] = self._file.page(index)
        return self._pages[index]

    def text(self, page: int) -> str:
        return self._page(page).text

    def is_pictured(self, page: int) -> bool:
        found = self._page(page)
        artwork = list(found.artwork())
        covered = sum(area for is_picture, area in artwork if is_picture)
        return covered > _PICTURED_SHARE * found.width * found.height or len(artwork) > _MOST_SHAPES

    def is_wide(self) -> bool:
        return self._page(0).width > self._page(0).height

    def bookmarks(self) -> Iterable[tuple[str, int]]:
        return ((title, page) for title, page in self._file.bookmarks() if 0 <= page < self.page_count)

    def paragraphs(self, pages: Sequence[int]) -> Iterable[Paragraph]:
        return join_lines(read_lines(self._page(page).sheet() for page in pages))


def read_pdf(source: str, data: bytes, options: ReadOptions) -> list[Report | Problem]:
    # PDF libraries quietly rebuild what they can of a file that lacks its end.
    if b"%%EOF" not in data[-100_000:]:
        raise Unreadable("corrupt", "the PDF is cut short; download it again")
    with _open(data, options.pdf_reader) as file:
        limits.check_pages(file.page_count)
        if not file.page_count:
            raise Unreadable("corrupt", "the PDF has no pages")
        return list(read_document(source, _PdfDocument(file), options))


def _open(data: bytes, reader: PdfReader) -> AbstractContextManager[PdfFile]:
    if reader == "pdfminer":
        from kb.read import pdf_pdfminer

        return pdf_pdfminer.open_pdf(data)
    from kb.read import pdf_pdfium

    return pdf_pdfium.open_pdf(data)
