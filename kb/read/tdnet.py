"""決算短信 as TDnet's XBRL: a cover in inline XBRL, and the narrative in qualitative.htm."""

from collections.abc import Iterator
from itertools import islice

from kb.read.cover import find_cover
from kb.read.document import read_document
from kb.read.html import HtmlDocument, html_lines
from kb.read.identity import Identity
from kb.read.report import Problem, ReadOptions, Report, Unreadable

_COVER_LINES = 80


def read_tdnet(
    source: str, cover: str, narrative: str | None, options: ReadOptions
) -> Iterator[Report | Problem]:
    found = find_cover(["\n".join(line.text for line in islice(html_lines(cover), _COVER_LINES))])
    identity = found[0] if found else Identity("summary")
    if narrative is None and identity.kind == "summary":
        raise Unreadable("no narrative", "it holds figures only, with no qualitative.htm; use the PDF")
    document = HtmlDocument(cover if narrative is None else narrative, form="xbrl")
    return read_document(source, document, options, identity)
