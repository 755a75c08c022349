"""The scored graph as Parquet files, from which each engine and each export is loaded."""

import glob
import shutil
from dataclasses import dataclass
from pathlib import Path

from kb.graph.schema import TABLES, VERSION, Edge, Node
from kb.home import Home
from kb.store.database import Connection, Stamp, quoted, stamp_of

_SQL_TYPES = {"STRING": "VARCHAR", "INT64": "BIGINT", "DOUBLE": "DOUBLE"}


def revision_of(stamp: Stamp) -> str:
    """Names the graph that this version of kb makes from that state of the store."""
    return f"{VERSION}-{stamp.revision}"


@dataclass(frozen=True)
class Tables:
    """One revision of the graph."""

    home: Home
    owner: str  # the knowledge base's id
    revision: str

    @property
    def folder(self) -> Path:
        return self.home.tables / self.revision

    def path(self, table: Node | Edge) -> Path:
        return self.folder / f"{table.table}.parquet"

    def pattern(self, table: Node | Edge) -> str:
        """The path to read it by. Both engines take a pattern, in which a folder's [ or * must be escaped."""
        return glob.escape(self.path(table).as_posix())

    def at(self, revision: str) -> "Tables | None":
        """Another revision, if it is still on disk."""
        other = Tables(self.home, self.owner, revision)
        return other if revision in _revisions(self.home) and other.is_whole() else None

    def rows(self, table: Node | Edge) -> int:
        import pyarrow.parquet as pq

        return int(pq.read_metadata(self.path(table)).num_rows)

    def is_whole(self) -> bool:
        import pyarrow.parquet as pq

        try:
            return all(pq.read_schema(self.path(table)).names == list(table.columns) for table in TABLES)
        except (OSError, ValueError):
            return False

    def pin(self, *others: str) -> None:
        """Keep this revision and the others, because Neo4j holds one and its next update is a difference."""
        draft = self.home.tables / "pinned.draft"
        draft.write_text("\n".join([self.revision, *others]))
        draft.replace(self.home.tables / "pinned")


def current_tables(home: Home, store: Connection, rebuild: bool = False) -> Tables:
    """The tables for the store as it is, scored now unless that was done before."""
    stamp = stamp_of(store)
    tables = Tables(home, stamp.id, revision_of(stamp))
    pinned = home.tables / "pinned"
    keep = {tables.revision, *(pinned.read_text(errors="replace").split() if pinned.exists() else [])}
    for revision in _revisions(home) - keep:
        shutil.rmtree(home.tables / revision)
    if rebuild or not tables.is_whole():
        _write(tables, store)
    return tables


def _revisions(home: Home) -> set[str]:
    return {folder.name for folder in home.tables.glob("*") if folder.is_dir()}


def _write(tables: Tables, store: Connection) -> None:
    from kb.score import scored

    draft = Tables(tables.home, tables.owner, "draft")
    draft.folder.mkdir(parents=True)
    with scored(store) as scores:
        for table in TABLES:
            columns = ", ".join(f'"{n}"::{_SQL_TYPES[kind]} AS "{n}"' for n, kind in table.columns.items())
            rows = f"SELECT {columns} FROM graph_{table.table}"
            scores.execute(f"COPY ({rows}) TO {quoted(draft.path(table))} (COMPRESSION zstd)")
    shutil.rmtree(tables.folder, ignore_errors=True)
    draft.folder.rename(tables.folder)
