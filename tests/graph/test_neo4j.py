import re
import shutil
import socket

import duckdb
import pytest

from kb import Busy, KbError, KnowledgeBase, Progress
from kb.graph import neo4j_changes, neo4j_graph, neo4j_writer
from kb.graph.schema import EFFECT
from kb.graph.tables import Tables
from kb.home import Home
from tests.support import (
    EXAMPLES,
    HEAT,
    cypher,
    filing,
    kb,
    neo4j_environment,
    on_neo4j,
    whole_graph,
    write_filings,
)


class Interrupted(Exception):
    pass


class After(Progress):
    """Does something once so many batches have gone to Neo4j."""

    def __init__(self, batches, act):
        self.left, self.act, self.publishing = batches, act, False

    def stage(self, name, total=None):
        self.publishing = "Neo4j" in name

    def advance(self, amount):
        self.left -= self.publishing
        if self.left == 0:
            self.act()


def interrupt():
    raise Interrupted


@pytest.fixture
def in_stages(monkeypatch):
    """Publish the examples as a large graph is published: in many transactions."""
    monkeypatch.setattr(neo4j_writer, "ONE_TRANSACTION", 0)
    monkeypatch.setattr(neo4j_graph, "_WAIT_FOR_PUBLISH", 0)
    monkeypatch.setattr(neo4j_changes, "BATCH", 100)


def assert_equals_embedded(home, server):
    with on_neo4j(home, server) as served, KnowledgeBase(home, neo4j=None) as embedded:
        assert whole_graph(served) == whole_graph(embedded)


def test_neo4j_killed_in_mid_publish_loses_nothing(home, neo4j, in_stages):
    killing = After(9, neo4j.kill)
    with on_neo4j(home, neo4j, progress=killing) as served, pytest.raises(KbError, match="Cannot reach"):
        served.publish()
    neo4j.start()
    with on_neo4j(home, neo4j) as served:
        with pytest.raises(Busy, match="partly published"):
            served.rare("猛暑")
        assert served.status()["graph"] == "partly published"
        assert served.ingest(write_filings("new.jsonl", filing("new", HEAT))).added == 1
    assert_equals_embedded(home, neo4j)


def test_an_interrupted_update_resumes(home, neo4j, in_stages):
    with on_neo4j(home, neo4j) as served:
        served.publish()
    with on_neo4j(home, neo4j, progress=After(5, interrupt)) as served, pytest.raises(Interrupted):
        served.remove("0001")
    with on_neo4j(home, neo4j) as served:
        served.remove("0002")
    assert_equals_embedded(home, neo4j)


def test_batches_are_the_same_whatever_the_number_of_threads(home):
    def batches(threads):
        with duckdb.connect(config={"threads": threads, "preserve_insertion_order": False}) as database:
            changes = neo4j_changes.Changes(database, None, tables)
            return [(batch.name, batch.rows) for step in changes.steps() for batch in step]

    tables = Tables(Home(home), "", next((home / "kb-tables").glob("*-*")).name)
    many = "SELECT range::VARCHAR AS id, '' AS text FROM range(300000)"
    duckdb.sql(f"COPY ({many}) TO '{tables.path(EFFECT)}'")
    assert batches(1) == batches(4)


def test_a_question_on_the_command_line_loads_no_array_library(home, neo4j):
    with on_neo4j(home, neo4j) as served:
        served.publish()
    environment = neo4j_environment(neo4j) | {"PYTHONVERBOSE": "1"}
    done = kb("rare", "猛暑", "--home", home, env=environment)
    assert "漢方製剤" in done.stdout
    assert set(re.findall(r"^import '(neo4j|numpy|pandas|pyarrow)' #", done.stderr, re.M)) == {"neo4j"}


def test_queries_go_on_through_a_small_update(home, neo4j):
    with on_neo4j(home, neo4j) as reader:
        reader.publish()
        before, during = reader.rare("猛暑"), []
        with on_neo4j(home, neo4j, progress=After(12, lambda: during.append(reader.rare("猛暑")))) as writer:
            writer.remove("0002")
        assert during == [before]
        assert "0002" in {row["code"] for row in before} - {row["code"] for row in reader.rare("猛暑")}


