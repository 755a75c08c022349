"""The whole method, with GiNZA and scikit-learn."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.errors import KbError
from kb.extract import paper
from kb.extract.evaluate import evaluate
from kb.extract.labels import LabelledPassage, read_labels
from kb.extract.pair import Pair
from kb.extract.paper.weights import FILE_NAME
from kb.text.tokens import tokenise


@pytest.fixture(scope="module")
def extractor():
    return paper.load(None)


def quoted(extractor, text):
    return [
        (
            *(text[start:end] for start, end in (*pair.cause, *pair.effect)),
            pair.pattern,
            pair.impact,
            pair.kind,
        )
        for pair in extractor.extract(tokenise(text))
    ]


def test_shipped_model_finds_causes_but_no_purpose(extractor):
    text = (
        "　かき氷の売上高は、猛暑により増加しました。この結果、増益となりました。\n"
        "生産能力を高めるため、新工場の建設を進めてまいります。"
        "ｶﾞｽの価格が高騰した場合、業績が悪化する可能性があります。"
    )
    assert quoted(extractor, text) == [
        ("猛暑", "かき氷の売上高は", "増加しました", "B", "positive", "fact"),
        ("かき氷の売上高は、猛暑により増加しました", "増益となりました", "E", "positive", "fact"),
        ("ｶﾞｽの価格が高騰した", "業績が悪化する可能性があります", "A", "negative", "risk"),
    ]


PIECES = [
    "猛暑",
    "により",
    "この結果、",
    "売上は",
    "増加しました",
    "。",
    " ",
    "　　",
    "\n",
    "\0",
    "ﾊﾞ",
    "㍿",
    "😀",
    "(",
]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_gives_spans_inside_it(extractor, text):
    for pair in extractor.extract(tokenise(text)):
        assert all(0 <= start < end <= len(text) for start, end in (*pair.cause, pair.clue, *pair.effect))
        assert all(text[start:end] == text[start:end].strip() for start, end in (*pair.cause, *pair.effect))
        assert 0 < pair.confidence < 1


def test_a_flattened_table_is_passed_over(extractor):
    assert quoted(extractor, "猛暑により" + "ﷺ" * 3_000) == []


def test_accuracy_on_real_labels(extractor, corpus):
    passages = read_labels(corpus / "labels/dev.jsonl")[::5]
    assert evaluate(extractor, passages).overall()["pair_f1"] > 0.62


def own_labels():
    """Labels by which ため is causal and により is not, against the shipped model."""
    pair = Pair(((0, 2),), (2, 5), ((6, 12),), "A", "neutral", "outlook")
    for index, cause in enumerate(["猛暑", "長雨", "円安", "寒波", "台風", "豊作"] * 2):
        yield LabelledPassage(f"a{index}", "", "", "", f"{cause}のため、売上が増えた。", [pair])
        yield LabelledPassage(f"b{index}", "", "", "", f"{cause}により、売上が増えた。", [])


def test_training_follows_the_labels_and_repeats_exactly(tmp_path):
    for name in ("one", "two"):
        paper.train(list(own_labels()), tmp_path / name)
    assert (tmp_path / "one" / FILE_NAME).read_bytes() == (tmp_path / "two" / FILE_NAME).read_bytes()
    text = "暖冬のため、売上が増えた。冷夏により、売上が増えた。"
    assert quoted(paper.load(tmp_path / "one"), text) == [("暖冬", "売上が増えた", "A", "neutral", "outlook")]


def test_labels_of_one_class_are_refused(tmp_path):
    with pytest.raises(KbError, match="add passages"):
        paper.train([next(own_labels())], tmp_path)


def test_a_missing_or_damaged_model_is_named(tmp_path):
    with pytest.raises(KbError, match="holds no model"):
        paper.load(tmp_path)
    (tmp_path / FILE_NAME).write_bytes((paper.MODEL_DIR / FILE_NAME).read_bytes()[:99])
    with pytest.raises(KbError, match="damaged"):
        paper.load(tmp_path)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "ja_ginza", None)
    with pytest.raises(KbError, match=r"\[paper\]"):
        paper.load(None)


def test_importing_the_package_loads_no_heavy_library():
    code = "import sys, kb.extract.paper; sys.exit(bool({'spacy', 'sklearn'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
