"""When a predicted pair counts as a labelled one."""

from collections.abc import Sequence
from typing import NamedTuple

from kb.extract.pair import Pair
from kb.text.sentences import Span

LEAST_OVERLAP = 0.8
IGNORED = "、。，．"


class Match(NamedTuple):
    """A predicted and a labelled pair, by their indices."""

    predicted: int
    labelled: int


def counts(character: str) -> bool:
    """Whether the character takes part in an overlap."""
    return character not in IGNORED and not character.isspace()


def match_pairs(
    text: str, predicted: Sequence[Pair], labelled: Sequence[Pair], least: float = LEAST_OVERLAP
) -> list[Match]:
    """Match pairs whose causes and effects both reach a Dice overlap of `least`: one to one, best first."""
    truths = [(_positions(text, pair.cause), _positions(text, pair.effect)) for pair in labelled]
    candidates = []
    for guess, pair in enumerate(predicted):
        cause, effect = _positions(text, pair.cause), _positions(text, pair.effect)
        for truth, (true_cause, true_effect) in enumerate(truths):
            overlaps = _dice(cause, true_cause), _dice(effect, true_effect)
            if min(overlaps) >= least:
                candidates.append((-sum(overlaps), Match(guess, truth)))
    matches: list[Match] = []
    for _, match in sorted(candidates):
        if all(match.predicted != made.predicted and match.labelled != made.labelled for made in matches):
            matches.append(match)
    return matches


def _positions(text: str, spans: Sequence[Span]) -> set[int]:
    return {position for span in spans for position in range(*span) if counts(text[position])}


def _dice(one: set[int], other: set[int]) -> float:
    return 2 * len(one & other) / (len(one) + len(other)) if one and other else 0.0
