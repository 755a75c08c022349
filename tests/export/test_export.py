import csv
import io
from pathlib import Path

import networkx
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb import KnowledgeBase, UsageError
from kb.export.spreadsheet import write_csv
from kb.graph.schema import EDGES, NODES
from tests.support import HEAT, filing, on_neo4j, whole_graph, write_filings

HOSTILE = '=HYPERLINK("x"),<b>&\x01'


@pytest.fixture
def exporter(home):
    with KnowledgeBase(home) as base:
        base.ingest(
            write_filings(
                "odd.jsonl", filing('a "b"', f"{HEAT}\nこの結果、増収となりました。", company=HOSTILE)
            )
        )
        yield base


def test_pairs_and_graph_in_every_format(exporter):
    graph = whole_graph(exporter)
    [file] = exporter.export("pairs.csv")
    assert file.read_bytes().startswith(b"\xef\xbb\xbfid,report,")
    with file.open(encoding="utf-8-sig", newline="") as stream:
        rows = list(csv.DictReader(stream))
    assert len(rows) == len(graph["Cause"])
    assert {row["company"] for row in rows if row["code"] == "0101"} == {"'" + HOSTILE}

    [file] = exporter.export("pairs.parquet")
    assert HOSTILE in pq.read_table(file)["company"].to_pylist()

    files = exporter.export("tables", what="graph", format="parquet")
    assert {file.stem: pq.read_metadata(file).num_rows for file in files} == {t: len(graph[t]) for t in graph}
    assert [f.name for f in exporter.export("e", what="events", format="csv")][
        1
    ] == "Event_LEADS_TO_Event.csv"

    drawn = networkx.read_graphml(exporter.export("graph.graphml")[0])
    assert len(drawn.nodes) == sum(len(graph[node.table]) for node in NODES)
    assert len(drawn.edges) == sum(len(graph[edge.table]) for edge in EDGES)
    assert drawn.nodes["Company:0101"]["name"] == HOSTILE.replace("\x01", " ")


def test_the_bulk_importer_gives_the_published_graph_which_can_then_be_updated(exporter, home, neo4j):
    arguments = exporter.export(Path("bulk files"), format="neo4j")[-1]
    neo4j.stop()
    neo4j.admin("database", "import", "full", "neo4j", "--overwrite-destination", f"@{arguments.absolute()}")
    neo4j.start()
    with on_neo4j(home, neo4j) as served:
        assert served.status()["graph"] == "current"
        served.publish()
        assert whole_graph(served) == whole_graph(exporter)
        served.remove("0101")
        assert whole_graph(served) == whole_graph(exporter)


@pytest.mark.parametrize(("name", "what"), [("pairs.xlsx", None), ("pairs.graphml", "pairs")])
def test_an_impossible_export_is_wrong_usage(base, name, what):
    with pytest.raises(UsageError):
        base.export(name, what=what)


@given(st.lists(st.text('=+-@＝ \t\r\n",猛a1'), min_size=2))
def test_no_cell_is_a_formula_and_no_text_is_lost(cells):
    write_csv(stream := io.StringIO(newline=""), ["n"], [[*cells, -1.5]])
    *read, number = list(csv.reader(io.StringIO(stream.getvalue(), newline="")))[1]
    assert [cell.removeprefix("'") for cell in read] == cells
    assert not any(cell.lstrip().startswith(tuple("=+-@＝")) for cell in read)
    assert number == "-1.5"
