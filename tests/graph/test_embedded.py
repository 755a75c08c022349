import json
import shutil

import pytest

from kb import KbError, KnowledgeBase
from kb.graph import publisher, tables
from tests.support import whole_graph


def graph_file(home):
    [file] = home.glob("kb-graph/*.lbug")
    return file


def overwrite_the_middle(home):
    with graph_file(home).open("r+b") as file:
        file.seek(graph_file(home).stat().st_size // 2)
        file.write(b"\xff" * 50_000)


def from_another_ladybug(home):
    pointer = home / "kb-graph/current.json"
    pointer.write_text(json.dumps(json.loads(pointer.read_text()) | {"ladybug": "0.1"}))


def lose_all_but_the_store(home):
    shutil.rmtree(home / "kb-graph")
    next(home.glob("kb-tables/*/Cause.parquet")).write_bytes(b"")


@pytest.mark.parametrize(
    "harm",
    [
        lambda home: graph_file(home).unlink(),
        lambda home: (home / "kb-graph/current.json").write_text("{"),
        overwrite_the_middle,
        from_another_ladybug,
        lose_all_but_the_store,
    ],
)
def test_a_missing_or_damaged_graph_is_built_again(harm, home, base):
    harm(home)
    with KnowledgeBase(home) as harmed:
        assert harmed.status()["graph"] == "missing"
        assert whole_graph(harmed) == whole_graph(base)
        assert harmed.status()["graph"] == "current"


def test_a_graph_of_an_earlier_version_is_built_again(home, base, monkeypatch):
    for module in (publisher, tables):
        monkeypatch.setattr(module, "VERSION", 99)
    with KnowledgeBase(home) as upgraded:
        assert upgraded.status()["graph"] == "outdated"
        assert len(upgraded.rare("猛暑")) > 5
        assert upgraded.status()["graph"] == "current"


def test_a_home_with_quotes_spaces_and_brackets_in_its_name(examples, tmp_path, base):
    folder = tmp_path / "投資 'メモ' [2024]"
    folder.mkdir()
    shutil.copy(examples / "store.duckdb", folder)
    with KnowledgeBase(folder) as moved:
        assert moved.rare("猛暑") == base.rare("猛暑")


def test_a_question_creates_no_home(tmp_path):
    with pytest.raises(KbError, match="kb ingest"):
        KnowledgeBase(tmp_path / "none").rare("猛暑")
    assert not (tmp_path / "none").exists()
