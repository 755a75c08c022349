from dataclasses import replace
from datetime import date
from itertools import permutations

import pytest

from kb.read.report import Report, Section
from kb.store.identity import Catalogue, Entry
from tests.support import COSTS, HEAT, SNOW, YEN

TEXT = HEAT + YEN + COSTS
PDF = Report("pdf", "1301", "架空", date(2024, 6, 20), "annual", "a.pdf", "pdf", (Section("results", TEXT),))
PDF = replace(PDF, period="2024-03")
XBRL = replace(PDF, id="xbrl", form="xbrl", source="a.zip", edinet_code="E00001")
REFILED = replace(XBRL, id="refiled", source="b.zip", filed=date(2024, 9, 1), amended=True)
ROW = replace(PDF, id="row", form="table", source="a.csv", period="")


def worded(report, text, **changes):
    return replace(report, sections=(Section("results", text),), **changes)


def admit(*reports, codes=None):
    """The last report's verdict, and the ids that stay. Each report is alone in its file."""
    catalogue = Catalogue([], codes or {}, stored_text=None)
    for report in reports:
        catalogue.begin(report.source, {report.id})
        verdict = catalogue.admit(Entry.of(report, report.source, "m"), report.sections[0].text)
    return verdict.action, {report.id for report in reports if catalogue.model_of(report.id)}


@pytest.mark.parametrize(("first", "second"), list(permutations([PDF, XBRL, ROW], 2)))
def test_one_filing_in_two_forms_counts_once(first, second):
    assert admit(first, second) == ("duplicate", {first.id})


def test_a_copy_under_another_name_is_unchanged():
    assert admit(PDF, replace(PDF, source="copy.pdf")) == ("unchanged", {"pdf"})


@pytest.mark.parametrize("order", list(permutations([PDF, XBRL, REFILED])))
def test_a_refiling_replaces_the_original_in_any_order(order):
    assert admit(*order)[1] == {"refiled"}


@pytest.mark.parametrize("lesser", [replace(REFILED, partial=True), worded(REFILED, "")])
def test_a_whole_report_outlasts_a_part_of_one(lesser):
    assert admit(PDF, lesser)[1] == admit(lesser, PDF)[1] == {"pdf"}


def test_an_edinet_code_meets_its_securities_code():
    unlisted = replace(PDF, code="E00001", edinet_code="E00001")
    assert admit(unlisted, XBRL)[0] == "duplicate"
    assert admit(ROW, unlisted, codes={"E00001": "1301"})[0] == "duplicate"


@pytest.mark.parametrize(
    "other",
    [
        replace(XBRL, period="2023-03"),
        replace(XBRL, kind="summary"),
        replace(XBRL, code="1302"),
        worded(ROW, SNOW),
    ],
)
def test_different_filings_both_stay(other):
    assert admit(PDF, other) == ("add", {"pdf", other.id})


def test_two_notices_of_one_day_both_stay_though_much_of_their_text_is_shared():
    notice = replace(PDF, kind="notice", period="")
    assert admit(notice, worded(notice, TEXT + SNOW, id="second", source="b.pdf"))[1] == {"pdf", "second"}


def test_an_edited_file_replaces_what_it_held():
    assert admit(ROW, worded(ROW, TEXT + SNOW, id="edited")) == ("add", {"edited"})
    assert admit(ROW, worded(ROW, SNOW, source="corrected.csv")) == ("add", {"row"})


def test_rows_of_one_table_all_stay_however_alike():
    catalogue = Catalogue([], {}, stored_text=None)
    catalogue.begin("a.csv", {"1", "2"})
    verdicts = [catalogue.admit(Entry.of(replace(ROW, id=key), "a.csv", "m"), TEXT) for key in "12"]
    assert [(verdict.action, verdict.others) for verdict in verdicts] == [("add", ())] * 2


def test_an_id_never_takes_another_companys_report():
    assert admit(ROW, replace(ROW, code="1302", source="b.csv"))[0] == "conflict"
