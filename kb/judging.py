"""Blind judging of answers: pool them, have each marked good or not, then score the rankings."""

import json
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean
from typing import get_args

from kb.choices import Ranking
from kb.errors import KbError
from kb.knowledge_base import KnowledgeBase
from kb.rows import Row
from kb.text.encoding import decode

_DEPTH, _CHAIN_DEPTH = 20, 10

Judgements = dict[str, dict[str, bool]]
"""By keyword, then by answer: a statement's id, a chain's events joined by →, or an idea's events ⇒ id."""


def pool(base: KnowledgeBase, keywords: Sequence[str]) -> list[Row]:
    """Each distinct answer once, in an order that hides which ranking gave it, with `good` left null."""
    rows = []
    for keyword in keywords:
        answers = {row["answer"]: row for _, ranked in _rankings(base, keyword) for row in ranked}
        for answer in random.Random(keyword).sample(sorted(answers), len(answers)):
            rows.append({"keyword": keyword, **answers[answer], "good": None})
    return rows


def score(base: KnowledgeBase, judgements: Judgements) -> list[Row]:
    """Precision and average precision by ranking and keyword. What is unjudged or missing counts as bad."""
    by_ranking: defaultdict[str, list[Row]] = defaultdict(list)
    for keyword, judged in judgements.items():
        for ranking, ranked in _rankings(base, keyword):
            relevant = [good for answer, good in judged.items() if ranking in _rankings_of(answer)]
            if not relevant:
                continue
            hits = [rank for rank, row in enumerate(ranked, 1) if judged.get(row["answer"])]
            depth = _CHAIN_DEPTH if ranking == "chains" else _DEPTH
            figures = {
                "precision": len(hits) / depth,
                "map": sum(found / rank for found, rank in enumerate(hits, 1)) / max(sum(relevant), 1),
                "answers": len(ranked),
                "unjudged": sum(row["answer"] not in judged for row in ranked),
            }
            by_ranking[ranking].append({"ranking": ranking, "keyword": keyword, "at": depth} | figures)
    return [row for rows in by_ranking.values() for row in (*rows, _average(rows))]


def holds_judgements(file: Path) -> bool:
    """Whether a file is of judged answers rather than of labelled passages."""
    first = next(_lines(file), (0, ""))[1]
    return '"good"' in first and '"keyword"' in first


def read_judgements(file: Path) -> Judgements:
    """The output of `pool`, with `good` filled in. Only that, `keyword` and `answer` are read."""
    judgements: defaultdict[str, dict[str, bool]] = defaultdict(dict)
    for number, line in _lines(file):
        try:
            row = json.loads(line)
            keyword, answer, good = str(row["keyword"]), str(row["answer"]), row["good"]
            if good is not None:
                judgements[keyword][answer] = {True: True, False: False}[good]
        except (ValueError, KeyError, TypeError):
            raise KbError(
                f"{file}, line {number}: expected keyword, answer, and good as true or false."
            ) from None
    if not judgements:
        raise KbError(f"{file}: no answer is judged yet; set `good` to true or false.")
    return judgements


def _lines(file: Path) -> Iterator[tuple[int, str]]:
    try:
        text = decode(file.read_bytes())
    except (OSError, ValueError) as error:
        raise KbError(f"{file}: {getattr(error, 'strerror', error)}") from None
    return ((number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip())


def _rankings(base: KnowledgeBase, keyword: str) -> Iterator[tuple[str, list[Row]]]:
    shown = ("company", "cause", "effect", "sentence")
    for ranking in get_args(Ranking):
        rows = base.rare(keyword, ranking=ranking, limit=_DEPTH)
        yield ranking, [{"answer": row["id"]} | {key: row[key] for key in shown} for row in rows]
    chains = [row for row in base.chain(keyword, limit=_CHAIN_DEPTH) if len(row["evidence"]) > 1]
    yield (
        "chains",
        [
            {"answer": " → ".join(row["events"]), "sentences": [link["sentence"] for link in row["evidence"]]}
            for row in chains
        ],
    )
    yield (
        "ideas",
        [
            {"answer": f"{' → '.join(row['events'])} ⇒ {row['id']}"}
            | {key: row[key] for key in (*shown, "impact")}
            for row in base.ideas(keyword, limit=_DEPTH)
        ],
    )


def _rankings_of(answer: str) -> tuple[str, ...]:
    """The rankings that give answers of this form."""
    return ("ideas",) if "⇒" in answer else ("chains",) if "→" in answer else get_args(Ranking)


def _average(rows: list[Row]) -> Row:
    means = {key: mean(row[key] for row in rows) for key in ("precision", "map")}
    sums = {key: sum(row[key] for row in rows) for key in ("answers", "unjudged")}
    return rows[0] | {"keyword": "all"} | means | sums
