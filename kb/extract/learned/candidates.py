"""Each clue is read alone; here the readings are made to agree."""

from typing import NamedTuple

from kb.extract.pair import Pair


class Candidate(NamedTuple):
    """A clue's best reading, with the evidence that its confidence comes from."""

    pair: Pair
    clue_chance: float
    evidence: list[float]


def reconcile(candidates: list[Candidate]) -> list[Candidate]:
    """In the order of their clues, and only the surer of any two that cannot both be right."""
    candidates = sorted(candidates, key=lambda candidate: candidate.pair.clue)
    pairs = [candidate.pair for candidate in candidates]
    beaten = set()
    for first, earlier in enumerate(pairs):
        reach = max(earlier.cause[-1][1], earlier.clue[1], earlier.effect[-1][1])
        for second in range(first + 1, len(pairs)):
            if _clash(earlier, pairs[second]):
                beaten.add(first if earlier.confidence < pairs[second].confidence else second)
            if pairs[second].clue[0] >= reach:
                break
    return [candidate for index, candidate in enumerate(candidates) if index not in beaten]


def _clash(earlier: Pair, later: Pair) -> bool:
    """They read one clue, or state one pair, or each holds the other's clue. Sound pairs nest one way."""
    return (
        later.clue[0] < earlier.clue[1]
        or (earlier.cause, earlier.effect) == (later.cause, later.effect)
        or (
            later.cause[0][0] <= earlier.clue[0] < later.cause[0][1] and later.clue[0] < earlier.effect[-1][1]
        )
    )
