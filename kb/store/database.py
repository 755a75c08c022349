"""Opening the store, safely beside other processes."""

import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import duckdb

from kb.errors import Busy, KbError
from kb.home import Home

FORMAT = 1

Connection = duckdb.DuckDBPyConnection

# Past this DuckDB spills to disk, which keeps a whole ingest within a laptop's memory.
_MEMORY_LIMIT = "1200MB"
_READERS_LEAVE_WITHIN = 20.0  # seconds
_SMALL_TABLES = ("meta", "reports", "listings", "problems")


@dataclass(frozen=True)
class Stamp:
    """Which knowledge base this is, and which state of it."""

    id: str
    revision: str


def stamp_of(store: Connection) -> Stamp:
    """The store's identity and revision."""
    return Stamp(*store.execute("SELECT id, revision FROM meta").fetchall()[0])


def add_views(store: Connection) -> None:
    """Give a connection the views that say who each report is from."""
    store.execute(_sql("views.sql"))


def quoted(path: Path | str) -> str:
    """A path as an SQL string, for the statements that take no parameters."""
    return "'" + str(path).replace("'", "''") + "'"


@contextmanager
def writing(home: Home, patience: float = 1.0) -> Iterator[Connection]:
    """The store, made if need be, for the one writer that is allowed at a time."""
    with home.locked(patience), _explained(home.store):
        if not home.store.exists():
            _create(home.store)
        # Checked read-only first: opening to write would replay a newer release's log.
        with _open(home.store, read_only=True, patience=_READERS_LEAVE_WITHIN) as store:
            _copy_catalogue(store, home.catalogue)
        try:
            with _open(home.store, read_only=False, patience=_READERS_LEAVE_WITHIN) as store:
                yield store
        finally:
            home.catalogue.unlink(missing_ok=True)


@contextmanager
def reading(home: Home) -> Iterator[Connection]:
    """The small tables: reports, listings and problems. During a write, as they were when it began."""
    home.require_store()
    with _explained(home.store):
        deadline = time.monotonic() + _READERS_LEAVE_WITHIN
        while True:
            try:
                store = _open(home.store, read_only=True)
                break
            except Busy:
                try:
                    store = _open(home.catalogue, read_only=True)
                    break
                except (Busy, duckdb.IOException):  # the writer has just left, and taken its copy
                    if time.monotonic() > deadline:
                        raise Busy(f"{home.store} is held open by another program; close it.") from None
                    time.sleep(0.05)
        with store:
            yield store


@contextmanager
def transaction(store: Connection) -> Iterator[None]:
    """All of the statements inside, or none."""
    store.begin()
    try:
        yield
    except BaseException:
        store.rollback()
        raise
    store.commit()


def mark_changed(store: Connection) -> None:
    """Give the store a new revision, which outdates every graph made from it."""
    store.execute("UPDATE meta SET revision = ?", [uuid.uuid4().hex])


@contextmanager
def scratch(home: Home) -> Iterator[Connection]:
    """A database in memory, for queries over the graph's tables. Only the writer may hold one."""
    with _explained(home.tables), _connect(":memory:") as database:
        database.execute(f"SET temp_directory = {quoted(home.folder / 'scratch.tmp')}")
        yield database


def _connect(path: Path | str, read_only: bool = False) -> Connection:
    settings: dict[str, str | bool | int | float | list[str]] = {
        "memory_limit": _MEMORY_LIMIT,
        "preserve_insertion_order": False,
        "autoinstall_known_extensions": False,
        "storage_compatibility_version": "v1.4.0",  # compresses text; our oldest DuckDB reads it
    }
    connection = duckdb.connect(path, read_only=read_only, config=settings)
    connection.execute("SET enable_progress_bar = false")
    return connection


def _open(path: Path, read_only: bool, patience: float = 0.0) -> Connection:
    deadline = time.monotonic() + patience
    while True:
        try:
            store = _connect(path, read_only)
            break
        except (duckdb.IOException, duckdb.ConnectionException) as error:
            if isinstance(error, duckdb.IOException) and not _is_lock(error):
                raise
            if time.monotonic() >= deadline:
                raise Busy(f"{path} is held open by another program; close it.") from None
            time.sleep(0.05)
    found = store.execute("SELECT format FROM meta").fetchall()[0][0]
    if found > FORMAT:
        store.close()
        raise KbError(f"{path} was written by a newer kb (format {found}; this reads {FORMAT}). Upgrade kb.")
    add_views(store)
    return store


def _is_lock(error: Exception) -> bool:
    return any(sign in str(error) for sign in ("Could not set lock", "being used by another process"))


def _create(path: Path) -> None:
    with _drafting(path) as store:
        store.execute(_sql("schema.sql"))
        store.execute("INSERT INTO meta VALUES (?, ?, ?)", [FORMAT, uuid.uuid4().hex, uuid.uuid4().hex])


def _copy_catalogue(store: Connection, path: Path) -> None:
    with _drafting(path) as catalogue:
        for table in _SMALL_TABLES:
            catalogue.from_arrow(store.table(table).to_arrow_table()).create(table)


@contextmanager
def _drafting(path: Path) -> Iterator[Connection]:
    """A new database that takes its name only once it is whole."""
    draft = path.with_suffix(".draft")
    for leftover in (draft, draft.with_suffix(".draft.wal")):
        leftover.unlink(missing_ok=True)
    with _connect(draft) as database:
        yield database
        database.execute("CHECKPOINT")
    draft.replace(path)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except duckdb.InterruptException:
        raise KeyboardInterrupt from None
    except duckdb.Error as error:
        raise KbError(f"Cannot use {path}: {str(error).splitlines()[0]}") from error


def _sql(name: str) -> str:
    return files("kb.store").joinpath(name).read_text(encoding="utf-8")
