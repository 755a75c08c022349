"""Pages that are scans, or whose text is garbage."""

import re
from collections.abc import Iterable

from kb.read.pages import Document
from kb.read.report import Unreadable

# Fonts with no Unicode map give glyph numbers, which land in scripts that no filing uses.
_GARBAGE = re.compile(r"[\x01-\x08\x0e-\x19\u0500-\u1dff\u2c00-\u2e7f\u3400-\u4dbf\ufffd]|\(cid:\d+\)")
_MOST_GARBAGE = 10  # characters a page; a few may be rare kanji or bullets
_RUNNING_HEADER = 120  # characters at most
_MOST_LISTED = 12
_ADVICE = {
    "scanned": "pictures with no text; use the XBRL or a PDF with text",
    "garbled": "garbage, as from fonts with no Unicode map; use the XBRL or another copy",
}


def find_faults(document: Document, pages: Iterable[int], has_diagrams: bool = False) -> dict[int, str]:
    """The cause for each illegible page. `has_diagrams` passes a picture under a running header."""
    faults = {}
    for page in pages:
        text = document.text(page).strip()
        if len(_GARBAGE.findall(text)) > max(_MOST_GARBAGE, len(text) / 200):
            faults[page] = "garbled"
        elif len(text) <= (0 if has_diagrams else _RUNNING_HEADER) and document.is_pictured(page):
            faults[page] = "scanned"
    return faults


def illegible(document: Document, faults: dict[int, str], outcome: str = "") -> Unreadable:
    cause = max(_ADVICE, key=list(faults.values()).count)
    where = "it holds"
    if document.page_count > 1:
        numbers = ", ".join(str(page + 1) for page in list(faults)[:_MOST_LISTED])
        where = f"pages {numbers}{', …' * (len(faults) > _MOST_LISTED)} of {document.page_count} hold"
    return Unreadable(cause, f"{where} {_ADVICE[cause]}{outcome}")
