"""Fit the models of kb/score/learned to the grades in labels/, on a knowledge base of the corpus."""

import argparse
import csv
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from kb.home import Home
from kb.score import counted
from kb.score.learned.concreteness import CONCRETENESS
from kb.score.learned.model import Model
from kb.score.learned.soundness import SOUNDNESS
from kb.score.learned.stake import STAKE
from kb.score.learned.surprise import SURPRISE
from kb.store.database import Connection, writing

Array = NDArray[np.float64]
LABELS = Path(__file__).parents[2] / "labels"
_FOLDS = 5
_NUMBER_SCALE, _VECTOR_SCALE = 0.1, 0.4  # beside a text's 1; a smaller feature is held back more


@dataclass(frozen=True)
class Task:
    """Test n passes the grades above n, among those that are n or more."""

    model: Model
    labels: str
    keys: tuple[str, ...]
    tests: range


TASKS = (
    Task(CONCRETENESS, "answers.tsv", ("id",), range(1, 2)),
    Task(SURPRISE, "answers.tsv", ("keyword", "id"), range(4)),
    Task(SOUNDNESS, "links.tsv", ("cause", "effect", "id"), range(2)),
    Task(STAKE, "stakes.tsv", ("cause", "id"), range(2)),
)


@dataclass
class Graded:
    features: dict[str, sparse.csr_array]
    grades: Array
    folds: Array  # by the first key
    statements: NDArray[np.intp]  # a number for each


def graded(task: Task, scores: Connection) -> Graded:
    with (LABELS / task.labels).open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if int(row["grade"]) >= task.tests.start]
    grades = {tuple(row[key] for key in task.keys): int(row["grade"]) for row in rows}
    found, parts = [], []
    for table, features in task.model.examples(scores):
        keys = list(zip(*(table[name].to_pylist() for name in task.keys), strict=True))
        chosen = [row for row, key in enumerate(keys) if key in grades]
        found += [keys[row] for row in chosen]
        parts.append({name: sparse.csr_array(f.values[f.rows][chosen]) for name, f in features.items()})
    print(f"{task.model.name}: {len(found):,} of {len(grades):,} graded examples are candidates")
    return Graded(
        {name: sparse.vstack([part[name] for part in parts]) for name in parts[0]},
        np.array([grades[key] for key in found]),
        np.array([zlib.crc32(key[0].encode()) % _FOLDS for key in found]),
        np.unique([key[-1] for key in found], return_inverse=True)[1],
    )


def fit(task: Task, examples: Graded, chosen: NDArray[np.bool_]) -> dict[str, Array]:
    """Weights for the features as they come: the scaling that fitting needs is folded into them."""
    scaled, means, scales = [], [], []
    for values in examples.features.values():
        mean, scale = np.zeros(values.shape[1]), 1.0 if values.shape[1] > 1000 else _VECTOR_SCALE
        if values.shape[1] == 1:
            values = values.toarray()
            mean, scale = values.mean(axis=0), _NUMBER_SCALE / (values.std() + 1e-6)
            values = sparse.csr_array(values - mean)
        scaled.append(values * scale)
        means.append(mean)
        scales.append(np.full(values.shape[1], scale))
    matrix, grades = sparse.csr_matrix(sparse.hstack(scaled)), examples.grades
    regressions = [
        LogisticRegression(C=1.5, solver="liblinear", dual=True, tol=0.01, random_state=0).fit(
            matrix[rows], grades[rows] > test
        )
        for test in task.tests
        for rows in [chosen & (grades >= test)]
    ]
    weights = np.concatenate([each.coef_ for each in regressions]).T * np.concatenate(scales)[:, None]
    bias = np.concatenate([each.intercept_ for each in regressions]) - np.concatenate(means) @ weights
    parts = np.split(weights, np.cumsum(list(map(len, means)))[:-1])
    return dict(zip(examples.features, parts, strict=True)) | {"bias": bias}


def held_out(task: Task, examples: Graded) -> Array:
    """Each example's chance at each test, from a model that has seen neither its fold nor its statement."""
    odds = np.zeros((len(examples.grades), len(task.tests)))
    for fold in range(_FOLDS):
        rows = examples.folds == fold
        weights = fit(task, examples, ~np.isin(examples.statements, examples.statements[rows]))
        odds[rows] = weights["bias"] + sum(x[rows] @ weights[name] for name, x in examples.features.items())
    return np.asarray(expit(odds))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path)
    with writing(Home(parser.parse_args().home)) as store, counted(store) as scores:
        for task in TASKS:
            examples = graded(task, scores)
            passed = np.cumprod(held_out(task, examples), axis=1).T
            for test, chances in zip(task.tests, passed, strict=True):
                area = roc_auc_score(examples.grades > test, chances)
                print(f"{task.model.name}: cross-validated ROC area for a grade over {test}: {area:.3f}")
            weights = fit(task, examples, examples.grades >= 0)
            small = {name: each.astype("f2" if len(each) > 1000 else "f4") for name, each in weights.items()}
            np.savez_compressed(task.model.weights_file, allow_pickle=False, **small)
            task.model.apply(scores)  # the next model may build on it


if __name__ == "__main__":
    main()
