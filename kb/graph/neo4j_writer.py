"""Writing to Neo4j, so that an interrupted publish loses nothing and repeats nothing.

A large change goes in many transactions, each of which leaves a receipt. The marker's next move removes them.
"""

from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import asdict, dataclass, replace
from itertools import chain

import loky
import neo4j
from neo4j.exceptions import Neo4jError

from kb.graph.engine import Published
from kb.graph.neo4j_changes import Batch, Changes, clearing, constraints
from kb.graph.neo4j_marker import EMPTY, MARKER, OURS, UNKNOWN, read_marker
from kb.graph.tables import Tables
from kb.progress import Progress
from kb.store.database import scratch

# An update this small is one transaction, so queries go on through it. It fits a 1 GB heap.
ONE_TRANSACTION = 400_000  # rows
_LANES = min(4, loky.cpu_count())  # Neo4j gives a transaction one thread
_RECEIPTS = "MATCH (receipt:KnowledgeBase) WHERE receipt.batch IS NOT NULL"


@dataclass
class Writer:
    """One publish."""

    driver: neo4j.Driver
    database: str | None
    session: neo4j.Session
    progress: Progress

    def publish(self, tables: Tables, rebuild: bool) -> None:
        for statement in constraints():
            self.session.run(statement).consume()
        state = read_marker(self.session) or self._mark(Published(tables.owner, EMPTY))
        tables.pin(state.revision, state.target)
        needed = {state.revision, state.target} - {"", EMPTY}
        if rebuild or not all(tables.at(revision) for revision in needed):
            state = self._clear(state)
        if state.target:
            state = self._advance(state, state.target, tables)
        if state.revision != tables.revision:
            self._advance(state, tables.revision, tables)
        tables.pin()

    def _advance(self, state: Published, target: str, tables: Tables) -> Published:
        done = Published(state.owner, target)
        with scratch(tables.home) as database:
            changes = Changes(database, tables.at(state.revision), replace(tables, revision=target))
            self.progress.stage("Publishing to Neo4j", changes.rows)
            if not state.target:
                if changes.rows <= ONE_TRANSACTION:
                    try:
                        return self._mark(done, chain.from_iterable(changes.steps()))
                    except Neo4jError as error:
                        if "Memory" not in (error.code or ""):
                            raise
                self._mark(replace(state, target=target))
            self._send_in_lanes(changes)
        return self._mark(done)

    def _send_in_lanes(self, changes: Changes) -> None:
        """A step's batches go side by side; the next step, which may need them, waits."""
        sent = set(self.session.run(f"{_RECEIPTS} RETURN receipt.batch").value())
        with ThreadPoolExecutor(_LANES) as lanes:
            for step in changes.steps():
                pending: deque[Future[int]] = deque()
                for batch in step:
                    if batch.name in sent:
                        self.progress.advance(batch.rows)
                        continue
                    pending.append(lanes.submit(self._send, batch))
                    if batch.alone or len(pending) > _LANES:
                        self.progress.advance(pending.popleft().result())
                for future in pending:
                    self.progress.advance(future.result())

    def _send(self, batch: Batch) -> int:
        def write(transaction: neo4j.ManagedTransaction) -> None:
            receipt = f"CREATE (:KnowledgeBase {{name: $name, batch: $name, {OURS}: true}})"
            transaction.run(receipt, name=batch.name).consume()  # names are unique, so none is done twice
            transaction.run(batch.cypher, batch.columns, rows=batch.rows).consume()

        with self.driver.session(database=self.database) as session:
            session.execute_write(write)  # tries again if two lanes deadlock
        return batch.rows

    def _mark(self, state: Published, batches: Iterable[Batch] = ()) -> Published:
        """The marker moves in the transaction that it describes."""
        with self.session.begin_transaction() as transaction:
            for batch in batches:
                transaction.run(batch.cypher, batch.columns, rows=batch.rows).consume()
                self.progress.advance(batch.rows)
            transaction.run(f"{_RECEIPTS} DELETE receipt").consume()
            transaction.run(f"MERGE (m:{MARKER}) SET m += $s, m.{OURS} = true", s=asdict(state)).consume()
        return state

    def _clear(self, state: Published) -> Published:
        """Start afresh, where the tables that Neo4j was loaded from are gone."""
        self.progress.stage("Clearing the old graph from Neo4j")
        self._mark(Published(state.owner, UNKNOWN, EMPTY))
        for statement in clearing():
            self.session.run(statement).consume()
        return self._mark(Published(state.owner, EMPTY))
