"""Which files an export writes."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kb.choices import ExportFormat, ExportSubject, require_choice
from kb.errors import KbError, UsageError
from kb.export.bulk_import import write_bulk_import
from kb.export.graphml import write_graphml
from kb.export.spreadsheet import EXCEL_ENCODING, EXCEL_ROWS, write_csv
from kb.graph.schema import EVENT, LEADS_TO, TABLES, Edge, Node
from kb.graph.tables import current_tables
from kb.home import Home
from kb.progress import Progress
from kb.store.database import Connection, quoted
from kb.store.inventory import PAIRS


@dataclass(frozen=True)
class Export:
    """The pairs and GraphML are one file; the rest are a folder with a file a table."""

    output: Path
    what: str
    format: str

    @classmethod
    def of(cls, output: Path, what: str | None, format: str | None) -> "Export":
        """Fill in from the output's name what was not said."""
        suffix = output.suffix.lower().removeprefix(".")
        format = format or (suffix if suffix in ("csv", "parquet", "graphml") else None)
        if format is None:
            raise UsageError(f"Cannot tell the format from the name {output}; give --format.")
        what = what or ("pairs" if format in ("csv", "parquet") else "graph")
        require_choice("format", format, ExportFormat)
        require_choice("what", what, ExportSubject)
        if (format, what) in (("graphml", "pairs"), ("neo4j", "pairs"), ("neo4j", "events")):
            raise UsageError(f"The {what} cannot be written as {format}; use --what graph.")
        return cls(output, what, format)

    def write(self, home: Home, store: Connection, progress: Progress) -> list[Path]:
        try:
            return self._write(home, store, progress)
        except OSError as error:
            raise KbError(f"Cannot write {self.output}: {error.strerror or error}") from error

    def _write(self, home: Home, store: Connection, progress: Progress) -> list[Path]:
        progress.stage("Exporting")
        if self.what == "pairs":
            return [self._table(store, PAIRS, self.output, progress)]
        tables = current_tables(home, store)
        chosen = TABLES if self.what == "graph" else (EVENT, LEADS_TO)

        def query(table: Node | Edge) -> str:
            return f"FROM {quoted(tables.pattern(table))} ORDER BY ALL"

        if self.format == "graphml":
            with _whole(self.output) as draft, draft.open("w", encoding="utf-8", newline="") as stream:
                write_graphml(stream, chosen, lambda table: _rows(store, query(table)))
            return [self.output]
        self.output.mkdir(parents=True, exist_ok=True)
        if self.format == "neo4j":
            return write_bulk_import(store, tables, self.output)
        return [
            self._table(store, query(t), self.output / f"{t.table}.{self.format}", progress) for t in chosen
        ]

    def _table(self, store: Connection, query: str, file: Path, progress: Progress) -> Path:
        with _whole(file) as draft:
            if self.format == "parquet":
                store.execute(f"COPY ({query}) TO {quoted(draft)} (FORMAT parquet, COMPRESSION zstd)")
                return file
            with draft.open("w", encoding=EXCEL_ENCODING, newline="") as stream:
                write_csv(stream, store.sql(query).columns, _rows(store, query))
        if store.execute(f"SELECT count(*) FROM ({query})").fetchall()[0][0] >= EXCEL_ROWS:
            progress.warn(
                f"{file} has more rows than Excel shows ({EXCEL_ROWS:,}); Parquet has no such limit."
            )
        return file


def _rows(store: Connection, query: str) -> Iterator[tuple[Any, ...]]:
    result = store.execute(query)
    while batch := result.fetchmany(10_000):
        yield from batch


@contextmanager
def _whole(file: Path) -> Iterator[Path]:
    """A draft that takes the file's name only once it is complete."""
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(f".{file.name}.draft")
    try:
        yield draft
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
