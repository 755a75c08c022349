"""Whatever the bytes, the outcome is sound reports and named problems."""

from hypothesis import given
from hypothesis import strategies as st

from kb.read import Report
from kb.read.dates import parse_date
from kb.read.report import Unreadable
from tests.read import samples as s

LINES = [line for page in [*s.summary_pages(), *s.annual_pages(), s.LETTER] for line in page]
FRAGMENTS = [
    *LINES,
    "\n",
    "\n",
    "\f",
    "（",
    "」",
    "。",
    "訂正前",
    "以 上",
    "令和元年",
    "13月",
    "0",
    "<tr>",
    "<td>",
    '"',
    ",",
]
FILES = {
    "a.pdf": s.pdf(s.summary_pages(), s.HEADER, pageCompression=0),
    "a.zip": s.zipped(s.tdnet_members()),
    "a.xbrl": s.xbrl().encode(),
    "a.csv": s.edinet_csv(),
    "a.jsonl": b'{"id": 1, "code": "130A", "filed": "R6.5.13", "sections": {"risks": "a"}}\n' * 2,
}


def check(found):
    assert found
    for outcome in found:
        if isinstance(outcome, Report):
            for section in outcome.sections:
                assert section.text.strip() and section.text.encode()
                assert all(0 <= offset < len(section.text) for offset, _ in section.pages)
                assert sorted(section.pages) == list(section.pages)
        else:
            assert outcome.cause != "reader fault", outcome
            assert "\n" not in str(outcome)


@given(st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=3), max_size=40), st.sampled_from(["", "\n"]))
def test_shuffled_parts_of_filings(parts, separator):
    for name in ("a.txt", "a.htm", "a.csv"):
        check(s.outcomes(name, separator.join(parts), anonymous=True))


@given(st.lists(st.tuples(st.floats(0, 1), st.integers(0, 9), st.binary(max_size=4)), min_size=1, max_size=4))
def test_damaged_files(changes):
    for name, data in FILES.items():
        for place, length, new in changes:
            at = int(place * len(data))
            data = data[:at] + new + data[at + length :]
        check(s.outcomes(name, data, anonymous=True))


@given(
    st.lists(
        st.sampled_from(["令和", "元", "R", "May", "2024", "13", "5", "0", "/", " ", "年", "T", ":", "²"]),
        max_size=7,
    )
)
def test_a_date_is_plausible_or_refused(parts):
    try:
        assert 1950 <= parse_date("".join(parts)).year < 2200
    except Unreadable as refusal:
        assert refusal.cause in ("bad date", "ambiguous date")
