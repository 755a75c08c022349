"""The tour, the favourites and the style sheet for Neo4j Browser."""

import re
import zipfile

from neo4j.graph import Path

from kb.graph.queries import stored_queries
from kb.graph.schema import EDGES, NODES
from scripts.write_favourites import OUTPUT, favourite, favourites
from tests.support import ROOT, cypher, on_neo4j


def test_the_favourites_are_up_to_date():
    with zipfile.ZipFile(OUTPUT) as archive:
        shipped = {name: archive.read(name).decode() for name in archive.namelist()}
    assert shipped == favourites(), "run: python scripts/write_favourites.py"


def test_the_tour_and_the_favourites_give_results(base, home, neo4j):
    page = (ROOT / "docs/neo4j-browser.md").read_text(encoding="utf-8")
    tour = re.findall(r"```cypher\n(.*?)```", page, re.DOTALL)
    assert len(tour) == page.count("```") / 2 > 0

    with on_neo4j(home, neo4j) as served:
        served.publish()
        for query in tour:
            assert cypher(neo4j, query), query
        for name, query in stored_queries().items():
            assert served.query(favourite(query)) == base.query(name) != [], name
            if name.startswith("draw_"):
                assert all(isinstance(cell, Path) for cell in cypher(neo4j, favourite(query))[0]), name


def test_the_style_sheet_captions_every_node_with_properties_that_exist():
    sheet = (ROOT / "browser/style.grass").read_text(encoding="utf-8")
    captions = dict(re.findall(r"^\w+\.(\w+) \{[^']*caption: '\{(\w+)\}", sheet, re.MULTILINE))
    properties = {node.label: node.properties for node in NODES} | {e.type: e.properties for e in EDGES}

    assert captions.keys() >= {node.label for node in NODES}
    del captions["KnowledgeBase"]  # the marker of whose graph it is, which is not in the schema
    assert [name for name, shown in captions.items() if shown not in properties[name]] == []
