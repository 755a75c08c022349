import json
from pathlib import Path

import pytest

from kb import judging
from tests.support import jsonl, kb


def test_the_pool_hides_the_rankings_and_holds_each_answer_once(base):
    rows = judging.pool(base, ["猛暑"])
    answers = [row["answer"] for row in rows]
    assert len(set(answers)) == len(answers) > 20
    assert {row["id"] for row in base.rare("猛暑", ranking="paper")} < set(answers)
    assert not any("rarity" in row or "ranking" in row for row in rows)


def test_precision_and_average_precision(base, examples):
    first, second, third = (row["id"] for row in base.rare("猛暑", limit=3))
    judged = {first: True, second: False, third: True, "elsewhere": True}
    lines = [json.dumps({"keyword": "猛暑", "answer": key, "good": good}) for key, good in judged.items()]
    Path("judged.jsonl").write_text("\n".join(lines))
    ours = jsonl("evaluate", "judged.jsonl", "--home", examples)[0]
    assert (ours["ranking"], ours["precision"], ours["unjudged"]) == ("surprise", 2 / 20, ours["answers"] - 3)
    assert ours["map"] == pytest.approx((1 / 1 + 2 / 3) / 3)


def test_ideas_are_judged_apart_from_the_same_statement_as_a_rare_answer(base):
    idea = base.ideas("猛暑")[0]
    [pooled] = [row for row in judging.pool(base, ["猛暑"]) if row["answer"].endswith(f"⇒ {idea['id']}")]
    assert (pooled["company"], pooled["impact"]) == (idea["company"], idea["impact"])
    rows = judging.score(base, {"猛暑": {pooled["answer"]: True}})
    assert {(row["ranking"], row["precision"], row["map"]) for row in rows} == {("ideas", 1 / 20, 1)}


def test_a_bad_judgement_names_its_line(examples):
    Path("judged.jsonl").write_text('\n{"keyword": "猛暑", "answer": "x", "good": "maybe"}', encoding="utf-8")
    assert "judged.jsonl, line 2" in kb("evaluate", "judged.jsonl", "--home", examples).stderr
