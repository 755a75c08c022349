import csv

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from kb import KnowledgeBase
from kb.judging import read_judgements
from kb.score.learned.features import features_of
from kb.score.learned.surprise import SURPRISE
from kb.score.learned.vectors import WordVectors
from scripts.ranking import train_scores
from tests.support import ROOT, filing, whole_graph, write_filings

SENTENCES = {
    "guessable": "寒波により、暖房器具の販売が増加しました。",
    "unexpected": "寒波により、水道管の補修部材の販売が増加しました。",
    "in passing": "新規出店、広告の強化、寒波対策の研修及び営業時間の延長により、会員数が増加しました。",
    "total": "寒波により、営業利益は120百万円（前期比5.0％増）となりました。",
    **{f"hurt{n}": "人件費の上昇により、営業利益は減少しました。" for n in range(4)},
    "cost": "電気料金の上昇により、売上原価は増加しました。",
    "custom": "電気料金の上昇により、省エネ機器の受注が好調に推移しました。",
    "remark": "電気料金の上昇により、景気の先行きは不透明な状況が続いております。",
    "in spite": "人件費の上昇を増収効果で吸収したことにより、営業利益は増加しました。",
}


@pytest.fixture(scope="module")
def market(tmp_path_factory):
    folder = tmp_path_factory.mktemp("learned")
    filings = [filing(name, text, f"01{n:02}") for n, (name, text) in enumerate(SENTENCES.items())]
    with KnowledgeBase(folder) as base:
        base.ingest(write_filings(folder / "market.jsonl", *filings))
        yield base


def test_what_is_far_from_the_keyword_in_meaning_comes_first_though_each_is_said_once(market):
    rarities = {row["report"]: row["rarity"] for row in market.rare("寒波")}
    assert rarities["unexpected"] > rarities["guessable"]
    assert rarities["unexpected"] > 2 * rarities.get("in passing", 0)
    assert "total" not in rarities


def test_a_cost_that_was_overcome_is_no_strong_cause_of_profit(market):
    links = (
        "MATCH (:Event {name: '人件費↑'})-[l:LEADS_TO]->(e:Event) RETURN e.name AS name, l.weight AS weight"
    )
    weights = {row["name"]: row["weight"] for row in market.query(links)}
    assert weights["営業利益↓"] > 2 * weights.get("営業利益↑", 0)


def test_neither_a_rise_in_costs_nor_a_remark_on_the_economy_is_a_gain(market):
    sides = {row["report"]: row["impact"] for row in market.ideas("電気料金の上昇")}
    assert [report for report, side in sides.items() if side == "positive"] == ["custom"]
    assert "remark" not in sides


def test_scores_are_the_same_in_slices(home, monkeypatch):
    with KnowledgeBase(home) as base:
        at_once = whole_graph(base)
        monkeypatch.setattr("kb.score.learned.model._EXAMPLES_A_SLICE", 40)
        base.publish(rebuild=True)
        assert whole_graph(base) == at_once


def test_related_words_are_near_and_unknown_ones_nowhere():
    texts = pa.chunked_array([["暖冬", "防寒衣料", "会計ソフト", "ゑゐゑ"]])
    (winter, coats, software, unknown), _ = WordVectors.shipped().of_texts(texts)
    assert winter @ coats > winter @ software + 0.2
    assert not unknown.any()


def rows_of(texts):
    feature = features_of(pa.table({"text": pa.array(texts, pa.string())}))["text"]
    return feature.values[feature.rows].toarray()


@given(st.lists(st.text(max_size=8), min_size=1, max_size=5))
def test_a_texts_features_do_not_depend_on_its_neighbours(texts):
    assert np.array_equal(rows_of(texts), np.vstack([rows_of([text]) for text in texts]))


def test_figures_look_alike_but_the_order_of_characters_counts():
    twelve, five, reversed_ = rows_of(["12億円", "５億円", "円億5"])
    assert np.array_equal(twelve, five)
    assert not np.array_equal(five, reversed_)


def test_fitted_weights_apply_to_unscaled_features():
    random = np.random.default_rng(0)
    grades = random.integers(0, 2, 400)
    telling, noise = 500 + 50 * grades + random.normal(0, 10, 400), random.normal(0, 1, (400, 3))
    features = {"telling": sparse.csr_array(telling[:, None]), "noise": sparse.csr_array(noise)}
    examples = train_scores.Graded(features, grades, np.arange(400) % 5, np.arange(400))
    chances = train_scores.held_out(train_scores.Task(SURPRISE, "", (), range(1)), examples)
    assert np.mean((chances[:, 0] > 0.5) == grades) > 0.95


@pytest.mark.parametrize(
    ("labels", "column"), [(task.labels, task.keys[0]) for task in train_scores.TASKS[1:]]
)
def test_no_keyword_that_is_judged_was_trained_on(labels, column):
    judged = {keyword for file in ROOT.glob("labels/judged*.jsonl") for keyword in read_judgements(file)}
    with (ROOT / "labels" / labels).open(encoding="utf-8", newline="") as file:
        trained = {row[column] for row in csv.DictReader(file, delimiter="\t")}
    assert len(judged) >= 9
    assert not [name for name in trained for keyword in judged if keyword in name]
