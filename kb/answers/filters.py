"""Which statements an answer may rest on."""

import calendar
import re
import unicodedata
from collections.abc import Sequence
from datetime import date
from difflib import get_close_matches
from typing import Any, TypedDict

from kb.choices import Kind, require_choice
from kb.errors import NotFound, UsageError
from kb.graph.engine import Run
from kb.graph.queries import stored_queries
from kb.text.normalise import search_key

WHAT_HAPPENS = ("fact", "outlook")


class Filters(TypedDict, total=False):
    """Dates are filing dates, inclusive; a year or a month stands for the whole of it."""

    since: date | str | None
    until: date | str | None
    sector: str | None
    kind: str | Sequence[str] | None


def filter_parameters(run: Run, filters: Filters, kinds: Sequence[str] = WHAT_HAPPENS) -> dict[str, Any]:
    """The filters as the stored queries take them, where an empty string means no limit."""
    if unknown := filters.keys() - Filters.__annotations__.keys():
        raise UsageError(f"There is no filter named {min(unknown)}; there are since, until, sector and kind.")
    since = days_of("since", filters["since"])[0].isoformat() if filters.get("since") else ""
    until = days_of("until", filters["until"])[1].isoformat() if filters.get("until") else ""
    if since and until and since > until:
        raise UsageError(f"since ({since}) is after until ({until}).")
    asked = filters.get("kind") or kinds
    kinds = re.findall(r"[^\s,]+", (asked if isinstance(asked, str) else ",".join(asked)).lower()) or kinds
    for kind in kinds:
        require_choice("kind", kind, Kind)
    sector = filters.get("sector")
    return {
        "since": since,
        "until": until,
        "sector": _sector(run, sector) if sector else "",
        "kinds": list(kinds),
    }


def days_of(name: str, value: date | str | None) -> tuple[date, date]:
    """The first and last day of a year, a month or a day, however it is spelled."""
    from kb.read.dates import parse_date
    from kb.read.report import Unreadable

    text = unicodedata.normalize("NFKC", str(value)).strip()
    found = re.fullmatch(r"([12]\d{3})(?:年|[-/.年](0?[1-9]|1[0-2])月?)?", text)
    if found:
        year, first, last = int(found[1]), int(found[2] or 1), int(found[2] or 12)
        return date(year, first, 1), date(year, last, calendar.monthrange(year, last)[1])
    try:
        return (day := parse_date(text)), day
    except Unreadable as error:
        raise UsageError(f"{name}: {error.detail}.") from None


def _sector(run: Run, typed: str) -> str:
    sectors: list[str] = [row["sector"] for row in stored_queries()["sectors"](run)]
    if not sectors:
        raise NotFound("No company has a sector yet. Ingest EDINET's code list or JPX's data_j.xls.")
    key = search_key(typed)
    close = [name for name in sectors if search_key(name) == key] or [
        n for n in sectors if key in search_key(n)
    ]
    if len(close) != 1:
        raise NotFound(
            f"No one sector is named {typed!r}.", close or get_close_matches(key, sectors) or sectors
        )
    return close[0]
