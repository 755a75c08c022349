"""An extractor's accuracy and speed on labelled passages."""

import time
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from kb.extract.labels import LabelledPassage
from kb.extract.metric import Match, match_pairs
from kb.extract.pair import PATTERNS, Extractor, Pair
from kb.text.sentences import Span
from kb.text.tokens import tokenise

Row = dict[str, Any]
_CONFIDENCE_BANDS = ((0.0, 0.5), (0.5, 0.7), (0.7, 0.85), (0.85, 0.95), (0.95, 1.0))
_COLUMNS = (
    *("group", "labelled", "predicted", "pair_f1", "precision", "recall", "exact_f1", "sentence_f1"),
    *("two_sentence_f1", "impact_accuracy", "kind_accuracy", "confidence", "sentences_per_second"),
)


@dataclass(frozen=True, slots=True)
class Outcome:
    """What an extractor made of one passage."""

    passage: LabelledPassage
    predicted: list[Pair]
    sentence_starts: list[int]
    matches: list[Match]
    exact_matches: list[Match]

    def clue_sentences(self, pairs: list[Pair], *, across: bool) -> set[int]:
        """The sentences that hold a clue; with `across`, only of the pairs that span two sentences."""
        return {
            self._sentence(pair.clue[0])
            for pair in pairs
            if not across or self._sentence(pair.cause[-1][1] - 1) != self._sentence(pair.effect[-1][1] - 1)
        }

    def _sentence(self, position: int) -> int:
        return bisect_right(self.sentence_starts, position)


@dataclass(frozen=True, slots=True)
class Evaluation:
    """The outcomes on a set of passages, and the CPU time that tokenising and extracting took."""

    outcomes: list[Outcome]
    seconds: float

    def overall(self) -> Row:
        """The figures over all passages."""
        sentences = sum(len(outcome.sentence_starts) for outcome in self.outcomes)
        speed = round(sentences / self.seconds) if self.seconds else None
        return _row("all", self.outcomes) | {"sentences_per_second": speed}

    def rows(self) -> list[Row]:
        """Rows of the same columns: overall, by pattern, by section and by confidence. None is no figure."""
        rows = [self.overall(), *map(self._pattern_row, PATTERNS)]
        for section in sorted({outcome.passage.section for outcome in self.outcomes} - {""}):
            outcomes = [outcome for outcome in self.outcomes if outcome.passage.section == section]
            rows.append(_row(f"section {section}", outcomes))
        rows.extend(self._confidence_rows())
        return [row for row in rows if row["labelled"] or row["predicted"]]

    def errors(self) -> list[Row]:
        """The missed and the spurious pairs, in the order of their clues."""
        rows = []
        for outcome in self.outcomes:
            found = {match.labelled for match in outcome.matches}
            right = {match.predicted for match in outcome.matches}
            wrong = [("missed", pair) for i, pair in enumerate(outcome.passage.pairs) if i not in found]
            wrong += [("spurious", pair) for i, pair in enumerate(outcome.predicted) if i not in right]
            wrong.sort(key=lambda error: error[1].clue)
            rows += [_error_row(outcome.passage, error, pair) for error, pair in wrong]
        return rows

    def _pattern_row(self, pattern: str) -> Row:
        return _row(f"pattern {pattern}", self.outcomes, lambda pair: pair.pattern == pattern)

    def _confidence_rows(self) -> Iterator[Row]:
        """Calibration: in each band, the precision should be near the mean confidence."""
        guesses = [
            (pair.confidence, any(match.predicted == index for match in outcome.matches))
            for outcome in self.outcomes
            for index, pair in enumerate(outcome.predicted)
        ]
        for low, high in _CONFIDENCE_BANDS:
            band = [guess for guess in guesses if low < guess[0] <= high]
            yield dict.fromkeys(_COLUMNS) | {
                "group": f"confidence {low:.2f}-{high:.2f}",
                "predicted": len(band),
                "precision": _mean([right for _, right in band]),
                "confidence": _mean([confidence for confidence, _ in band]),
            }


