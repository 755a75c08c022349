"""Filings as HTML: TDnet's qualitative.htm, and the text blocks inside XBRL."""

from collections.abc import Iterable, Iterator, Sequence

from lxml import etree

from kb.read.document import read_document
from kb.read.pages import Document
from kb.read.paragraphs import Line, Paragraph, is_label, join_lines, tidy
from kb.read.report import Problem, ReadOptions, Report, Unreadable

_BLOCKS = frozenset({"p", "div", "br", "hr", "pre", "section", "body", "li", "dt", "dd", "caption"}).union(
    {"table", "tr", "td", "th"}, {"h1", "h2", "h3", "h4", "h5", "h6"}
)
_UNSEEN = frozenset(["head", "script", "style", "rt", "rp", "ix:header"])


def html_lines(markup: str) -> Iterator[Line]:
    """A line for each paragraph, cell or line break."""
    # An HTML parser knows no entities but the standard ones, and loads nothing.
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    root = etree.fromstring(markup.encode(errors="replace") or b" ", parser)
    if fatal := parser.error_log.filter_from_fatals():
        raise Unreadable("corrupt", f"its HTML cannot be parsed: {fatal[0].message.strip()}")
    if root is None:
        return
    texts: list[str] = []
    rows: list[bool] = []  # for each open table row, whether it has several cells with text
    detached = False
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        tag = element.tag
        if tag in _BLOCKS:
            if texts and (text := tidy("".join(texts))):
                yield Line(text, in_table=bool(rows) and rows[-1], detached=detached)
                detached = False
            texts.clear()
            if tag == "tr":
                rows = [*rows, _has_columns(element)] if event == "start" else rows[:-1]
            elif tag in ("td", "th") and rows and rows[-1]:
                detached = True
        if event == "start" and tag in _UNSEEN:
            walk.skip_subtree()
        elif text := element.text if event == "start" else element.tail:
            texts.append(text)
    if text := tidy("".join(texts)):
        yield Line(text)


def _has_columns(row: etree._Element) -> bool:
    """False for a row that only indents a paragraph or hangs it on a number."""
    filled = 0
    for cell in row:
        text = next((text.strip() for text in cell.itertext() if text.strip()), "")
        filled += bool(text) and not is_label(text)
        if filled > 1:
            return True
    return False


class HtmlDocument(Document):
    page_count = 1

    def __init__(self, markup: str, form: str = "html") -> None:
        if "xmlns" in markup[:1_000] and "</html>" not in markup[-10_000:].lower():
            raise Unreadable("corrupt", "the page is cut short; download it again")
        self._lines = list(html_lines(markup))
        self._text = "\n".join(line.text for line in self._lines)
        self.form = form

    def text(self, page: int) -> str:
        return self._text

    def paragraphs(self, pages: Sequence[int]) -> Iterable[Paragraph]:
        return join_lines(self._lines if pages else [])


def read_html(source: str, markup: str, options: ReadOptions) -> Iterator[Report | Problem]:
    return read_document(source, HtmlDocument(markup), options)
