from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.read.cover import find_cover
from kb.read.dates import parse_date
from kb.read.identity import parse_code
from kb.read.report import Unreadable


def cover(*lines):
    return find_cover(["\n".join(lines)])[0]


@pytest.mark.parametrize(
    ("title", "period"),
    [
        ("2024年３月期 決算短信〔ＩＦＲＳ〕", "2024-03-FY"),
        ("令和元年12月期 第１四半期決算短信", "2019-12-Q1"),
        ("平成30年3月期 第３四半期 決 算 短 信", "2018-03-Q3"),
        ("2025年3月期 第2四半期（中間期）決算短信", "2025-03-Q2"),
        ("2025年3月期 中間決算短信", "2025-03-Q2"),
        ("2025年5月期（2024年11月11日～2025年5月10日）決算短信", "2025-05-FY"),
        ("2025年3月期 四半期決算短信", ""),
        ("決算短信", ""),
    ],
)
def test_the_period_of_a_summary(title, period):
    found = cover(title, "２０２５年６月２日", "上場会社名 架空飲料株式会社", "コード番号 12340")
    assert (found.kind, found.period, found.code, found.filed) == (
        "summary",
        period,
        "1234",
        date(2025, 6, 2),
    )


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("上\n場\n会\n社\n名\n架空飲料株式会社\n上場取引所", "架空飲料株式会社"),
        ("上場会社名 Ａ Ｂ Ｃ 株 式 会 社 上場取引所 東", "ABC株式会社"),
        ("上場会社名　株式会社　Cool Tea　上場取引所", "株式会社Cool Tea"),
    ],
)
def test_names_lose_their_letter_spacing(line, name):
    assert cover("2024年3月期 決算短信", line).company == name


def test_another_date_is_not_taken_for_the_filing_date():
    assert cover("2024年3月期 決算短信", "コード番号 1234", "配当支払開始予定日 2024年6月3日").filed is None
    assert cover("各位", "(コード 1234)", "2023年5月11日に公表した予想を修正します。").filed is None
    assert cover("1", "2023 年 11 月 1 日", "各位").filed == date(2023, 11, 1)


@pytest.mark.parametrize(
    ("title", "kind"), [("四半期報告書", "quarterly"), ("半期報告書", "half-year"), ("臨時報告書", "notice")]
)
def test_the_kind_of_an_edinet_report(title, kind):
    assert cover(f"【提出書類】{title}").kind == kind


def test_a_subsidiarys_summary_under_its_parents_letter_is_the_parents_notice():
    letter, enclosed = (
        "各位\n(コード 1234)\n子会社の決算短信について",
        "2024年3月期 決算短信\nコード番号 5678",
    )
    found, _ = find_cover([letter, enclosed])
    assert (found.kind, found.code) == ("notice", "1234")


@pytest.mark.parametrize(
    ("value", "code"),
    [
        ("130a0", "130A"),
        ("７２０３", "7203"),
        ("7203.T", "7203"),
        ("7203.0", "7203"),
        ("e02144", "E02144"),
        ("720", ""),
        ("TOYO", ""),
    ],
)
def test_codes(value, code):
    assert parse_code(value) == code


@pytest.mark.parametrize(
    "value",
    [
        *("2024-05-13", "2024/5/13 15:00", "2024.5.13", "20240513", "2024-05-13T09:00:00+09:00"),
        *("２０２４年５月１３日（月）", "令和6年5月13日", "R6.5.13", "13/05/2024", "5/13/2024"),
        *("May 13th, 2024", "13-May-24", "Monday, 13 May 2024"),
    ],
)
def test_date_spellings(value):
    assert parse_date(value) == date(2024, 5, 13)


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("01/02/2024", "ambiguous date"),
        ("24/05/13", "ambiguous date"),
        ("45425", "bad date"),
        ("2024年5月", "bad date"),
    ],
)
def test_unclear_dates_are_refused_with_their_value(value, cause):
    with pytest.raises(Unreadable) as refusal:
        parse_date(value)
    assert refusal.value.cause == cause and value in refusal.value.detail


@given(st.dates(date(2019, 5, 1), date(2100, 1, 1)))
def test_any_day_reads_back(day):
    era = "元" if day.year == 2019 else day.year - 2018
    for value in (str(day), f"{day:%Y%m%d}", f"令和{era}年{day.month}月{day.day}日", f"{day:%d %b %Y}"):
        assert parse_date(value) == day
