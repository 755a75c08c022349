"""Rows of a user's own table, whatever file they came in, made into reports."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from operator import itemgetter

from kb.read.dates import parse_date
from kb.read.identity import Identity, make_report, parse_code
from kb.read.limits import MOST_BAD_ROWS, MOST_SECTIONS
from kb.read.report import Problem, ReadOptions, Report, Section, Unreadable
from kb.text.normalise import search_key

Row = Iterable[tuple[str, object]]
"""Cells under their headings."""


def _key(name: str) -> str:
    return re.sub(r"[-_.*:・\ufeff\u200b]", "", search_key(name))


def _spellings(names: Mapping[str, str]) -> dict[str, str]:
    return {_key(spelling): name for name, others in names.items() for spelling in [name, *others.split()]}


_SECTIONS = _spellings(
    {
        "results": "sections.results 経営成績 業績",
        "risks": "sections.risks risk リスク 事業等のリスク",
        "issues": "sections.issues 課題 対処すべき課題",
        "business": "sections.business 事業 事業の内容",
    }
)
_COLUMNS = _SECTIONS | _spellings(
    {
        "id": "doc_id document_id report_id 書類管理番号 文書ID",
        "code": "sec_code securities_code stock_code ticker コード 証券コード 銘柄コード コード番号",
        "edinet_code": "EDINETコード",
        "company": "company_name name filer_name 会社名 会社 社名 企業名 企業 銘柄名 提出者名",
        "filed": "date filing_date filed_date submit_date 提出日 開示日 発表日 日付 年月日",
        "sector": "industry 業種 33業種区分",
        "kind": "種別 種類 書類種別",
        "section": "セクション 項目",
        "text": "body content 本文 テキスト 文章 内容",
        "sections": "",
    }
)
_KINDS = _spellings(
    {
        "summary": "決算短信 短信 四半期決算短信",
        "notice": "お知らせ 適時開示",
        "annual": "有価証券報告書 有報",
        "half-year": "半期報告書",
        "quarterly": "四半期報告書",
    }
)
_TEXT_COLUMNS = {"text", "sections", *_SECTIONS.values()}
_EMPTY = {"", "-", "NA", "N/A", "#N/A", "NULL", "NONE", "NAN", "\\N"}
_SURROGATE = re.compile("[\ud800-\udfff]")


@lru_cache(maxsize=1_000)
def column(heading: str) -> str | None:
    """The column that a heading names, in Japanese or English and in any letter case."""
    return _COLUMNS.get(_key(heading)) if len(heading) < 50 else None


def is_header(cells: Iterable[str]) -> bool:
    return any(column(cell) in _TEXT_COLUMNS for cell in cells)


def read_rows(
    source: str, rows: Iterable[tuple[int, Row | Unreadable]], options: ReadOptions
) -> Iterator[Report | Problem]:
    """A report for each row, given with its line number. Rows that share an id are sections of one."""
    reports: dict[str, Report] = {}
    bad = 0
    for line, row in rows:
        place = f"{source}:{line}"
        try:
            if isinstance(row, Unreadable):
                raise row
            cells = _cells(row)
            report = make_report(_identity(cells), _sections(cells), place, "table", options)
            reports[report.id] = _merged(reports[report.id], report) if report.id in reports else report
        except Unreadable as error:
            if (bad := bad + 1) <= MOST_BAD_ROWS:
                yield error.problem(place)
    if bad > MOST_BAD_ROWS:
        yield Problem(source, "bad row", f"{bad - MOST_BAD_ROWS:,} more rows could not be read")
    yield from reports.values()


def _cells(row: Row) -> dict[str, object]:
    """Values by column. A column under its own name outranks one under another spelling."""
    ranked: dict[tuple[bool, str], object] = {}
    for heading, value in row:
        if (name := column(heading)) and not _is_empty(value):
            is_own_name = heading.strip().lower() == name
            if ranked.setdefault((is_own_name, name), value) != value:
                raise Unreadable("bad row", f"two columns give its {name}; rename or remove {heading!r}")
    return {name: ranked[is_own_name, name] for is_own_name, name in sorted(ranked, key=itemgetter(0))}


def _is_empty(value: object) -> bool:
    return str(value).strip().upper() in _EMPTY if not isinstance(value, dict | list) else not value


def _text(value: object, name: str) -> str:
    if isinstance(value, dict | list):
        raise Unreadable("bad row", f"its {name} is a list or an object, not text")
    # JSON can spell half a character, which no database stores. The length stays, so offsets hold.
    return _SURROGATE.sub("\ufffd", str(value))


def _identity(cells: Mapping[str, object]) -> Identity:
    def cell(name: str) -> str:
        return _text(cells.get(name, ""), name).strip()

    def code(name: str) -> str:
        value = cell(name).strip("'=\"")  # how spreadsheets are told to keep a code as text
        if value and not parse_code(value):
            raise Unreadable("bad code", f"{value[:60]!r} is neither a securities code nor an EDINET code")
        return parse_code(value)

    return Identity(
        id=cell("id"),
        kind=_KINDS.get(_key(cell("kind")), cell("kind").lower() or "text"),
        code=code("code"),
        edinet_code=code("edinet_code"),
        company=cell("company"),
        sector=cell("sector"),
        filed=parse_date(cell("filed")) if cell("filed") else None,
    )


def _sections(cells: Mapping[str, object]) -> list[Section]:
    named = cells.get("sections", {})
    if not isinstance(named, dict):
        raise Unreadable("bad row", 'its sections must be an object like {"results": "…"}')
    texts = [*named.items(), *((name, value) for name, value in cells.items() if name in _SECTIONS.values())]
    if "text" in cells:
        texts.append((cells.get("section", "results"), cells["text"]))
    sections = [
        Section(_section_name(_text(name, "section")), _text(text, "text"))
        for name, text in texts
        if not _is_empty(text)
    ]
    if len({section.name for section in sections}) < len(sections):
        raise Unreadable("bad row", "it gives two texts for one section")
    return sections


def _section_name(name: str) -> str:
    return _SECTIONS.get(_key(name), name.strip())


def _merged(first: Report, later: Report) -> Report:
    if len(first.sections) >= MOST_SECTIONS:
        raise Unreadable("too large", f"{later.id!r} has more sections than the limit of {MOST_SECTIONS:,}")
    known = {section.name: section.text for section in first.sections}
    same_filing = (first.code, first.filed, first.kind) == (later.code, later.filed, later.kind)
    if not same_filing or any(
        known.get(new.name, new.text).split() != new.text.split() for new in later.sections
    ):
        raise Unreadable("repeated id", f"{later.id!r} is also the id of {first.source}, which differs")
    return replace(
        first, sections=(*first.sections, *(new for new in later.sections if new.name not in known))
    )
