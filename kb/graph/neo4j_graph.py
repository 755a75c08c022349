"""The graph in Neo4j. One (:KnowledgeBase) node says whose it is and whether it is whole."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, replace
from itertools import islice
from typing import TYPE_CHECKING, Any

import neo4j
from neo4j.exceptions import AuthError, ClientError, DriverError, Neo4jError
from neo4j.graph import Entity, Path

from kb.errors import Busy, KbError
from kb.graph.engine import Published, Run, T
from kb.graph.neo4j_changes import OURS, Batch, Changes, clearing, constraints
from kb.graph.schema import NODES
from kb.progress import Progress
from kb.rows import Rows
from kb.settings import Neo4jSettings
from kb.store.database import scratch

if TYPE_CHECKING:
    from kb.graph.tables import Tables

# An update this small is one transaction, so queries go on through it. It fits a 1 GB heap.
ONE_TRANSACTION = 400_000  # rows
_CONNECT_WITHIN = 5.0  # seconds
_WAIT_FOR_PUBLISH = 3.0
_EMPTY, _UNKNOWN = "empty", "unknown"  # revisions that have no tables
_MARKER = "KnowledgeBase {name: 'kb'}"


class Neo4jGraph:
    """Safe to share among threads."""

    def __init__(self, settings: Neo4jSettings) -> None:
        self.name = f"Neo4j at {settings.uri}"
        self._database = settings.database
        try:
            self._driver = neo4j.GraphDatabase.driver(
                settings.uri,
                auth=(settings.username, settings.password),
                connection_timeout=_CONNECT_WITHIN,
                connection_acquisition_timeout=2 * _CONNECT_WITHIN,
                liveness_check_timeout=1.0,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        except (DriverError, ValueError) as error:
            raise KbError(f"NEO4J_URI cannot be used: {error}") from None

    def published(self) -> Published | None:
        with self._session(neo4j.READ_ACCESS) as session:
            return _marker(session)

    def check(self, owner: str | None) -> None:
        with self._session(neo4j.READ_ACCESS) as session:
            found = _marker(session)
            if found and found.owner != owner:
                raise KbError(
                    f"{self.name} holds another knowledge base's graph. "
                    "Use that one's --home, or another database."
                )
            for label in ("KnowledgeBase", *(node.label for node in NODES)):
                strangers = f"WHERE n.{OURS} IS NULL" if found else ""
                if session.run(f"MATCH (n:{label}) {strangers} RETURN 1 LIMIT 1").peek():
                    raise KbError(
                        f"{self.name} has :{label} nodes that kb did not write, "
                        "so it will not publish there. Use another database."
                    )

    def publish(self, tables: "Tables", progress: Progress, rebuild: bool) -> None:
        self.check(tables.owner)
        with self._session(neo4j.WRITE_ACCESS) as session:
            for statement in constraints():
                session.run(statement).consume()
            state = _marker(session)
            if state is None:
                state = Published(tables.owner, _EMPTY)
                session.run(f"CREATE (m:{_MARKER}) SET m += $s, m.{OURS} = true", s=asdict(state)).consume()
            tables.pin(state.revision, state.target)
            needed = {state.revision, state.target} - {"", _EMPTY}
            if rebuild or not all(tables.at(revision) for revision in needed):
                state = _clear(session, state, progress)
            if state.target:
                state = _advance(session, state, tables, progress)
            if state.revision != tables.revision:
                _advance(session, replace(state, target=tables.revision), tables, progress)
            tables.pin()

    def read(self, answer: Callable[[Run], T]) -> T:
        deadline = time.monotonic() + _WAIT_FOR_PUBLISH
        with self._session(neo4j.READ_ACCESS) as session:

            def run(cypher: str, parameters: Mapping[str, Any]) -> Rows:
                result = session.run(cypher, dict(parameters))
                columns = result.keys()
                return Rows((dict(zip(columns, map(_plain, row), strict=True)) for row in result), columns)

            # Neo4j shows a reader each commit as it lands, so an answer counts only if none did.
            while before := _marker(session):
                if not before.target and before.revision != _EMPTY:
                    try:
                        result = answer(run)
                    except (KbError, ClientError, KeyError):
                        if _marker(session) == before:
                            raise
                        continue
                    if _marker(session) == before:
                        return result
                elif time.monotonic() > deadline:
                    raise Busy(
                        f"The graph in {self.name} is only partly published. "
                        "Wait for the ingest or, if none is running, finish it with: kb publish"
                    )
                time.sleep(0.1)
        raise KbError(f"{self.name} holds no kb graph yet. Run: kb publish")

    def close(self) -> None:
        self._driver.close()

    @contextmanager
    def _session(self, mode: str) -> Iterator[neo4j.Session]:
        try:
            with self._driver.session(database=self._database, default_access_mode=mode) as session:
                yield session
        except AuthError:
            raise KbError(
                f"{self.name} refused the login. Check NEO4J_USERNAME and NEO4J_PASSWORD."
            ) from None
        except Neo4jError as error:
            raise KbError(f"{self.name} answered: {(error.message or str(error)).splitlines()[0]}") from None
        except DriverError:
            raise KbError(
                f"Cannot reach {self.name}. Start it, or unset NEO4J_URI to use the embedded graph."
            ) from None


def _marker(session: neo4j.Session) -> Published | None:
    found = session.run(f"MATCH (m:{_MARKER}) WHERE m.{OURS} RETURN m.owner, m.revision, m.target, m.step")
    return next((Published(*record) for record in list(found)), None)


def _commit(session: neo4j.Session, batches: Iterator[Batch], after: Published, progress: Progress) -> None:
    """The marker moves in the transaction that it describes, so no batch is ever lost or done twice."""
    with session.begin_transaction() as transaction:
        for batch in batches:
            transaction.run(batch.cypher, batch.columns, rows=batch.rows).consume()
            progress.advance(batch.rows)
        transaction.run(f"MATCH (m:{_MARKER}) SET m += $state", state=asdict(after)).consume()


def _advance(session: neo4j.Session, state: Published, tables: "Tables", progress: Progress) -> Published:
    """Go from the state's revision to its target."""
    done = Published(state.owner, state.target)
    with scratch(tables.home) as database:
        changes = Changes(database, tables.at(state.revision), replace(tables, revision=state.target))
        progress.stage("Publishing to Neo4j", changes.rows)
        if not state.step and changes.rows <= ONE_TRANSACTION:
            try:
                _commit(session, changes.batches(), done, progress)
                return done
            except Neo4jError as error:
                if "Memory" not in (error.code or ""):
                    raise
        for step, batch in islice(enumerate(changes.batches(), 1), state.step, None):
            _commit(session, iter([batch]), replace(state, step=step), progress)
    _commit(session, iter([]), done, progress)
    return done


def _clear(session: neo4j.Session, state: Published, progress: Progress) -> Published:
    """Start afresh, where the tables that Neo4j was loaded from are gone."""
    progress.stage("Clearing the old graph from Neo4j")
    _commit(session, iter([]), Published(state.owner, _UNKNOWN, _EMPTY), progress)
    for statement in clearing():
        session.run(statement).consume()
    _commit(session, iter([]), cleared := Published(state.owner, _EMPTY), progress)
    return cleared


def _plain(value: Any) -> Any:
    if isinstance(value, Path):
        steps = zip(value.relationships, value.nodes[1:], strict=True)
        return _plain([value.start_node, *(part for step in steps for part in step)])
    if isinstance(value, Entity):
        return {key: _plain(each) for key, each in value.items() if key != OURS}
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    return [_plain(each) for each in value] if isinstance(value, list) else value
