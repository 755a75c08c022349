"""Changes to the store. Each report goes in whole or not at all."""

import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, fields
from typing import Any

import pyarrow as pa

from kb.companies import Listing
from kb.read.report import Problem
from kb.store.analysis import Analysis
from kb.store.database import Connection, mark_changed, transaction
from kb.store.identity import Catalogue, Entry
from kb.store.inventory import REPORT_TABLES, delete_reports

# A kill costs at most this much work; committing more often than this slows DuckDB down.
_COMMIT_EVERY = 2.0  # seconds


class Writer:
    """Gathers an ingest's results and commits them in batches."""

    def __init__(self, store: Connection) -> None:
        self._store = store
        columns = ", ".join(field.name for field in fields(Entry))
        self.catalogue = Catalogue(
            (Entry(*row) for row in self._rows(f"SELECT {columns} FROM reports ORDER BY id")),
            dict(self._rows("SELECT edinet_code, code FROM securities_codes")),
            self._text,
        )
        self._files = {file: (mark, ids) for file, mark, ids in self._rows("FROM files")}
        self._problems: defaultdict[str, list[Problem]] = defaultdict(list)
        for file, *problem in self._rows("FROM problems"):
            self._problems[file].append(Problem(*problem))
        self._reports: dict[str, tuple[Entry, Analysis]] = {}
        self._replaced: list[str] = []
        self._changed_files: set[str] = set()
        self._committed = time.monotonic()

    def reports_of(self, file: str, fingerprint: str, model: str) -> list[str] | None:
        """The reports of a file that is stored just as it is now; None if it must be read."""
        known, ids = self._files.get(file, ("", []))
        current = known == fingerprint and all(self.catalogue.model_of(each) == model for each in ids)
        return ids if current else None

    def failed_files(self) -> list[str]:
        """The files that have problems on record."""
        return [file for file, problems in self._problems.items() if problems]

    def add(self, entry: Entry, analysis: Analysis, replaces: Sequence[Entry]) -> None:
        """Store a report in place of those that it replaces."""
        if any(old.id in self._reports for old in replaces):
            self.commit()
        self._reports[entry.id] = (entry, analysis)
        self._replaced += [old.id for old in replaces]
        self._commit_if_due()

    def finish_file(self, file: str, fingerprint: str, reports: list[str], problems: list[Problem]) -> None:
        """Record how a file went. One with problems is read again next time."""
        record = (fingerprint, reports) if fingerprint and not problems else None
        if record != self._files.get(file) or set(problems) != set(self._problems[file]):
            self._files.pop(file, None)
            self._files |= {file: record} if record else {}
            self._problems[file] = problems
            self._changed_files.add(file)
        self._commit_if_due()

    def learn_code(self, kept: Entry, duplicate: Entry) -> None:
        """Keep the securities code that a duplicate states and the stored form lacks."""
        if kept.code == kept.edinet_code != duplicate.code:
            self.add_listings([Listing(duplicate.code, kept.edinet_code, duplicate.company, "")])

    def add_listings(self, listings: Sequence[Listing]) -> None:
        """Take in a list of companies. What it leaves blank stays as it was."""
        known = {row[0]: row for row in self._rows("FROM listings")}
        merged = dict(known)
        for listing in listings:
            row = (listing.code, listing.edinet_code, listing.name, listing.sector)
            merged[listing.code] = tuple(
                new or old for new, old in zip(row, merged.get(row[0], row), strict=True)
            )
        if merged != known:
            names = ("code", "edinet_code", "name", "sector")
            with transaction(self._store):
                self._store.execute("DELETE FROM listings")
                self._insert("listings", [dict(zip(names, row, strict=True)) for row in merged.values()])
                mark_changed(self._store)

    def commit(self) -> None:
        """Make all that was gathered durable."""
        reports, self._reports = self._reports, {}
        replaced, self._replaced = self._replaced, []
        files, self._changed_files = self._changed_files, set()
        if reports or files:
            with transaction(self._store):
                if replaced:
                    delete_reports(self._store, replaced)
                if reports:
                    self._write_reports(list(reports.values()))
                if files:
                    self._write_files(sorted(files))
        for report_id in reports:
            self.catalogue.stored(report_id)
        self._committed = time.monotonic()

    def _commit_if_due(self) -> None:
        if time.monotonic() - self._committed > _COMMIT_EVERY:
            self.commit()

    def _write_reports(self, reports: list[tuple[Entry, Analysis]]) -> None:
        self._insert("reports", [asdict(entry) | {"pairs": len(found.pairs)} for entry, found in reports])
        for table in REPORT_TABLES:
            self._insert(table, pa.concat_tables(getattr(found, table) for _, found in reports))
        mark_changed(self._store)

    def _write_files(self, files: list[str]) -> None:
        for table in ("files", "problems"):
            self._store.execute(f"DELETE FROM {table} WHERE file IN (SELECT unnest(?))", [files])
        records = [(file, *self._files[file]) for file in files if file in self._files]
        self._insert(
            "files", [dict(zip(("file", "fingerprint", "reports"), r, strict=True)) for r in records]
        )
        self._insert("problems", [{"file": f} | asdict(p) for f in files for p in self._problems[f]])

    def _insert(self, table: str, rows: pa.Table | list[dict[str, Any]]) -> None:
        if len(rows):
            self._store.register("incoming", pa.Table.from_pylist(rows) if isinstance(rows, list) else rows)
            self._store.execute(f"INSERT INTO {table} BY NAME FROM incoming")
            self._store.unregister("incoming")

    def _text(self, report_id: str) -> str:
        rows = self._rows("SELECT text FROM sections WHERE report = ? ORDER BY name, text", report_id)
        return "".join(text for (text,) in rows)

    def _rows(self, query: str, *parameters: object) -> list[Any]:
        return self._store.execute(query, parameters).fetchall()
