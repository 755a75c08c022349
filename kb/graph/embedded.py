"""The graph in a LadybugDB file. A new file is built each time and swapped in, so readers never wait."""

import json
import threading
import uuid
import zlib
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any

import ladybug

from kb.errors import KbError
from kb.graph.engine import Published, Run, T
from kb.graph.schema import CAUSE, EDGES, NODES, TABLES, Edge, Node
from kb.home import Home
from kb.progress import Progress
from kb.rows import Rows

if TYPE_CHECKING:
    from kb.graph.tables import Tables

_BUFFER_POOL = 1 << 30
_BUILD_BYTES_A_PAIR = 1_700  # LadybugDB holds a whole table of edges while it copies it, sentences and all
_LARGEST_GRAPH = 1 << 37  # address space, not memory; the default of 8 TB allows a process few open graphs


@dataclass(frozen=True)
class _Pointer:
    """Names the current file. It is written last, so the file that it names is whole."""

    owner: str
    revision: str
    file: str
    ladybug: str
    modified: int
    checksum: int


@dataclass(frozen=True)
class _Opened:
    pointer: _Pointer
    database: ladybug.Database
    idle: list[ladybug.Connection]  # kept, because each remembers the statements that it has parsed


class EmbeddedGraph:
    """Needs no server. Safe to share among threads."""

    name = "the embedded graph"

    def __init__(self, home: Home) -> None:
        self._folder = home.graph
        self._pointer_file = home.graph / "current.json"
        self._lock = threading.Lock()
        self._opened: _Opened | None = None
        self._verified: tuple[_Pointer, int] | None = None

    def published(self) -> Published | None:
        pointer = self._pointer()
        return Published(pointer.owner, pointer.revision) if pointer else None

    def check(self, owner: str | None) -> None:
        """The file is ours alone."""

    def publish(self, tables: "Tables", progress: Progress, rebuild: bool) -> None:
        pointer = self._pointer()
        if rebuild or not pointer or pointer.revision != tables.revision:
            self._folder.mkdir(exist_ok=True)
            self._remove_all_but(pointer)
            file = self._folder / f"{uuid.uuid4().hex[:8]}.lbug"
            try:
                _build(file, tables, progress)
            except RuntimeError as error:
                self._remove_all_but(pointer)
                if str(error).startswith("Interrupted"):
                    raise KeyboardInterrupt from None
                raise KbError(f"Cannot build the embedded graph in {self._folder}: {error}") from error
            facts = (str(ladybug.__version__), file.stat().st_mtime_ns, _checksum(file))
            pointer = _Pointer(tables.owner, tables.revision, file.name, *facts)
            draft = self._pointer_file.with_suffix(".draft")
            draft.write_text(json.dumps(asdict(pointer)))
            draft.replace(self._pointer_file)
        self._remove_all_but(pointer)

    def read(self, answer: Callable[[Run], T]) -> T:
        opened = self._current()
        try:
            connection = opened.idle.pop()
        except IndexError:
            connection = ladybug.Connection(opened.database, num_threads=1)

        def run(cypher: str, parameters: Mapping[str, Any]) -> Rows:
            try:
                result = connection.execute(cypher, dict(parameters))
            except RuntimeError as error:
                raise KbError(f"The query failed: {str(error).splitlines()[0]}") from None
            assert isinstance(result, ladybug.QueryResult)
            with result:
                columns = result.get_column_names()
                return Rows((dict(zip(columns, map(_plain, row), strict=True)) for row in result), columns)

        try:
            return answer(run)
        finally:
            opened.idle.append(connection)

    def close(self) -> None:
        if self._opened:
            self._opened.database.close()
        self._opened = None

    def _current(self) -> _Opened:
        with self._lock:
            while pointer := self._pointer():
                if self._opened and self._opened.pointer == pointer:
                    return self._opened
                try:
                    # The old one closes itself once the last query on it has ended.
                    self._opened = _Opened(pointer, _open(self._folder / pointer.file, read_only=True), [])
                except RuntimeError as error:
                    if self._pointer() == pointer:
                        raise KbError(f"Cannot open the graph in {self._folder}: {error}") from None
        raise KbError("The embedded graph has not been built yet. Run: kb publish")

    def _pointer(self) -> _Pointer | None:
        """The current file, unless it is missing, damaged or from another release of LadybugDB."""
        try:
            text = self._pointer_file.read_text()
            pointer = _Pointer(**json.loads(text))
            file = self._folder / pointer.file
            if not file.exists() and self._pointer_file.read_text() != text:  # swapped this instant
                return self._pointer()
            modified = file.stat().st_mtime_ns
            # A damaged file can crash the engine, so one that was touched or copied is checked first.
            if modified != pointer.modified and self._verified != (pointer, modified):
                if _checksum(file) != pointer.checksum:
                    return None
                self._verified = (pointer, modified)
        except (OSError, ValueError, TypeError):
            return None
        return pointer if pointer.ladybug == ladybug.__version__ else None

    def _remove_all_but(self, pointer: _Pointer | None) -> None:
        for file in self._folder.glob("*.lbug*"):
            if not pointer or file.name != pointer.file:
                try:
                    file.unlink()
                except PermissionError:  # Windows, while a reader has it open; it goes next time
                    continue


