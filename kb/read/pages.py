"""A document's pages, and which of them are worth laying out. Pages count from 0 here."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol

from kb.read.paragraphs import Paragraph
from kb.read.sections import END, SKIP, Headings, Outline, edinet_heading, edinet_title


class Document(Protocol):
    """A PDF, a text or a web page."""

    form: str
    page_count: int

    def text(self, page: int) -> str:
        """The page's text as it comes, which is cheap to get."""

    def paragraphs(self, pages: Sequence[int]) -> Iterable[Paragraph]: ...

    def is_pictured(self, page: int) -> bool:
        return False

    def is_wide(self) -> bool:
        return False

    def bookmarks(self) -> Iterable[tuple[str, int]]:
        """Titles and their pages, in order."""
        return ()


def raw_lines(document: Document, pages: Iterable[int]) -> Iterator[str]:
    return (line for page in pages for line in document.text(page).splitlines())


def narrative_pages(document: Document, first: int, headings: Headings, start: str) -> list[int]:
    """The pages that the bookmarks point to, or those from `first` to the financial statements."""
    if headings is edinet_heading and (marked := _bookmarked(document)):
        return marked
    outline = Outline(headings, start)
    for page in range(first, document.page_count):
        for line in raw_lines(document, [page]):
            outline.follow(line)
        if outline.has_ended:
            return list(range(first, page + 1))
    return list(range(first, document.page_count))


def from_first_heading(document: Document, pages: list[int], headings: Headings) -> list[int]:
    for position, page in enumerate(pages):
        if any(headings(line) not in (None, SKIP, END) for line in raw_lines(document, [page])):
            return pages[position:]
    return pages


def _bookmarked(document: Document) -> list[int]:
    pages: set[int] = set()
    seen: set[str] = set()
    opened: int | None = None
    for title, page in document.bookmarks():
        if heading := edinet_title(title):
            if opened is not None:
                pages.update(range(opened, page + 1))
            if heading == END:
                return sorted(pages) if "results" in seen else []
            seen.add(heading)
            opened = None if heading == SKIP else page
    return []
