"""Filings as PDF."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from typing import Protocol

from kb.read import limits
from kb.read.document import read_document
from kb.read.layout import Sheet, read_lines
from kb.read.paragraphs import Paragraph, join_lines
from kb.read.report import PdfReader, Problem, ReadOptions, Report, Unreadable


class Page(Protocol):
    text: str
    width: float
    height: float

    @property
    def pictured(self) -> bool:
        """Whether pictures or outlines cover much of the page."""

    def sheet(self) -> Sheet: ...


class PdfFile(Protocol):
    """What each PDF library supplies."""

    page_count: int

    def page(self, index: int) -> Page: ...

    def bookmarks(self) -> list[tuple[str, int]]: ...


class _PdfDocument:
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
        return self._page(page).pictured

    def is_wide(self) -> bool:
        return self._page(0).width > self._page(0).height

    def bookmarks(self) -> list[tuple[str, int]]:
        return [(title, page) for title, page in self._file.bookmarks() if 0 <= page < self.page_count]

    def paragraphs(self, pages: Sequence[int]) -> Iterable[Paragraph]:
        return join_lines(read_lines(self._page(page).sheet() for page in pages))


def read_pdf(source: str, data: bytes, options: ReadOptions) -> list[Report | Problem]:
    # PDF libraries quietly rebuild what they can of a file that lacks its end.
    if b"%%EOF" not in data[-100_000:]:
        raise Unreadable("corrupt", "the PDF is cut short; download it again")
    with _open(data, options.pdf_reader) as file:
        if file.page_count > limits.MOST_PAGES:
            raise Unreadable("too large", f"it has more pages than the limit of {limits.MOST_PAGES:,}")
        if not file.page_count:
            raise Unreadable("corrupt", "the PDF has no pages")
        return list(read_document(source, _PdfDocument(file), options))


def _open(data: bytes, reader: PdfReader) -> AbstractContextManager[PdfFile]:
    if reader == "pdfminer":
        from kb.read import pdf_pdfminer

        return pdf_pdfminer.open_pdf(data)
    from kb.read import pdf_pdfium

    return pdf_pdfium.open_pdf(data)
