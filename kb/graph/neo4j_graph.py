"""The graph in Neo4j."""

import logging
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import neo4j
from neo4j.exceptions import AuthError, ClientError, DriverError, Neo4jError
from neo4j.graph import Entity, Path

from kb.errors import Busy, KbError
from kb.graph.engine import Published, Run, T
from kb.graph.neo4j_marker import EMPTY, OURS, read_marker
from kb.graph.schema import NODES
from kb.progress import Progress
from kb.rows import Rows
from kb.settings import Neo4jSettings

if TYPE_CHECKING:
    from kb.graph.tables import Tables

_CONNECT_WITHIN = 5.0  # seconds
_WAIT_FOR_PUBLISH = 3.0

# Without a handler, Python prints the driver's warning about each transaction that it tries again.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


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
                max_transaction_retry_time=_CONNECT_WITHIN,
                liveness_check_timeout=1.0,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        except (DriverError, ValueError) as error:
            raise KbError(f"NEO4J_URI cannot be used: {error}") from None

    def published(self) -> Published | None:
        with self._session(neo4j.READ_ACCESS) as session:
            return read_marker(session)

    def check(self, owner: str | None) -> None:
        with self._session(neo4j.READ_ACCESS) as session:
            found = read_marker(session)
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
        from kb.graph.neo4j_writer import Writer

        self.check(tables.owner)
        with self._session(neo4j.WRITE_ACCESS) as session:
            Writer(self._driver, self._database, session, progress).publish(tables, rebuild)

    def read(self, answer: Callable[[Run], T]) -> T:
        deadline = time.monotonic() + _WAIT_FOR_PUBLISH
        with self._session(neo4j.READ_ACCESS) as session:

            def run(cypher: str, parameters: Mapping[str, Any]) -> Rows:
                result = session.run(cypher, dict(parameters))
                columns = result.keys()
                return Rows((dict(zip(columns, map(_plain, row), strict=True)) for row in result), columns)

            # Neo4j shows a reader each commit as it lands, so an answer counts only if none did.
            while before := read_marker(session):
                if not before.target and before.revision != EMPTY:
                    try:
                        result = answer(run)
                    except (KbError, ClientError, KeyError):
                        if read_marker(session) == before:
                            raise
                        continue
                    if read_marker(session) == before:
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


def _plain(value: Any) -> Any:
    if isinstance(value, Path):
        steps = zip(value.relationships, value.nodes[1:], strict=True)
        return _plain([value.start_node, *(part for step in steps for part in step)])
    if isinstance(value, Entity):
        return {key: _plain(each) for key, each in value.items() if key != OURS}
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    return [_plain(each) for each in value] if isinstance(value, list) else value