def test_other_peoples_data_stays(home, neo4j):
    theirs = "MATCH (n:Note) OPTIONAL MATCH (n)-[:ABOUT]->(c) RETURN n.text, c.code ORDER BY n.text"
    cypher(neo4j, "CREATE (:Note {text: 'alone'})")
    with on_neo4j(home, neo4j) as served:
        served.publish()
        cypher(neo4j, "MATCH (c:Company {code: '0002'}) CREATE (:Note {text: 'watch'})-[:ABOUT]->(c)")
        served.remove("0002")
        shutil.rmtree(home / "kb-tables")  # so the next publish must clear the graph and start again
        served.remove("0003")
    assert cypher(neo4j, theirs) == [("alone", None), ("watch", "0002")]
    assert_equals_embedded(home, neo4j)


def test_their_notes_stay_on_a_company_through_a_rebuild(home, neo4j):
    with on_neo4j(home, neo4j) as served:
        served.publish()
        cypher(neo4j, "MATCH (c:Company {code: '0002'}) CREATE (:Note)-[:ON]->(c)")
        cypher(neo4j, "MATCH (c:Company {code: '0003'}) SET c.rating = 'buy'")
        cypher(neo4j, "MATCH (c:Company {code: '0004'}) SET c:Watched")
        served.publish(rebuild=True)
    assert cypher(neo4j, "MATCH (:Note)-->(c:Company) RETURN c.code") == [("0002",)]
    assert cypher(neo4j, "MATCH (c:Company {rating: 'buy'}) RETURN c.code") == [("0003",)]
    assert cypher(neo4j, "MATCH (c:Company:Watched) RETURN c.code") == [("0004",)]
    assert_equals_embedded(home, neo4j)


@pytest.mark.parametrize("published", [False, True])
def test_foreign_nodes_with_our_labels_are_not_published_over(home, neo4j, published):
    with on_neo4j(home, neo4j) as served:
        if published:
            served.publish()
        cypher(neo4j, "CREATE (:Company {name: 'theirs'})")
        before = cypher(neo4j, "MATCH (n) RETURN count(*)")
        with pytest.raises(KbError, match=":Company nodes that kb did not write"):
            served.remove("0001")
        assert len(served.reports()) == 26
    assert cypher(neo4j, "MATCH (n) RETURN count(*)") == before


def test_another_knowledge_bases_graph_is_refused_before_any_work(home, neo4j, tmp_path):
    with on_neo4j(home, neo4j) as served:
        served.publish()
    with on_neo4j(tmp_path / "other", neo4j) as other, pytest.raises(KbError, match="another knowledge base"):
        other.ingest(EXAMPLES)
    assert not (tmp_path / "other").exists()


def test_a_wrong_password_or_address_is_one_line_before_any_work(neo4j, tmp_path):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        cases = {
            "refused the login": {"NEO4J_PASSWORD": "wrong-secret"},
            "Cannot reach": {"NEO4J_URI": f"bolt://127.0.0.1:{unused.getsockname()[1]}"},
            "must not hold a password": {"NEO4J_URI": neo4j.uri.replace("//", "//neo4j:wrong-secret@")},
            "should look like": {"NEO4J_URI": neo4j.http_url},
        }
        for message, wrong in cases.items():
            done = kb("ingest", EXAMPLES, "--home", tmp_path / "home", env=neo4j_environment(neo4j) | wrong)
            [line] = done.stderr.splitlines()
            assert (done.returncode, message in line) == (1, True), line
            assert "wrong-secret" not in line and neo4j.password not in line
    assert not (tmp_path / "home").exists()


def test_settings_come_from_a_dotenv_file_and_the_password_is_stored_nowhere(home, neo4j, tmp_path):
    lines = [f"{name}={value}\r\n" for name, value in neo4j_environment(neo4j).items()]
    (tmp_path / ".env").write_text("".join(lines), encoding="utf-8-sig")
    done = kb("publish", "--home", home, cwd=tmp_path)
    assert f"Published to Neo4j at {neo4j.uri}" in done.stderr
    assert not any(neo4j.password.encode() in file.read_bytes() for file in home.rglob("*") if file.is_file())
