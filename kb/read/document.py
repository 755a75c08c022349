"""A filing in pages, from a PDF, a text or a web page: its cover, its narrative and whether it is legible."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Protocol

from kb.read.cover import EDINET_KINDS, find_cover
from kb.read.identity import Identity, as_notice, make_report, without_fragments
from kb.read.paragraphs import STOP, Paragraph
from kb.read.prose import whole_section
from kb.read.report import Problem, ReadOptions, Report, Unreadable
from kb.read.sections import (
    END,
    SKIP,
    Headings,
    Outline,
    edinet_heading,
    edinet_title,
    find_sections,
    notice_heading,
    summary_heading,
)
from kb.text.normalise import search_key

# Fonts with no Unicode map give glyph numbers, which land in scripts that no filing uses.
_GARBAGE = re.compile(r"[\x01-\x08\x0e-\x19\u0500-\u1dff\u2c00-\u2e7f\u3400-\u4dbf\ufffd]|\(cid:\d+\)")
_MOST_GARBAGE = 10  # characters a page; a few may be rare kanji or bullets
_FEWEST_CHARACTERS = 120  # a pictured page with fewer holds no more than a running header
_SLIDES = re.compile("説明会|説明資料|プレゼンテーション|PRESENTATION")
_ADVICE = {
    "scanned": "pictures with no text; use the XBRL or a PDF with text",
    "garbled": "text in fonts with no Unicode map; use the XBRL or another copy",
}


class Document(Protocol):
    """Pages are counted from 0 here."""

    form: str

    @property
    def page_count(self) -> int: ...

    def text(self, page: int) -> str:
        """The page's text as it comes, for finding the pages that deserve more work."""

    def is_pictured(self, page: int) -> bool: ...

    def is_wide(self) -> bool: ...

    def bookmarks(self) -> list[tuple[str, int]]: ...

    def paragraphs(self, pages: Sequence[int]) -> Iterable[Paragraph]: ...


def read_document(
    source: str, document: Document, options: ReadOptions, known: Identity | None = None
) -> Iterator[Report | Problem]:
    """The report in a document. `known` stands in for a cover that is kept in another file."""
    cover = None if known else find_cover(map(document.text, range(document.page_count)))
    identity, first = cover or (known or _without_cover(document), 0)
    headings, start = _rules(document, identity, has_cover=cover is not None)
    pages = _narrative_pages(document, first, headings, start)
    faults = {page: fault for page in pages if (fault := _fault(document, page, headings))}
    sound = [page for page in pages if page not in faults]
    if start == SKIP:
        sound = _from_first_heading(document, sound, headings)
    if identity.kind == "text" and document.form == "text" and headings is notice_heading:
        sections = [whole_section("results", list(document.paragraphs(sound)))]  # a user's own words
    else:
        sections = find_sections(document.paragraphs(sound), headings, start)
    if faults and (cover is None or not any(section.text for section in sections)):
        raise _illegible(faults, document)
    if identity.amended and identity.kind == "summary" and not _has_statements(document, pages):
        identity = as_notice(identity)
        sections = find_sections(document.paragraphs(range(pages[-1] + 1)), notice_heading, "results")
    identity = without_fragments(identity, sections)
    # Banks and funds file 決算短信 that are figures only.
    figures_only = identity.kind == "summary" and bool(cover or known) and _has_statements(document, pages)
    report = make_report(identity, sections, source, document.form, options, may_be_empty=figures_only)
    yield replace(report, partial=bool(faults))
    if faults:
        yield _illegible(faults, document, "; the rest was read").problem(source)


def _without_cover(document: Document) -> Identity:
    if document.form == "pdf" and (
        document.is_wide() or _SLIDES.search(search_key(document.text(0)[:1000])[:150])
    ):
        if not _fault(document, 0, summary_heading) == "garbled" and document.text(0).strip():
            raise Unreadable("not a filing", "it looks like slides or briefing material, with no cover page")
    is_summary = any(re.search("定性的情報|経営成績等の概況|添付資料", text) for text in _opening(document))
    return Identity("summary" if is_summary and document.form != "text" else "text")


def _opening(document: Document) -> Iterator[str]:
    return (document.text(page)[:20_000] for page in range(min(document.page_count, 3)))


def _rules(document: Document, identity: Identity, has_cover: bool) -> tuple[Headings, str]:
    """The headings to go by, and the section in which the text starts."""
    if identity.kind in EDINET_KINDS.values():
        return edinet_heading, SKIP
    if identity.kind == "summary":
        return summary_heading, SKIP if has_cover else "results"
    if any(
        "【提出書類】" in text or any(map(edinet_heading, text.splitlines())) for text in _opening(document)
    ):
        return edinet_heading, SKIP if has_cover else "results"
    return notice_heading, "results"


def _narrative_pages(document: Document, first: int, headings: Headings, start: str) -> list[int]:
    """The pages that the bookmarks point to, or those from the cover to the financial statements."""
    if headings is edinet_heading and (marked := _bookmarked_pages(document)):
        return marked
    outline = Outline(headings, start)
    for page in range(first, document.page_count):
        for line in document.text(page).splitlines():
            outline.follow(line)
            if outline.has_ended:
                return list(range(first, page + 1))
    return list(range(first, document.page_count))


def _bookmarked_pages(document: Document) -> list[int]:
    pages: set[int] = set()
    titles: set[str] = set()
    opened: int | None = None
    for title, page in document.bookmarks():
        if heading := edinet_title(title):
            if opened is not None:
                pages.update(range(opened, page + 1))
            titles.add(heading)
            opened = None if heading in (SKIP, END) else page
            if heading == END:
                return sorted(pages) if "results" in titles else []
    return []


def _from_first_heading(document: Document, pages: list[int], headings: Headings) -> list[int]:
    for position, page in enumerate(pages):
        if set(map(headings, document.text(page).splitlines())) - {None, SKIP, END}:
            return pages[position:]
    return pages


def _has_statements(document: Document, pages: list[int]) -> bool:
    lines = (line for page in pages for line in document.text(page).splitlines())
    return any(summary_heading(line) == END or re.search("貸借対照表[^ぁ-ん]*$", line[:60]) for line in lines)


def _fault(document: Document, page: int, headings: Headings) -> str | None:
    text = document.text(page)
    if len(_GARBAGE.findall(text)) > max(_MOST_GARBAGE, len(text) / 200):
        return "garbled"
    # Annual reports give whole pages to diagrams, under a running header.
    fewest = 1 if headings is edinet_heading else _FEWEST_CHARACTERS
    return "scanned" if len(text.strip()) < fewest and document.is_pictured(page) else None


def _illegible(faults: dict[int, str], document: Document, outcome: str = "") -> Unreadable:
    cause = max(_ADVICE, key=list(faults.values()).count)
    numbers = [str(page + 1) for page in faults]
    listed = ", ".join(numbers[:12]) + (", …" if len(numbers) > 12 else "")
    where = (
        f"{len(faults)} of {document.page_count} pages ({listed}) hold"
        if document.page_count > 1
        else "it holds"
    )
    return Unreadable(cause, f"{where} {_ADVICE[cause]}{outcome}")
