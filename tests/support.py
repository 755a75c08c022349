"""Made-up filings, the command, and whole graphs to compare."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

from neo4j import GraphDatabase

from kb import KnowledgeBase, Neo4jSettings
from kb.graph.schema import EDGES, NODES

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "examples/reports"
KB = [sys.executable, "-m", "kb"]

HEAT = "猛暑により、麦茶の販売が増加しました。"
YEN = "円安により、原材料価格が上昇しました。"
COSTS = "原材料価格の高騰により、営業利益は減少しました。"
SNOW = "暖冬により、除雪機の販売が減少しました。"


def filing(id, text, code="0101", filed="2024-05-10", **more):
    stated = {"id": id, "code": code, "company": f"架空{code}", "filed": filed, "kind": "summary"}
    return stated | {"sections": {"results": text}} | more


def write_filings(path, *filings):
    Path(path).write_text("".join(json.dumps(each) + "\n" for each in filings), encoding="utf-8")
    return Path(path)


def kb(*arguments, env=None, **options):
    command = [*KB, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | (env or {}), **options)


def jsonl(*arguments, **options):
    done = kb(*arguments, "--format", "jsonl", **options)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def on_neo4j(home, server, **options):
    return KnowledgeBase(home, neo4j=Neo4jSettings(server.uri, server.password), **options)


def neo4j_environment(server):
    return {"NEO4J_URI": server.uri, "NEO4J_PASSWORD": server.password}


def cypher(server, statement):
    """Run a statement as another user of the database would."""
    with GraphDatabase.driver(server.uri, auth=("neo4j", server.password)) as driver:
        return [tuple(record) for record in driver.execute_query(statement).records]


def whole_graph(base, without=()):
    """Every node and edge with every property, by table."""

    def rows(pattern, columns):
        found = base.query(f"MATCH {pattern} RETURN {', '.join(columns)}")
        return sorted((tuple(row.values()) for row in found), key=repr)

    graph = {}
    for node in NODES:
        graph[node.table] = rows(f"(n:{node.label})", [f"n.{p}" for p in node.properties if p not in without])
    for edge in EDGES:
        columns = [f"a.{edge.source.key}", f"b.{edge.target.key}", *(f"r.{p}" for p in edge.properties)]
        graph[edge.table] = rows(f"(a:{edge.source.label})-[r:{edge.type}]->(b:{edge.target.label})", columns)
    return graph


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result
