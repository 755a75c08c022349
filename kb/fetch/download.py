"""Filling a folder from EDINET, so that a second run does only what the first left undone."""

import io
import os
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta, timezone
from pathlib import Path
from typing import Literal

from kb.companies import read_company_list
from kb.errors import KbError, UsageError
from kb.fetch.client import PACE, Client, Refused, Unavailable, parse_json
from kb.fetch.selection import Entry, Filing, Selection

API_URL = "https://api.edinet-fsa.go.jp/api/v2"
CODE_LIST_URL = "https://disclosure2dl.edinet-fsa.go.jp/searchdocument/codelist/Edinetcode.zip"
JAPAN = timezone(timedelta(hours=9))
KEPT_FOR = timedelta(days=3653)  # ten years
OUTAGE = 3  # so many filings unavailable in a row are the service's fault, not theirs


@dataclass(frozen=True, slots=True)
class Fetched:
    """What became of one filing. Where a whole day's list was refused, `doc_id` and `company` are empty."""

    doc_id: str
    company: str
    path: Path | None  # None where it failed
    status: Literal["saved", "present", "failed"]
    detail: str = ""


def fetch_filings(
    folder: Path,
    since: date,
    until: date,
    *,
    api_key: str,
    companies: Sequence[str] = (),
    kinds: Sequence[str] = (),
    base_url: str = API_URL,
    pace: float = PACE,
) -> Iterator[Fetched]:
    """Download what EDINET lists from `since` through `until`. Wrong arguments are refused at the call."""
    if not api_key.strip():
        raise UsageError("set EDINET_API_KEY to your key for EDINET's API; docs/fetch.md says how to get one")
    base_url = base_url.strip().rstrip("/").removesuffix("/api/v2") + "/api/v2"
    client = Client(base_url, api_key.strip(), pace)
    return _Download(client, folder).run(_days(since, until), Selection(companies, kinds))


def fetch_code_list(folder: Path, url: str = CODE_LIST_URL, *, pace: float = PACE) -> Path:
    """Download EDINET's list of filers, with their sectors, in place of any earlier copy. It needs no key."""
    path = folder / "Edinetcode.zip"
    try:
        data = Client(url, pace=pace).get("", _zip)
    except (Refused, Unavailable) as error:
        raise KbError(f"cannot download EDINET's code list: {error}") from None
    if not read_company_list(path.name, data):
        raise KbError("cannot download EDINET's code list: the archive holds something else")
    _save(path, data)
    return path


def _days(since: date, until: date) -> list[date]:
    today = datetime.now(JAPAN).date()
    if since > min(until, today):
        raise UsageError(f"the first day, {since}, is after {'the last' if since > until else 'today'}")
    if since < today - KEPT_FOR:
        raise UsageError(f"EDINET keeps ten years of filings; start from {today - KEPT_FOR} or later")
    return [since + timedelta(days) for days in range((min(until, today) - since).days + 1)]


class _Download:
    def __init__(self, client: Client, folder: Path) -> None:
        self._client = client
        self._folder = folder
        self._unavailable_in_a_row = 0

    def run(self, days: list[date], selection: Selection) -> Iterator[Fetched]:
        seen = set()  # a filing is listed again on the day that an official edits its entry
        for day in days:
            try:
                entries = self._client.get("/documents.json", _entries, date=day.isoformat(), type="2")
            except Refused as error:
                yield Fetched("", "", None, "failed", f"the list of {day}: {error}")
                continue
            except Unavailable as error:
                raise _outage(day, error) from None
            for filing in selection.filings(entries):
                if not filing.doc_id:
                    yield Fetched(
                        "", filing.company, None, "failed", f"the list of {day} gives it no valid id"
                    )
                elif filing.doc_id not in seen:
                    seen.add(filing.doc_id)
                    yield self._fetch(filing, day)

    def _fetch(self, filing: Filing, day: date) -> Fetched:
        suffix, form, check = (".zip", "1", _zip) if filing.has_xbrl else (".pdf", "2", _pdf)
        path = self._folder / (filing.doc_id + suffix)
        if path.is_file() and path.stat().st_size:
            return Fetched(filing.doc_id, filing.company, path, "present")
        try:
            _save(path, self._client.get(f"/documents/{filing.doc_id}", check, type=form))
        except (Refused, Unavailable) as error:
            self._unavailable_in_a_row += isinstance(error, Unavailable)
            if self._unavailable_in_a_row == OUTAGE:
                raise _outage(day, error) from None
            return Fetched(filing.doc_id, filing.company, None, "failed", str(error))
        self._unavailable_in_a_row = 0
        return Fetched(filing.doc_id, filing.company, path, "saved")


def _outage(day: date, error: Exception) -> KbError:
    return KbError(f"EDINET is unavailable: {error}. Stopped at {day}; the same command resumes")


def _entries(body: bytes) -> list[Entry]:
    entries = parse_json(body).get("results")
    if not isinstance(entries, list):
        raise Unavailable("the reply was no list of filings")
    return [entry for entry in entries if isinstance(entry, dict)]


def _zip(body: bytes) -> bytes:
    if body.startswith(b"%PDF"):
        raise Refused("EDINET sent a PDF in its place, as it does for a withheld filing")
    if not zipfile.is_zipfile(io.BytesIO(body)):
        raise Unavailable("the reply was no whole zip file")
    return body


def _pdf(body: bytes) -> bytes:
    if not body.startswith(b"%PDF") or b"%%EOF" not in body[-2_048:]:
        raise Unavailable("the reply was no whole PDF")
    return body


def _save(path: Path, data: bytes) -> None:
    """Write under a hidden name first: a file with its real name is always whole."""
    partial = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise KbError(f"cannot write {path}: {error.strerror}") from None