def evaluate(extractor: Extractor, passages: Sequence[LabelledPassage]) -> Evaluation:
    """Run the extractor on each passage and compare its pairs with the labels."""
    outcomes, seconds = [], 0.0
    for passage in passages:
        started = time.process_time()
        tokenised = tokenise(passage.text)
        predicted = extractor.extract(tokenised)
        seconds += time.process_time() - started
        starts = [sentence.start for sentence in tokenised.sentences]
        matches = match_pairs(passage.text, predicted, passage.pairs)
        exact = match_pairs(passage.text, predicted, passage.pairs, least=1.0)
        outcomes.append(Outcome(passage, predicted, starts, matches, exact))
    return Evaluation(outcomes, seconds)


def _row(group: str, outcomes: list[Outcome], wanted: Callable[[Pair], bool] = lambda pair: True) -> Row:
    predicted = [pair for outcome in outcomes for pair in outcome.predicted if wanted(pair)]
    labelled = [pair for outcome in outcomes for pair in outcome.passage.pairs if wanted(pair)]
    matched = [pair for outcome in outcomes for pair in _matched(outcome, outcome.matches)]
    exact = [pair for outcome in outcomes for pair in _matched(outcome, outcome.exact_matches)]
    found = [(guess, truth) for guess, truth in matched if wanted(truth)]
    precision = _share(sum(wanted(guess) for guess, _ in matched), len(predicted))
    recall = _share(len(found), len(labelled))
    return dict.fromkeys(_COLUMNS) | {
        "group": group,
        "labelled": len(labelled),
        "predicted": len(predicted),
        "pair_f1": _f1(precision, recall),
        "precision": _rounded(precision),
        "recall": _rounded(recall),
        "exact_f1": _f1(
            _share(sum(wanted(guess) for guess, _ in exact), len(predicted)),
            _share(sum(wanted(truth) for _, truth in exact), len(labelled)),
        ),
        "sentence_f1": _sentence_f1(outcomes, wanted, across=False),
        "two_sentence_f1": _sentence_f1(outcomes, wanted, across=True),
        "impact_accuracy": _mean([guess.impact == truth.impact for guess, truth in found]),
        "kind_accuracy": _mean([guess.kind == truth.kind for guess, truth in found]),
        "confidence": _mean([pair.confidence for pair in predicted]),
    }


def _matched(outcome: Outcome, matches: list[Match]) -> list[tuple[Pair, Pair]]:
    return [(outcome.predicted[guess], outcome.passage.pairs[truth]) for guess, truth in matches]


def _sentence_f1(outcomes: list[Outcome], wanted: Callable[[Pair], bool], *, across: bool) -> float | None:
    both = predicted = labelled = 0
    for outcome in outcomes:
        guesses = outcome.clue_sentences(list(filter(wanted, outcome.predicted)), across=across)
        truths = outcome.clue_sentences(list(filter(wanted, outcome.passage.pairs)), across=across)
        both += len(guesses & truths)
        predicted += len(guesses)
        labelled += len(truths)
    return _rounded(_share(2 * both, predicted + labelled))


def _f1(precision: float | None, recall: float | None) -> float | None:
    if precision is None and recall is None:
        return None
    return _rounded(2 * precision * recall / (precision + recall)) if precision and recall else 0.0


def _share(part: float, whole: int) -> float | None:
    return part / whole if whole else None


def _mean(values: Sequence[float]) -> float | None:
    return _rounded(fmean(values)) if values else None


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 3)


def _error_row(passage: LabelledPassage, error: str, pair: Pair) -> Row:
    def quote(*spans: Span) -> str:
        return " … ".join(passage.text[start:end] for start, end in spans)

    return {
        "passage": passage.id,
        "error": error,
        "cause": quote(*pair.cause),
        "clue": quote(pair.clue),
        "effect": quote(*pair.effect),
        "pattern": pair.pattern,
        "confidence": pair.confidence if error == "spurious" else None,
    }
