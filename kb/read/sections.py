"""Finding the narrative sections by their headings, old and new."""

import re
from collections.abc import Callable, Iterable

from kb.read.paragraphs import LEADERS, STOP, Paragraph
from kb.read.prose import make_section
from kb.read.report import Section
from kb.text.normalise import search_key

SKIP = "skip"  # a heading whose text is not wanted
END = "end"  # a heading after which nothing is wanted
CONTENTS = "contents"  # a line of a table of contents

Headings = Callable[[str], str | None]
"""Gives the section that a line opens, one of the three marks above, or None for any other line."""

_LONGEST_HEADING = 140


def _headings(prefix: str, suffix: str, titles: dict[str, list[str]]) -> Headings:
    choices = "|".join(f"(?P<{name}>{'|'.join(patterns)})" for name, patterns in titles.items())
    pattern = re.compile(f"{prefix}(?:{choices}){suffix}")

    def heading(line: str) -> str | None:
        if not 1 < len(line) < _LONGEST_HEADING or "。" in line:
            return None
        found = pattern.fullmatch(search_key(line))
        return found.lastgroup if found else None

    return heading


edinet_title = _headings(
    r"第?\d{0,2}\.?【?",
    "】?",
    {
        "business": ["事業の内容"],
        "issues": [".{0,20}対処すべき課題等?"],
        "risks": ["事業等のリスク"],
        "results": ["業績等の概要", "(?:経営者による)?財政状態.{1,3}経営成績.{0,20}の分析"],
        END: ["設備の状況", "提出会社の状況", "経理の状況"],
        SKIP: [
            *("企業の概況", "事業の状況", "沿革", "関係会社の状況", "従業員の状況等?", "研究開発活動"),
            *("サステナビリティ.*", ".*重要な契約等?", ".*(?:販売|受注|営業)の(?:状況|実績)"),
        ],
    },
)
"""The same for a title alone, as bookmarks and text blocks give it."""
_BRACKETED = re.compile(r"\s*第?\s?\d{1,2}[\s.．]*(【[^【】]+】)\s*")


def edinet_heading(line: str) -> str | None:
    """Headings of annual, half-year and quarterly reports, such as ３【事業等のリスク】."""
    found = _BRACKETED.fullmatch(line) if len(line) < _LONGEST_HEADING else None
    return edinet_title(found[1]) if found else None


_PERIOD = r"(?:当|第\d|四半期|中間|期|連結|要約|累計|間|会計|年度|決算|の|\([^()]{1,6}\))*"
_summary_title = _headings(
    r"(?:[(【\[<]?(?:\d{1,2}|[IVX]{1,3})[.)】\]>]{0,2}|[○〇■●※【\[<(])?",
    r"[】\]>)]?",
    {
        CONTENTS: ["(?:添付資料】?の?)?目次"],
        END: [
            rf"{_PERIOD}財務諸表等?(?:(?:及び|および|並びに|と)主な注記(?:事項)?|に関する注記(?:事項)?)?(?:\(.{{1,9}}\))?",
            "継続企業の前提に関する注記",
        ],
        SKIP: ["会計基準の選択に関する.*", "サマリー情報.*", "役員の異動.*", "業績予想の適切な利用.*"],
        "results": [
            f"{_PERIOD}(?:経営成績|業績|財政状態)[^ぁ-ん]{{0,8}}(?:の概[況要]|に関する(?:説明|分析|定性的情報))",
            f"{_PERIOD}(?:に関する)?定性的情報.{{0,9}}",
            f"{_PERIOD}業績予想.{{0,9}}将来予測情報.*",
            "今後の見通し",
        ],
        "risks": ["事業等のリスク"],
        "business": ["企業集団の状況"],
        "issues": ["経営方針", "(?:会社の)?対処すべき課題"],
    },
)


def summary_heading(line: str) -> str | None:
    """Headings of 決算短信."""
    return CONTENTS if LEADERS.search(line) and not STOP.search(line) else _summary_title(line)


def no_heading(line: str) -> None:
    """Notices and other documents are read whole."""


wording_mark = _headings(
    r"\W*\d*\W*", r"\W*", {"withdrawn": ["訂正前"], "standing": ["訂正後", "訂正の?理由"]}
)
"""The labels that a correction puts over the old wording and the new."""


class Outline:
    """Follows a document's headings, line by line, to tell which section each line is in."""

    # Less prose than this may be remarks on the cover or the contents, with the narrative still to come.
    _FEWEST_SENTENCES = 4

    def __init__(self, headings: Headings, start: str) -> None:
        self.section = start
        self.has_ended = False
        self._headings = headings
        self._sentences = 0

    def follow(self, line: str) -> str | None:
        """Move on by a line. Returns its heading, if it is one."""
        heading = self._headings(line)
        if heading is None:
            self._sentences += len(STOP.findall(line)) if self.section != SKIP else 0
        elif heading == CONTENTS:
            if not self._sentences:  # some filers give their first section no heading
                self.section = "results"
        else:
            self.section = SKIP if heading == END else heading
            self.has_ended |= heading == END and self._sentences >= self._FEWEST_SENTENCES
        return heading


def find_sections(paragraphs: Iterable[Paragraph], headings: Headings, start: str) -> list[Section]:
    """The prose under each wanted heading. Text before the first heading belongs to `start`."""
    found: dict[str, list[Paragraph]] = {}
    outline = Outline(headings, start)
    withdrawn = False
    for paragraph in paragraphs:
        # A table's cell may well say 経営方針 without being a heading.
        in_table = paragraph.in_table and headings is summary_heading and outline.section != SKIP
        is_cell = in_table and headings(paragraph.text) not in (None, END)
        heading = None if is_cell else outline.follow(paragraph.text)
        if outline.has_ended:
            break
        if mark := wording_mark(paragraph.text):
            withdrawn = mark == "withdrawn"
        is_title = heading == CONTENTS or (heading and headings is edinet_heading)
        if outline.section != SKIP and not (withdrawn or is_title):
            found.setdefault(outline.section, []).append(paragraph)
    sections = (make_section(name, paragraphs) for name, paragraphs in found.items())
    return [section for section in sections if section.text]