def _open(file: Path, read_only: bool, memory: int = _BUFFER_POOL) -> ladybug.Database:
    return ladybug.Database(file, read_only=read_only, buffer_pool_size=memory, max_db_size=_LARGEST_GRAPH)


def _build(file: Path, tables: "Tables", progress: Progress) -> None:
    progress.stage("Building the graph", len(TABLES))
    memory = max(_BUFFER_POOL, _BUILD_BYTES_A_PAIR * tables.rows(CAUSE))
    # One thread: with more, LadybugDB deadlocks when it copies a large node table.
    with _open(file, False, memory) as database, ladybug.Connection(database, num_threads=1) as connection:
        for statement in _definitions():
            connection.execute(statement)
        for table in TABLES:
            path = tables.pattern(table).replace("\\", "\\\\").replace("'", "\\'")
            if isinstance(table, Node):
                connection.execute(f"COPY {table.label} FROM '{path}'")
            else:
                ends = f"from = '{table.source.label}', to = '{table.target.label}'"
                columns = ", ".join(f"`{name}`" for name in table.properties)
                connection.execute(f"COPY {table.type} ({columns}) FROM '{path}' ({ends})")
            progress.advance(1)
        connection.execute("CHECKPOINT")


def _definitions() -> list[str]:
    def columns(properties: Mapping[str, str]) -> list[str]:
        return [f"`{name}` {kind}" for name, kind in properties.items()]

    statements = [
        f"CREATE NODE TABLE {node.label} ({', '.join(columns(node.properties))}, PRIMARY KEY ({node.key}))"
        for node in NODES
    ]
    by_type: defaultdict[str, list[Edge]] = defaultdict(list)
    for edge in EDGES:
        by_type[edge.type].append(edge)
    for name, edges in by_type.items():
        ends = [f"FROM {edge.source.label} TO {edge.target.label}" for edge in edges]
        properties = {key: kind for edge in edges for key, kind in edge.properties.items()}
        statements.append(f"CREATE REL TABLE {name} ({', '.join(ends + columns(properties))})")
    return statements


def _checksum(file: Path) -> int:
    checksum = 0
    with file.open("rb") as stream:
        while block := stream.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return checksum


def _plain(value: Any) -> Any:
    """A value as Neo4j would give it: a node or an edge is its properties, and a path a list of those."""
    if isinstance(value, list):
        return [_plain(each) for each in value]
    if isinstance(value, Decimal):  # what sum() makes of integers
        return int(value) if value == value.to_integral_value() else float(value)
    if not isinstance(value, dict):
        return value
    if "_NODES" in value:
        steps = zip(value["_RELS"], value["_NODES"][1:], strict=False)
        return _plain(value["_NODES"][:1] + [part for step in steps for part in step])
    if "_LABEL" in value:
        return {key: each for key, each in value.items() if not key.startswith("_") and each is not None}
    return {key: _plain(each) for key, each in value.items()}
