"""Which entries of EDINET's daily list to download."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from kb.errors import UsageError
from kb.read.identity import parse_code

KINDS = {"annual": ("120", "130"), "half-year": ("160", "170"), "quarterly": ("140", "150")}
"""Each kind's document type codes: the report and its correction."""

# Foreign governments and funds file under the same type codes as companies, by these ordinances.
_NOT_COMPANIES = ("020", "030")
_WITHHELD = ("1", "2")
_DOC_ID = re.compile("[0-9A-Z]{8}")

Entry = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Filing:
    """A filing in the list."""

    doc_id: str  # safe in a path and a URL; empty where the list gave anything else
    company: str
    has_xbrl: bool


class Selection:
    """The companies and kinds that the user wants. Naming none means all."""

    def __init__(self, companies: Sequence[str], kinds: Sequence[str]) -> None:
        for company in companies:
            if not parse_code(company):
                raise UsageError(
                    f"{company!r} is neither a securities code (7203) nor an EDINET code (E02144)"
                )
        for kind in kinds:
            if kind not in KINDS:
                raise UsageError(f"{kind!r} is no kind of EDINET filing; choose from {', '.join(KINDS)}")
        self._codes = set(map(parse_code, companies))
        self._types = [code for kind in kinds or KINDS for code in KINDS[kind]]

    def filings(self, entries: Sequence[Entry]) -> Iterator[Filing]:
        """The wanted filings of one day's list."""
        # A filing withdrawn today keeps its entry until midnight; only the withdrawal tells.
        withdrawn = [entry.get("parentDocID") for entry in entries if entry.get("withdrawalStatus") == "1"]
        for entry in entries:
            doc_id = str(entry.get("docID"))
            if self._is_wanted(entry) and _is_public(entry) and doc_id not in withdrawn:
                name = "".join(filter(str.isprintable, " ".join(str(entry.get("filerName") or "").split())))
                yield Filing(doc_id if _DOC_ID.fullmatch(doc_id) else "", name, entry.get("xbrlFlag") == "1")

    def _is_wanted(self, entry: Entry) -> bool:
        codes = {parse_code(str(entry.get(field))) for field in ("secCode", "edinetCode")}
        return (
            entry.get("docTypeCode") in self._types
            and entry.get("ordinanceCode") not in _NOT_COMPANIES
            and not entry.get("fundCode")
            and (not self._codes or not self._codes.isdisjoint(codes))
        )


def _is_public(entry: Entry) -> bool:
    return (
        entry.get("withdrawalStatus") not in ("1", "2")
        and entry.get("disclosureStatus") not in _WITHHELD
        and entry.get("legalStatus") != "0"
    )
