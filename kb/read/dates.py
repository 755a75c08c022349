"""Dates, as filings print them and as people and spreadsheets type them."""

import re
import unicodedata
from datetime import date

from kb.read.report import Unreadable

_ERA_STARTS = {"令和": 2018, "平成": 1988, "昭和": 1925, "R": 2018, "H": 1988, "S": 1925}
_MONTHS = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")
_YEARS = range(1950, 2200)

YEAR = r"(?:(?:令和|平成|昭和)(?:元|[0-9]{1,2})|[0-9]{4})"
"""A pattern for a year as `year_number` takes it, in NFKC text without spaces."""
_PRINTED = re.compile(
    rf"({YEAR})(?:\([^()]{{2,6}}\))?年(?:\([^()]{{2,6}}\))?([0-9]{{1,2}})月([0-9]{{1,2}})日"
)
_LEADS_IN = re.compile("(予定日|基準日|発生日|[(~〜、自至は])$")
_LEADS_ON = re.compile("[ぁ-ん~〜、付]|開催|現在|公表|発表")

_TIME_OR_WEEKDAY = re.compile(
    r"(T|\s)\s?\d{1,2}[:時]\d\d.*$|\(.{1,3}\)$|.曜日$|^(MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]*,?|(?<=\d)(ST|ND|RD|TH)"
)


def year_number(year: str) -> int:
    """2024 for 2024, 令和6 and R6."""
    digits = year.lstrip("".join(_ERA_STARTS))
    return _ERA_STARTS.get(year.removesuffix(digits), 0) + (1 if digits == "元" else int(digits))


def find_date(text: str) -> date | None:
    """The first date printed as 年月日 in NFKC text without spaces."""
    found = _PRINTED.search(text)
    return _real(year_number(found[1]), int(found[2]), int(found[3])) if found else None


def find_filing_date(text: str) -> date | None:
    """The first such date that stands by itself, outside any sentence, period or timetable."""
    for found in _PRINTED.finditer(text):
        before, after = text[max(0, found.start() - 3) : found.start()], text[found.end() : found.end() + 2]
        if not _LEADS_IN.search(before) and not _LEADS_ON.match(after):
            return find_date(found[0])
    return None


def parse_date(value: str) -> date:
    """The date in a table's cell. Where day and month could be swapped it is refused."""
    text = _TIME_OR_WEEKDAY.sub("", unicodedata.normalize("NFKC", value[:60]).strip().upper())
    readings = {day for parts in _readings(text) if (day := _real(*parts))}
    if len(readings) == 1:
        return readings.pop()
    if readings:
        choices = " or ".join(map(str, sorted(readings)))
        raise Unreadable("ambiguous date", f"{value[:60]!r} could be {choices}; write it year first")
    what = "a spreadsheet's day number" if re.fullmatch(r"[34]\d{4}(\.\d*)?", text) else "not a date"
    raise Unreadable("bad date", f"{value[:60]!r} is {what}; write it like 2024-05-10")


def _readings(text: str) -> list[tuple[int, int, int]]:
    """Each (year, month, day) that the text could mean."""
    if found := re.fullmatch(r"([0-9]{4})([0-9]{2})([0-9]{2})(\.0)?", text):
        return [(int(found[1]), int(found[2]), int(found[3]))]
    match re.findall(
        r"(?:令和|平成|昭和|\b[RHS])(?:元|[0-9]{1,2})|[0-9]+|[A-Z]+", re.sub(r"(?<=[和成]) ", "", text)
    ):
        case [first, second, third] if (first + second + third).isdecimal():
            a, b, c = int(first), int(second), int(third)
            if len(first) == 4:
                return [(a, b, c)]
            if len(third) == 4:
                return [(c, a, b), (c, b, a)]
            return [(2000 + a, b, c), (2000 + c, a, b), (2000 + c, b, a)]
        case [era, month, day] if (month + day).isdecimal() and not (era.isascii() and era.isalpha()):
            return [(year_number(era), int(month), int(day))]
        case [_, _, _] as parts if months := [name for name in parts[:2] if name[:3] in _MONTHS]:
            parts.remove(months[0])
            day, year = parts[::-1] if len(parts[0]) == 4 else parts
            if (day + year).isdecimal():
                century = 2000 if len(year) == 2 else 0
                return [(century + int(year), _MONTHS.index(months[0][:3]) + 1, int(day))]
    return []


def _real(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day) if year in _YEARS else None
    except (ValueError, OverflowError):
        return None
