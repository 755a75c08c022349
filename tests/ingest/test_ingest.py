import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, example, given, settings
from hypothesis import strategies as st

from kb import KbError, KnowledgeBase, NotFound
from kb.extract.learned.folder import MODEL_DIR
from tests.support import (
    COSTS,
    EXAMPLES,
    HEAT,
    SNOW,
    YEN,
    cypher,
    filing,
    on_neo4j,
    whole_graph,
    write_filings,
)

CODE_LIST = """ＥＤＩＮＥＴコード,提出者種別,提出者名,提出者業種,証券コード
E00001,内国法人・組合,架空水産,水産・農林業,13010
"""


def test_a_second_ingest_changes_nothing_and_extracts_nothing(home):
    def files():
        return {file: file.read_bytes() for file in home.rglob("*") if file.is_file()}

    before = files()
    with KnowledgeBase(home) as base:
        summary = base.ingest(EXAMPLES)
        assert (summary.unchanged, summary.added, summary.replaced, summary.pairs) == (26, 0, 0, 0)
        assert files() == before
        assert base.ingest(shutil.copytree(EXAMPLES, "renamed")).unchanged == 26


def test_another_model_extracts_again(home):
    model = Path(shutil.copytree(MODEL_DIR, "model"))
    with (model / "vocabulary.json").open("a") as file:
        file.write("\n")
    with KnowledgeBase(home) as base:
        [shipped] = base.status()["models"]
        assert base.ingest(next(EXAMPLES.glob("0002*")), model=model).replaced == 2
        assert sorted(base.status()["models"].values()) == [2, 24]
        assert base.ingest(EXAMPLES).replaced == 2
        assert base.status()["models"] == {shipped: 26}


def test_a_bad_file_is_named_and_the_rest_go_on(tmp_path):
    write_filings("good.jsonl", filing("good", HEAT))
    Path("broken.pdf").write_bytes(b"%PDF-1.7 cut short")
    with KnowledgeBase(tmp_path) as base:
        summary = base.ingest(["broken.pdf", "missing.pdf", "good.jsonl"])
        assert (summary.added, [each.source for each in summary.problems]) == (
            1,
            ["broken.pdf", "missing.pdf"],
        )
        assert [(p["source"], p["cause"]) for p in base.status()["problems"]] == [("broken.pdf", "corrupt")]
        Path("broken.pdf").unlink()
        base.ingest("good.jsonl")
        assert base.status()["problems"] == []


def test_extract_needs_no_store_and_does_not_hide_a_bad_file():
    Path("note.txt").write_text(HEAT, encoding="utf-8")
    rows = KnowledgeBase().extract(["note.txt", "missing.txt"])
    assert next(rows)["cause_spans"] == [[0, 2]]
    with pytest.raises(KbError, match=r"missing\.txt"):
        next(rows)
    assert not Path("kb-data").exists()


def test_a_company_is_its_code_whatever_its_name_does(tmp_path):
    write_filings(
        "rows.jsonl",
        filing("new", HEAT, "1301", "2024-05-10", company="新社名"),
        filing("old", YEN, "13010", "2020-05-10", company="旧社名"),
        filing("edinet", SNOW, "E00001", "2021-05-10"),
    )
    Path("EdinetcodeDlInfo.csv").write_bytes(CODE_LIST.encode("cp932"))
    with KnowledgeBase(tmp_path) as base:
        base.ingest("rows.jsonl")
        assert len(base.query("companies")) == 2
        assert base.ingest("EdinetcodeDlInfo.csv").listings == 1
        assert [tuple(c.values()) for c in base.query("companies")] == [
            ("1301", "新社名", "水産・農林業", "E00001")
        ]
        assert len(base.remove("E00001")) == 3


def test_what_was_removed_can_come_back(home, base):
    with KnowledgeBase(home) as changed:
        with pytest.raises(NotFound):
            changed.remove("0002", "nothing")
        assert len(changed.remove("0002", changed.reports()[0]["id"])) == 3
        assert "漢方製剤" not in repr(whole_graph(changed))
        assert changed.ingest(EXAMPLES).added == 3
        assert whole_graph(changed) == whole_graph(base)


IDS = st.sampled_from(["a1", "a2", "b1", "c1"])
TEXTS = st.lists(st.sampled_from([HEAT, YEN, COSTS, SNOW]), min_size=1, max_size=3).map("".join)
STEPS = st.lists(st.dictionaries(IDS, TEXTS, min_size=1) | IDS | st.just("company"), min_size=2, max_size=4)
CODES = {"a": "0101", "b": "0102", "c": "0103"}


@settings(max_examples=3, phases=[Phase.explicit, Phase.generate], suppress_health_check=list(HealthCheck))
@example(steps=[{"a1": HEAT + YEN, "a2": YEN, "b1": COSTS}, {"b1": SNOW, "c1": YEN}, "c1", "company", "b1"])
@given(steps=STEPS)
def test_any_order_of_work_equals_a_fresh_build_of_what_remains(steps, tmp_path_factory, neo4j):
    def save(name, texts):
        return write_filings(
            folder / name,
            *(filing(key, text, CODES[key[0]], f"202{key[1]}-05-10") for key, text in texts.items()),
        )

    folder = tmp_path_factory.mktemp("order")
    remaining = {"b0": HEAT}
    cypher(neo4j, "MATCH (n) DETACH DELETE n")
    with on_neo4j(folder / "worked", neo4j) as worked:
        worked.ingest(save("first.jsonl", remaining), jobs=1)
        for number, step in enumerate(steps):
            if isinstance(step, dict):
                worked.ingest(save(f"{number}.jsonl", step), jobs=1)
                remaining |= step
            elif gone := [key for key in remaining if key == step or (step, key[0]) == ("company", "a")]:
                worked.remove(CODES["a"] if step == "company" else step)
                remaining = {key: text for key, text in remaining.items() if key not in gone}
        with KnowledgeBase(folder / "fresh") as fresh, KnowledgeBase(folder / "worked") as embedded:
            fresh.ingest(save("all.jsonl", remaining), jobs=1)
            graphs = [whole_graph(base, without=["source"]) for base in (worked, embedded, fresh)]
    assert graphs[0] == graphs[1] == graphs[2]
