"""Fitting the model to labelled passages, with the same result on every run."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any
from zlib import crc32

from sklearn.cluster import KMeans
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC
from threadpoolctl import threadpool_limits

from kb.errors import KbError
from kb.extract.labels import LabelledPassage
from kb.extract.metric import match_pairs
from kb.extract.paper.candidates import Candidate, CandidateFinder
from kb.extract.paper.features import Features, confidence_features, pair_features
from kb.extract.paper.parser import Parser
from kb.extract.paper.weights import Linear, Model
from kb.text.tokens import tokenise

CONCEPTS = 50
C = 0.3
RAREST_FEATURE = 3
FOLDS = 5
SEED = 0
DIGITS = 3


@dataclass(frozen=True, slots=True)
class Example:
    """A candidate, compared with the labels."""

    candidate: Candidate
    fold: int
    causal: bool  # a labelled pair has this clue
    right: bool  # and these spans


def fit(passages: Sequence[LabelledPassage], parser: Parser) -> Model:
    with threadpool_limits(1):  # sums in another order would give other weights
        centres = _concept_centres(parser)
        examples = list(make_examples(passages, CandidateFinder(parser, centres)))
        if len({example.causal for example in examples}) < 2:
            raise KbError("the labels must hold clues that are causal and clues that are not; add passages")
        labelled = [(tokenise(passage.text), passage.pairs) for passage in passages]
        pairs = [pair for _, pairs in labelled for pair in pairs]
        words = [pair_features(text, p.cause, p.clue, p.effect) for text, pairs in labelled for p in pairs]
        return Model(
            concepts=centres,
            causal=fit_svm(examples),
            confidence=_fit_confidence(examples),
            impact=_fit_classes(words, [pair.impact for pair in pairs]),
            kind=_fit_classes(words, [pair.kind for pair in pairs]),
        )


def make_examples(passages: Sequence[LabelledPassage], finder: CandidateFinder) -> Iterator[Example]:
    for passage in passages:
        # A company repeats its own wording, so all its passages fall in one fold.
        fold = crc32((passage.code or passage.id).encode(errors="replace")) % FOLDS
        for found in finder.find(tokenise(passage.text)):
            clue, spans = found.clue, found.spans
            truths = [pair for pair in passage.pairs if pair.clue[0] < clue.end and clue.start < pair.clue[1]]
            guesses = [replace(pair, cause=(spans.cause,), effect=spans.effect) for pair in truths]
            yield Example(found, fold, bool(truths), bool(match_pairs(passage.text, guesses, truths)))


def fit_svm(examples: Sequence[Example], without: Collection[str] = ()) -> Linear:
    """Is a clue causal? `without` names families of features that the SVM is not to see."""
    hidden = tuple(f"{family}:" for family in without)
    rows = [
        {name: value for name, value in example.candidate.features.items() if not name.startswith(hidden)}
        for example in examples
    ]
    return _fit_linear(_svm(), rows, [example.causal for example in examples])


def held_out_margins(examples: Sequence[Example], without: Collection[str] = ()) -> list[float]:
    """Each example's margin under an SVM that saw nothing of its company."""
    svms = [fit_svm([other for other in examples if other.fold != fold], without) for fold in range(FOLDS)]
    return [svms[example.fold].score(example.candidate.features) for example in examples]


def _fit_confidence(examples: Sequence[Example]) -> Linear:
    kept = [pair for pair in zip(examples, held_out_margins(examples), strict=True) if pair[1] > 0]
    rows = [confidence_features(margin, e.candidate.clue, e.candidate.spans) for e, margin in kept]
    return _fit_linear(
        LogisticRegression(C=0.3, max_iter=1_000), rows, [example.right for example, _ in kept]
    )


def _fit_classes(rows: Sequence[Features], labels: Sequence[str]) -> dict[str, Linear]:
    return {
        name: _fit_linear(_svm(), rows, [label == name for label in labels]) for name in sorted(set(labels))
    }


def _svm() -> Any:
    return LinearSVC(C=C, dual=True, max_iter=10_000, random_state=SEED)


def _fit_linear(estimator: Any, rows: Sequence[Features], targets: Sequence[bool]) -> Linear:
    counts = Counter(name for row in rows for name in row)
    common = [{name: value for name, value in row.items() if counts[name] >= RAREST_FEATURE} for row in rows]
    if len(set(targets)) < 2 or not any(common):  # too few labels to learn more than the majority
        return Linear(1.0 if 2 * sum(targets) > len(targets) else -1.0, {})
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform(common)
    # LinearSVC refuses the 64-bit indices that DictVectorizer makes.
    matrix.indices, matrix.indptr = matrix.indices.astype("int32"), matrix.indptr.astype("int32")
    estimator.fit(matrix, targets)
    weights = zip(vectorizer.feature_names_, estimator.coef_[0].round(DIGITS).tolist(), strict=True)
    return Linear(round(float(estimator.intercept_[0]), DIGITS), {name: w for name, w in weights if w})


def _concept_centres(parser: Parser) -> list[list[float]]:
    clusters = KMeans(CONCEPTS, n_init=1, max_iter=30, random_state=SEED).fit(parser.word_vectors())
    return [[round(value, DIGITS) for value in centre] for centre in clusters.cluster_centers_.tolist()]
