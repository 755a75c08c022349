"""From a PDF, a text or a web page to a Report: its cover, then its narrative."""

import re
from collections.abc import Iterator
from dataclasses import replace

from kb.read.cover import EDINET_KINDS, find_cover
from kb.read.identity import Identity, as_notice, make_report, without_fragments
from kb.read.legibility import find_faults, illegible
from kb.read.pages import Document, from_first_heading, narrative_pages, raw_lines
from kb.read.prose import whole_section
from kb.read.report import Problem, ReadOptions, Report, Section, Unreadable
from kb.read.sections import (
    CONTENTS,
    END,
    SKIP,
    Headings,
    edinet_heading,
    find_sections,
    no_heading,
    summary_heading,
    wording_mark,
)
from kb.text.normalise import search_key

_SLIDES = re.compile("説明会|説明資料|プレゼンテーション|PRESENTATION")
_ATTACHMENT = re.compile("定性的情報|経営成績等の概況|添付資料")
_COVER_REMARKS = re.compile("の対象外|業績予想の適切な利用")
_BALANCE_SHEET = re.compile("(貸借対照表|財政状態計算書)[^ぁ-ん]*$")
_OPENING_PAGES = 3


def read_document(
    source: str, document: Document, options: ReadOptions, known: Identity | None = None
) -> Iterator[Report | Problem]:
    """The report in a document. `known` stands in for a cover that is kept in another file."""
    cover = None if known else find_cover(map(document.text, range(document.page_count)))
    identity, first = cover or (known or _without_cover(document), 0)
    headings = _headings_for(document, identity)
    start = SKIP if cover and headings is not no_heading else "results"
    pages = narrative_pages(document, first, headings, start)
    faults = find_faults(document, pages, has_diagrams=headings is edinet_heading)
    sections = _sections(document, [page for page in pages if page not in faults], identity, headings, start)
    if faults and not (cover and sections):
        raise illegible(document, faults)
    if identity.amended and not _is_whole(document, pages, identity, sections):
        identity = as_notice(identity)
    identity = without_fragments(identity, sections)
    # Banks, funds and others file 決算短信 that are figures only.
    is_summary = identity.kind == "summary" and bool(cover or known)
    figures_only = is_summary and not sections and _has_statements(document, pages)
    report = make_report(identity, sections, source, document.form, options, may_be_empty=figures_only)
    yield replace(report, partial=bool(faults))
    if faults:
        yield illegible(document, faults, "; the rest was read").problem(source)


def _opening(document: Document) -> range:
    return range(min(document.page_count, _OPENING_PAGES))


def _without_cover(document: Document) -> Identity:
    if document.form == "text":
        return Identity()
    title = search_key(document.text(0)[:1_000])[:150]
    is_attachment = any(_ATTACHMENT.search(document.text(page)[:20_000]) for page in _opening(document))
    is_briefing = document.form == "pdf" and _SLIDES.search(title) and "添付資料" not in title
    is_slides = document.is_wide() or is_briefing
    if is_slides and title and not find_faults(document, [0], has_diagrams=True):
        raise Unreadable("not a filing", "it looks like slides or briefing material, with no cover page")
    return Identity("summary" if is_attachment else "text")


def _headings_for(document: Document, identity: Identity) -> Headings:
    if identity.kind == "summary":
        return summary_heading
    lines = raw_lines(document, _opening(document))
    has_edinet_titles = any("【提出書類】" in line or edinet_heading(line) for line in lines)
    return edinet_heading if identity.kind in EDINET_KINDS.values() or has_edinet_titles else no_heading


def _sections(
    document: Document, pages: list[int], identity: Identity, headings: Headings, start: str
) -> list[Section]:
    if identity.kind == "text" and document.form == "text" and headings is no_heading:
        # A user's own words, of which none is dropped.
        whole = whole_section("results", list(document.paragraphs(pages)))
        return [whole] if whole.text else []
    wanted = from_first_heading(document, pages, headings) if start == SKIP else pages
    sections = find_sections(document.paragraphs(wanted), headings, start)
    if sections or start != SKIP or headings is not summary_heading:
        return sections
    # No heading is one that we know, so the narrative is whatever prose follows the cover.
    return find_sections(document.paragraphs(_after_cover(document, pages)), headings, "results")


def _after_cover(document: Document, pages: list[int]) -> list[int]:
    remarks = [page for page in pages[:_OPENING_PAGES] if _COVER_REMARKS.search(document.text(page))]
    if len(pages) == 1 and not remarks:
        return pages
    return [page for page in pages[1:] if page > max(remarks, default=0)]


def _is_whole(document: Document, pages: list[int], identity: Identity, sections: list[Section]) -> bool:
    """Whether a correction gives the report again, and not just the passages that changed."""
    if not sections or any(map(wording_mark, raw_lines(document, pages))):
        return False
    marks = set(map(summary_heading, raw_lines(document, pages)))
    return identity.kind != "summary" or (CONTENTS in marks and _has_statements(document, pages))


def _has_statements(document: Document, pages: list[int]) -> bool:
    return any(
        summary_heading(line) == END or _BALANCE_SHEET.search(line[:60])
        for line in raw_lines(document, pages)
    )
