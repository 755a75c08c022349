"""Keeps an engine's graph in step with the store."""

import threading
import time
from collections.abc import Callable
from functools import cached_property

from kb.errors import Busy, KbError
from kb.graph.engine import Engine, Run, T
from kb.graph.schema import VERSION
from kb.graph.tables import current_tables, revision_of
from kb.home import Home
from kb.progress import Progress
from kb.settings import Neo4jSettings
from kb.store.database import Connection, Stamp, reading, stamp_of, writing


class Graph:
    """The graph of one knowledge base, on whichever engine it uses."""

    def __init__(self, home: Home, neo4j: Neo4jSettings | None, progress: Progress) -> None:
        self._home, self._neo4j, self._progress = home, neo4j, progress
        self._lock = threading.Lock()
        self._seen: tuple[object, Stamp] | None = None

    @cached_property
    def engine(self) -> Engine:
        if self._neo4j:
            from kb.graph.neo4j_graph import Neo4jGraph

            return Neo4jGraph(self._neo4j)
        from kb.graph.embedded import EmbeddedGraph

        return EmbeddedGraph(self._home)

    def check(self) -> None:
        """Refuse now what would only fail after the long work."""
        self.engine.check(self._stamp().id if self._home.store.exists() else None)

    def publish(self, store: Connection, rebuild: bool = False) -> dict[str, float]:
        """Score the store and bring the graph up to date. Gives the seconds that each took."""
        started = time.perf_counter()
        self._progress.stage("Scoring")
        tables = current_tables(self._home, store, rebuild)
        scored = time.perf_counter()
        self.engine.publish(tables, self._progress, rebuild)
        return {"score": scored - started, "publish": time.perf_counter() - scored}

    def state(self) -> str:
        """How the graph stands to the store: current, outdated, partly published, missing or another's."""
        published, stamp = self.engine.published(), self._stamp()
        if published is None:
            return "missing"
        if published.owner != stamp.id:
            return "another knowledge base's"
        if published.target:
            return "partly published"
        return "current" if published.revision == revision_of(stamp) else "outdated"

    def read(self, answer: Callable[[Run], T]) -> T:
        """Work out an answer from a whole graph."""
        with self._lock:
            if self._neo4j:
                self._vouch_for_neo4j()
            elif self.state() != "current":
                self._rebuild_embedded()
        return self.engine.read(answer)

    def close(self) -> None:
        if engine := vars(self).pop("engine", None):
            engine.close()

    def _vouch_for_neo4j(self) -> None:
        """Neo4j may be queried from a machine without the store, and a query never writes to it."""
        published = self.engine.published()
        if published is None or published.target:
            return
        if self._home.store.exists():
            if published.owner != self._stamp().id:
                self.check()
            if published.revision != revision_of(self._stamp()) and not self._home.catalogue.exists():
                self._progress.warn(f"{self.engine.name} is behind the store. Run: kb publish")
        if not published.revision.startswith(f"{VERSION}-"):
            raise KbError(f"{self.engine.name} holds no whole graph from this version of kb. Run: kb publish")

    def _rebuild_embedded(self) -> None:
        try:
            with writing(self._home, patience=0) as store:
                self.publish(store)
        except KbError as error:
            published = self.engine.published()
            if not published or not published.revision.startswith(f"{VERSION}-"):
                raise
            if not isinstance(error, Busy):  # during an ingest, the last graph is the right one
                self._progress.warn(f"Answering from the last graph, which is behind the store. {error}")

    def _stamp(self) -> Stamp:
        """Opening the store takes longer than many queries, so it is opened only when its files change."""
        self._home.require_store()
        signature = self._home.store_signature()
        if not self._seen or self._seen[0] != signature:
            with reading(self._home) as store:
                self._seen = signature, stamp_of(store)
        return self._seen[1]
