import json
import subprocess
import sys
from itertools import product
from pathlib import Path

import pytest

from kb.errors import KbError, UsageError
from kb.extract import load_extractor, model_id, train
from kb.extract.evaluate import evaluate
from kb.extract.labels import read_labels
from kb.extract.learned import folder
from kb.extract.learned.training import calibration, gate, recipe

CAUSES = ["猛暑", "円安", "値上げ", "新店の開業", "需要の回復", "客数の増加"]
EFFECTS = ["増収となりました", "利益が増えました", "受注が伸びました"]


def row(cause, effect):
    """A user's own convention: 「のおかげで」 is the only clue, and its pairs are outlooks."""
    end = len(cause) + len("のおかげで")
    pair = {"cause": [[0, len(cause)]], "clue": [len(cause), end], "effect": [[end, end + len(effect)]]}
    text = f"{cause}のおかげで{effect}。\n{cause}により{effect}。"
    return {"text": text, "pairs": [pair | {"pattern": "A", "impact": "neutral", "kind": "outlook"}]}


def write(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.fixture
def labels(tmp_path):
    blank = {"text": " ", "pairs": []}
    return write(tmp_path / "labels.jsonl", [blank, *(row(*texts) for texts in product(CAUSES, EFFECTS))])


def shorten(monkeypatch, steps):
    monkeypatch.setattr(recipe, "LEAST_STEPS", steps)
    monkeypatch.setattr(gate, "LEAST_STEPS", steps)


def test_a_few_labels_teach_a_users_own_convention(labels, tmp_path, monkeypatch):
    shorten(monkeypatch, 50)
    train([labels], tmp_path / "model")
    unseen = read_labels(write(tmp_path / "unseen.jsonl", [row("好天", "売上が増えました")]))
    figures = evaluate(load_extractor("learned", tmp_path / "model"), unseen).overall()
    assert (figures["exact_f1"], figures["kind_accuracy"]) == (1, 1)
    assert {path.name for path in (tmp_path / "model").iterdir()} == set(folder.FILES)


def test_training_with_a_corpus_leaves_out_unseen_companies_and_repeats_exactly(
    labels, tmp_path, monkeypatch
):
    shorten(monkeypatch, 2)
    monkeypatch.setattr(recipe, "PASSES", 1)
    monkeypatch.setattr(recipe, "LEAST_FOR_LANGUAGE", 1)
    texts = {
        "1301": "".join(row(*texts)["text"] for texts in product(CAUSES, EFFECTS)),
        "1332": "鮪です。" * 20,
    }
    filing = {"company": "見本", "filed": "2024-06-20", "kind": "annual"}
    filings = [
        filing | {"id": code, "code": code, "sections": {"results": text}} for code, text in texts.items()
    ]
    corpus = write(tmp_path / "filings.jsonl", filings)
    unseen = write(tmp_path / "dev.jsonl", [{"code": "1332", "text": "鮪です。", "pairs": []}])
    for name in ("one", "other"):
        train([labels], tmp_path / name, corpus=[corpus], unseen=[unseen])
    assert model_id("learned", tmp_path / "one") == model_id("learned", tmp_path / "other")
    vocabulary = (tmp_path / "one" / folder.VOCABULARY).read_text(encoding="utf-8")
    assert "猛暑" in vocabulary
    assert "鮪" not in vocabulary


def test_calibration_lowers_the_confidence_of_an_extractor_that_is_always_wrong(labels):
    passages = [passage for passage in read_labels(labels) for _ in range(3)]
    for passage in passages:
        passage.pairs.clear()
    slope, _, constant = calibration.calibrate(load_extractor(), passages)
    assert slope < calibration.USUAL[0]
    assert constant < calibration.USUAL[2]


def test_training_refuses_what_it_cannot_do(labels, tmp_path):
    with pytest.raises(KbError, match="no passage has a pair"):
        train([write(tmp_path / "none.jsonl", [{"text": "増収でした。", "pairs": []}])], tmp_path / "model")
    with pytest.raises(KbError, match="cannot write the model"):
        train([labels], labels)
    with pytest.raises(UsageError, match="only in a corpus"):
        train([labels], tmp_path / "model", unseen=[labels])


def test_the_projects_own_labels_restore_and_share_no_company_with_dev(corpus, tmp_path):
    script = Path(__file__).parents[3] / "labels/restore.py"
    restored = tmp_path / "sentences.jsonl"
    restored.write_bytes(subprocess.check_output([sys.executable, script, corpus / "corpus"]))
    sentences, dev = read_labels(restored), read_labels(corpus / "labels/dev.jsonl")
    assert not {label.code for label in sentences} & {label.code for label in dev}
    clues = [label.text[slice(*pair.clue)] for label in sentences for pair in label.pairs]
    assert max(set(clues), key=clues.count) in ("による", "により")
