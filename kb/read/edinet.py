"""Reports from EDINET, as an XBRL instance or as the CSV that EDINET makes of one."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from html import unescape

from lxml import etree

from kb.read.cover import company_name, edinet_identity
from kb.read.csv_table import csv_rows
from kb.read.dates import parse_date
from kb.read.html import html_lines
from kb.read.identity import Identity, make_report, parse_code, without_fragments
from kb.read.paragraphs import MARKER, Paragraph, join_lines, tidy
from kb.read.prose import make_section
from kb.read.report import Problem, ReadOptions, Report, Section, Unreadable
from kb.read.sections import END, SKIP, edinet_heading, edinet_title

Facts = dict[str, str]
"""The first value of each element, by its name without the prefix."""

_CSV_CUT = 30_000  # characters, at which EDINET cuts a value
_ELEMENTS = {
    "DescriptionOfBusinessTextBlock": "business",
    "BusinessPolicyBusinessEnvironmentIssuesToAddressEtcTextBlock": "issues",
    "IssuesToAddressTextBlock": "issues",
    "BusinessRisksTextBlock": "risks",
    "OverviewOfBusinessResultsTextBlock": "results",
    "AnalysisOfFinancialPositionOperatingResultsAndCashFlowsTextBlock": "results",
    "ManagementAnalysisOfFinancialPositionOperatingResultsAndCashFlowsTextBlock": "results",
}
_TITLE = re.compile(r"[\s\d.．]{0,200}【([^【】]{1,60})】")
_TAG = re.compile("<[^<>]*>|&[#\\w]+;")
_RUN_IN_HEADING = re.compile(r"(?:^|(?<=。))\s{0,9}([^\s。、]{1,6}\s?[^\s。、]{2,40}) ?[\u3000\xa0](?=[^\d])")


def read_xbrl(source: str, data: bytes, options: ReadOptions) -> Iterator[Report | Problem]:
    facts = _xbrl_facts(data)
    sections = _sections(facts, _markup_paragraphs)
    yield make_report(without_fragments(_identity(facts), sections), sections, source, "xbrl", options)


def read_edinet_csv(source: str, text: str, options: ReadOptions) -> Iterator[Report | Problem]:
    facts = _csv_facts(text)
    sections = _sections(facts, _flat_paragraphs)
    cut = [
        name
        for element, value in facts.items()
        if len(value) >= _CSV_CUT - 1 and (name := _section(element, value))
    ]
    report = make_report(
        without_fragments(_identity(facts), sections), sections, source, "edinet-csv", options
    )
    yield replace(report, partial=bool(cut))
    if cut:
        detail = (
            f"EDINET's CSV cuts off its {' and '.join(cut)} at {_CSV_CUT:,} characters; use the XBRL or PDF"
        )
        yield Problem(source, "truncated", f"{detail}; the rest was read")


def _xbrl_facts(data: bytes) -> Facts:
    parser = etree.XMLParser(resolve_entities=False, load_dtd=False, no_network=True)
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise Unreadable("corrupt", f"it is not well-formed XML: {error.msg}") from error
    if root.getroottree().docinfo.doctype:
        raise Unreadable("not a filing", "it declares a DTD or entities, which XBRL from EDINET never does")
    facts: Facts = {}
    for element in root.iterchildren("{*}*"):
        if element.get("unitRef") is None:
            facts.setdefault(element.tag.rpartition("}")[2], element.text or "")
    return facts


def _csv_facts(text: str) -> Facts:
    facts: Facts = {}
    rows = csv_rows(text, "\t" if "\t" in text[:100] else ",")
    width = 0
    for line, cells in rows:
        if isinstance(cells, Unreadable) or (width and any(cells) and len(cells) != width):
            raise Unreadable("corrupt", f"line {line} is damaged or cut short; download it again")
        width = width or len(cells)
        if cells:
            facts.setdefault(cells[0].rpartition(":")[2], "" if cells[-1] == "－" else cells[-1])
    return facts


def _identity(facts: Facts) -> Identity:
    def fact(*names: str) -> str:
        return next((value for name in names if (value := facts.get(name, "").strip())), "")

    if not fact("DocumentTitleCoverPage"):
        raise Unreadable("not a filing", "it is XBRL data without the cover page of an EDINET report")
    if fact("FundCodeDEI"):
        raise Unreadable("not a filing", "it is an investment fund's report, not a company's")
    periods = (value for name, value in facts.items() if name.endswith(("YearCoverPage", "PeriodCoverPage")))
    identity = edinet_identity(fact("DocumentTitleCoverPage"), next(periods, ""))
    is_report = identity.kind != "notice"
    filed = fact("FilingDateCoverPage")
    return replace(
        identity,
        code=parse_code(fact("SecurityCodeDEI")),
        edinet_code=parse_code(fact("EDINETCodeDEI")),
        company=company_name(fact("CompanyNameCoverPage", "FilerNameInJapaneseDEI")),
        filed=parse_date(filed) if filed else None,
        period=identity.period or (fact("CurrentPeriodEndDateDEI") if is_report else ""),
        amended=identity.amended or (is_report and fact("AmendmentFlagDEI").lower() == "true"),
    )


def _section(element: str, value: str) -> str | None:
    """The section that a fact holds. Some filers coin their own element, so the title counts too."""
    if element in _ELEMENTS or not element.endswith("TextBlock"):
        return _ELEMENTS.get(element)
    title = _TITLE.match(_TAG.sub("", value[:1_500]))
    name = edinet_title(title[1]) if title else None
    return None if name in (SKIP, END) else name


def _sections(facts: Facts, paragraphs: Callable[[str], Iterable[Paragraph]]) -> list[Section]:
    found: dict[str, list[Paragraph]] = {}
    for element, value in facts.items():
        if name := _section(element, value):
            found.setdefault(name, []).extend(paragraphs(value))
    return [make_section(name, paragraphs) for name, paragraphs in found.items()]


def _markup_paragraphs(markup: str) -> Iterable[Paragraph]:
    return join_lines(line for line in html_lines(markup) if not edinet_heading(line.text))


def _flat_paragraphs(text: str) -> Iterable[Paragraph]:
    """The CSV drops line breaks; the indent that began each paragraph still shows many of them."""

    def on_own_line(found: re.Match[str]) -> str:
        return f"\n{found[1]}\n" if MARKER.match(found[1]) else found[0]

    title = _TITLE.match(text)
    text = unescape(text[title.end() if title else 0 :])  # it drops the tags, but leaves M&amp;A
    text = _RUN_IN_HEADING.sub(on_own_line, text)
    return (Paragraph(line) for line in map(tidy, re.split(r"\n|(?<=。)\s(?![）)」])", text)) if line)
