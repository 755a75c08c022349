import csv
import io
import shutil
from urllib.parse import unquote

import pytest
from fastapi.testclient import TestClient
from hypothesis import given, settings
from hypothesis import strategies as st

from kb import KnowledgeBase
from kb.web.app import create_app
from tests.support import HEAT, filing, jsonl, on_neo4j, write_filings

# A request, and the command that it stands for.
QUESTIONS = {
    "rare?keyword=猛暑": "rare 猛暑",
    "rare?keyword=猛暑&ranking=paper&since=2023&kind=fact&kind=risk&limit=3": (
        "rare 猛暑 --ranking paper --since 2023 --kind fact --kind risk --limit 3"
    ),
    "chain?keyword=猛暑": "chain 猛暑",
    "chain?keyword=値上げ&backward=true&rare=true&hops=2": "chain 値上げ --backward --rare --hops 2",
    "ideas?keyword=猛暑&sector=小売": "ideas 猛暑 --sector 小売",
    "company?code=0001&until=2023-12": "company 0001 --until 2023-12",
}
OTHERS = [
    "graph?keyword=猛暑&expand=→売上高↑",
    "link?cause=円安&effect=原材料価格↑",
    "timeline?keyword=猛暑",
    "suggest?text=飲料",
    "suggest?",
    "sectors?",
]


def client_of(base):
    return TestClient(create_app(base), base_url="http://127.0.0.1/api/")


@pytest.fixture(scope="module")
def api(base):
    return client_of(base)


def links(api, **parameters):
    rows = api.get("graph", params={"keyword": "猛暑"} | parameters).raise_for_status().json()
    return {f"{row['from_event']}→{row['to_event']}" for row in rows}


@pytest.mark.parametrize(("request_", "command"), QUESTIONS.items())
def test_the_rows_are_those_of_the_command(api, examples, request_, command):
    assert api.get(request_).json() == jsonl(*command.split(), "--home", examples) != []


def test_neo4j_answers_alike(api, home, neo4j):
    with on_neo4j(home, neo4j) as served:
        served.publish()
        client = client_of(served)
        for request in [*QUESTIONS, *OTHERS]:
            assert client.get(request).raise_for_status().json() == api.get(request).json() != [], request
        assert client.get("rare?keyword=火星").status_code == 404


@pytest.mark.parametrize("request_", [*QUESTIONS, *OTHERS])
def test_every_list_downloads_as_csv_for_excel(api, request_):
    rows, download = api.get(request_).json(), api.get(f"{request_}&format=csv")
    header, *lines = csv.reader(io.StringIO(download.content.decode("utf-8-sig")))

    assert download.content.startswith(b"\xef\xbb\xbf")
    assert download.headers["Content-Disposition"].startswith("attachment; filename*=UTF-8''")
    assert (header, len(lines)) == (list(rows[0]), len(rows))


def test_a_header_says_how_the_keyword_was_read(api):
    assert unquote(api.get("chain?keyword=原材料価格の高騰").headers["X-Keyword"]) == "原材料価格↑"


@pytest.mark.parametrize(
    ("request_", "named"),
    [
        ("rare", "keyword"),
        ("rare?keyword=", "keyword"),
        ("rare?keyword=猛暑&sinse=2024", "sinse"),
        ("rare?keyword=猛暑&since=someday", "since"),
        ("rare?keyword=猛暑&limit=many", "limit"),
        ("rare?keyword=猛暑&limit=0", "limit"),
        ("rare?keyword=猛暑&format=xml", "format"),
        ("chain?keyword=猛暑&hops=6", "hops"),
        ("graph?keyword=猛暑&expand=円安", "expand"),
        ("graph?keyword=猛暑" + "&expand=円安→" * 51, "expand"),
    ],
)
def test_a_wrong_parameter_is_named(api, request_, named):
    response = api.get(request_)
    assert response.status_code == 400
    assert named in response.json()["detail"]


def test_an_unknown_keyword_brings_suggestions(api):
    response = api.get("rare?keyword=猛署")
    assert response.status_code == 404
    assert response.json()["detail"] == "No cause or effect mentions 猛署."
    assert "猛暑" in response.json()["suggestions"]


@settings(max_examples=25)
@given(st.sampled_from(["keyword", "since", "sector", "kind"]), st.text(), st.sampled_from(["json", "csv"]))
def test_any_text_gets_an_answer_or_a_reason(api, name, text, format):
    response = api.get("rare", params={"keyword": "猛暑", "format": format, name: text})
    assert response.status_code in (200, 400, 404)


def test_the_graph_is_the_links_of_the_chains(api):
    chains = api.get("chain?keyword=猛暑").json()
    assert links(api) == {f"{e['from_event']}→{e['to_event']}" for chain in chains for e in chain["evidence"]}


def test_a_hidden_link_takes_what_hung_on_it(api):
    gone = links(api) - links(api, hide="猛暑→海水温↑", expand="海水温↑→")
    assert gone == {"猛暑→海水温↑", "海水温↑→ホタテ出荷↓"}
    back = {"keyword": "値上げ", "backward": True, "limit": 1}
    assert links(api, **back) > links(api, **back, hide="原材料価格↑→値上げ") == set()


def test_an_expansion_adds_links_of_that_event_only(api):
    start = links(api, limit=1)
    once, twice = links(api, limit=1, expand="猛暑→"), links(api, limit=1, expand=["猛暑→", "猛暑→"])
    assert start < once < twice
    assert all(link.startswith("猛暑→") for link in twice - start)
    assert (added := links(api, expand="→売上高↑") - links(api))
    assert all(link.endswith("→売上高↑") for link in added)


def test_a_running_server_follows_the_knowledge_base(home, tmp_path):
    news = write_filings(tmp_path / "news.jsonl", filing("new", HEAT))
    with KnowledgeBase(home, neo4j=None) as served, KnowledgeBase(home, neo4j=None) as writer:
        client = client_of(served)
        assert client.get("company?code=0101").status_code == 404
        writer.ingest(news, jobs=1)
        assert client.get("company?code=0101").json()[0]["sentence"] == HEAT
        shutil.rmtree(home)
        assert client.get("company?code=0101").status_code == 503
