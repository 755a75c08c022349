from pathlib import Path

import pytest

from kb import KbError
from kb.graph.queries import FOLDER, stored_queries
from scripts.write_queries import queries
from tests.support import on_neo4j, whole_graph

WRITES = [
    "CREATE (:Company {code: 'x'})",
    "MATCH (c:Company) SET c.name = 'x'",
    "MATCH (n) DETACH DELETE n",
    "RETURN 1; DROP TABLE CAUSES",
    "// a comment\nCOPY (MATCH (c:Company) RETURN c.name) TO 'leak.csv'",
    "EXPORT DATABASE 'leak'",
    "LOAD FROM 'leak.csv' RETURN *",
    "CREATE USER x SET PASSWORD 'long-enough'",
    "CALL db.createLabel('X')",
]
QUESTIONS = [
    lambda base: base.rare("猛暑", since="2023", sector="食料品"),
    lambda base: base.rare("猛暑", ranking="paper", kind="risk,fact"),
    lambda base: base.chain("猛暑", hops=5, limit=50),
    lambda base: base.chain("猛暑", rare=True, until="2023-12"),
    lambda base: base.query("chain_forward", beam=3, branch=2),
    lambda base: base.query("chain_backward_filtered", beam=2, rare=True),
    lambda base: base.ideas("猛暑", limit=3),
    lambda base: base.chain("猛暑", to="電気料金"),
    lambda base: base.chain("電気料金", backward=True, hops=4),
    lambda base: base.ideas("猛暑", hops=3, limit=7),
    lambda base: base.company("架空飲料"),
    lambda base: base.query("MATCH p = (:Company {code: '0002'})-[:FILED]->(r) RETURN p, r ORDER BY r.id"),
]


@pytest.fixture
def both(home, neo4j, base):
    with on_neo4j(home, neo4j) as served:
        served.publish()
        yield base, served


def test_the_files_are_what_their_templates_give():
    assert {file.name: file.read_text(encoding="utf-8") for file in FOLDER.glob("*.cypher")} == queries()


def test_both_engines_hold_the_same_graph_and_give_the_same_rows(both):
    embedded, served = both
    assert whole_graph(served) == whole_graph(embedded)
    for name, query in stored_queries().items():
        rows = embedded.query(query.cypher, **query.example)
        assert embedded.query(name) == rows != [], name
        assert served.query(query.cypher, **query.example) == rows, name
    for number, ask in enumerate(QUESTIONS):
        assert ask(served) == ask(embedded) != [], number


@pytest.mark.parametrize("name", ["chain_forward", "chain_backward"])
@pytest.mark.parametrize("rare", [False, True])
def test_walking_pooled_links_equals_counting_their_statements(base, name, rare):
    assert base.query(name, hops=4, rare=rare) == base.query(f"{name}_filtered", hops=4, rare=rare)


def test_a_typed_query_changes_nothing(both):
    for base in both:
        before = whole_graph(base)
        for statement in WRITES:
            with pytest.raises(KbError):
                base.query(statement)
        assert whole_graph(base) == before
        assert base.query("RETURN 'CREATE; SET' AS text, $x AS x", x="'") == [
            {"text": "CREATE; SET", "x": "'"}
        ]
    assert not list(Path().iterdir())
