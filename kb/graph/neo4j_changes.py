"""The Cypher statements that take Neo4j from one revision of the graph to another."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from kb.graph.neo4j_marker import OURS
from kb.graph.schema import CAUSE, EDGES, EFFECT, NODES, Edge, Node
from kb.graph.tables import Tables
from kb.store.database import Connection, quoted

BATCH = 5_000
_EACH_ROW = "UNWIND range(0, $rows - 1) AS i"


@dataclass(frozen=True)
class Batch:
    """One statement, with its rows as a list a column."""

    name: str
    cypher: str
    columns: dict[str, list[Any]]
    rows: int
    alone: bool  # deletions lock their neighbours, so two at once often deadlock


class Changes:
    """Always the same batches under the same names, so that a publish can be resumed."""

    def __init__(self, database: Connection, old: Tables | None, new: Tables) -> None:
        self._database = database
        self._steps: list[tuple[str, str, bool]] = []
        if old:
            for table in (*EDGES, *NODES):
                self._add(
                    _delete(table), f"SELECT {_keys(table)} {_missing(table, old, new)}", table, alone=True
                )
        for table in (*NODES, *EDGES):
            if not old:
                self._add(_create(table), f"FROM {quoted(new.pattern(table))}", table)
                continue
            self._add(_create(table), f"SELECT * {_missing(table, new, old)}", table)
            if values := [f'"{name}"' for name in table.columns if name not in table.keys]:
                now, before = quoted(new.pattern(table)), quoted(old.pattern(table))
                joined = f"{now} n JOIN {before} o USING ({_keys(table)})"
                differs = " OR ".join(f"n.{name} IS DISTINCT FROM o.{name}" for name in values)
                self._add(_update(table), f"SELECT n.* FROM {joined} WHERE {differs}", table)
        self.rows = sum(self._count(query) for _, query, _ in self._steps)

    def steps(self) -> Iterator[Iterator[Batch]]:
        """The steps must be taken in order, but a step's batches in any."""
        return (self._batches(step, *each) for step, each in enumerate(self._steps))

    def _batches(self, step: int, cypher: str, query: str, alone: bool) -> Iterator[Batch]:
        result = self._database.execute(query)
        names = [column[0] for column in result.description]
        # Not as Arrow batches, whose sizes depend on the number of threads.
        for number, rows in enumerate(iter(lambda: result.fetchmany(BATCH), [])):
            columns = dict(zip(names, map(list, zip(*rows, strict=True)), strict=True))
            yield Batch(f"{step}.{number}", cypher, columns, len(rows), alone)

    def _add(self, cypher: str, rows: str, table: Node | Edge, alone: bool = False) -> None:
        # A hub's edges stay together, so that two batches seldom want the same node.
        hub = '"end", ' if isinstance(table, Edge) and table.source in (CAUSE, EFFECT) else ""
        self._steps.append((cypher, f"FROM ({rows}) ORDER BY {hub}{_keys(table)}", alone))

    def _count(self, query: str) -> int:
        return int(self._database.execute(f"SELECT count(*) FROM ({query})").fetchall()[0][0])


def constraints() -> list[str]:
    """A uniqueness constraint, and so an index, on every node's key."""
    keys = [("KnowledgeBase", "name"), *((node.label, node.key) for node in NODES)]
    return [
        f"CREATE CONSTRAINT kb_{label.lower()} IF NOT EXISTS FOR (n:{label}) REQUIRE n.{key} IS UNIQUE"
        for label, key in keys
    ]


def clearing() -> list[str]:
    """Statements that remove all that kb wrote, a batch at a time."""
    batched = f"IN TRANSACTIONS OF {BATCH} ROWS"
    types = dict.fromkeys(edge.type for edge in EDGES)
    return [f"MATCH ()-[r:{name}]->() WHERE r.{OURS} CALL (r) {{ DELETE r }} {batched}" for name in types] + [
        f"MATCH (n:{node.label}) WHERE n.{OURS} CALL (n) {{ {_retire(node)} }} {batched}" for node in NODES
    ]


def _keys(table: Node | Edge) -> str:
    return ", ".join(f'"{name}"' for name in table.keys)


def _missing(table: Node | Edge, having: Tables, lacking: Tables) -> str:
    here, there = quoted(having.pattern(table)), quoted(lacking.pattern(table))
    return f"FROM {here} h ANTI JOIN {there} l USING ({_keys(table)})"


def _values(table: Node | Edge) -> str:
    return "{" + ", ".join([*(f"{name}: ${name}[i]" for name in table.properties), f"{OURS}: true"]) + "}"


def _ends(edge: Edge) -> str:
    return f"{_EACH_ROW} " + " ".join(
        f"MATCH ({name}:{node.label} {{{node.key}: ${column}[i]}}) "
        f"USING INDEX {name}:{node.label}({node.key})"
        for name, node, column in (("a", edge.source, "start"), ("b", edge.target, "end"))
    )


def _find(table: Node | Edge) -> str:
    if isinstance(table, Node):
        return f"{_EACH_ROW} MATCH (n:{table.label} {{{table.key}: ${table.key}[i]}}) WHERE n.{OURS}"
    parallel = f" AND n.{table.key} = ${table.key}[i]" if table.key else ""
    return f"{_ends(table)} MATCH (a)-[n:{table.type}]->(b) WHERE n.{OURS}{parallel}"


def _create(table: Node | Edge) -> str:
    if isinstance(table, Node):
        return _create_or_revive(table)
    return f"{_ends(table)} CREATE (a)-[:{table.type} {_values(table)}]->(b)"


def _update(table: Node | Edge) -> str:
    return f"{_find(table)} SET n += {_values(table)}"


def _delete(table: Node | Edge) -> str:
    return f"{_find(table)} {_retire(table) if isinstance(table, Node) else 'DELETE n'}"


def _retire(node: Node) -> str:
    """Our edges are gone by now. A node with someone's edge, label or property only has its label changed."""
    return f"""REMOVE n:{node.label} SET n:Retired{node.label}
        WITH n WHERE NOT EXISTS {{ (n)--() }} AND size(labels(n)) = 1
            AND all(name IN keys(n) WHERE name IN {[*node.properties, OURS]})
        DELETE n"""


def _create_or_revive(node: Node) -> str:
    label, key = node.label, node.key
    return f"""OPTIONAL MATCH (old:Retired{label}) WHERE old.{OURS} AND old.{key} IN ${key}
        WITH collect(old) AS retired, collect(old.{key}) AS revived
        {_EACH_ROW}
        FOREACH (n IN [old IN retired WHERE old.{key} = ${key}[i]] |
            SET n:{label}, n += {_values(node)} REMOVE n:Retired{label})
        WITH i WHERE NOT ${key}[i] IN revived
        CREATE (:{label} {_values(node)})"""
