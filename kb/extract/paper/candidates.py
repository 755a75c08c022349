"""Each clue of a passage, with the spans that its pattern gives and the features that judge it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from kb.extract.metric import counts
from kb.extract.paper.clues import Clue, find_clues
from kb.extract.paper.features import Features, clue_features
from kb.extract.paper.parser import Parser
from kb.extract.paper.patterns import Spans, apply_patterns
from kb.text.tokens import Passage

LONGEST_PARSED = 1_000  # characters; a longer "sentence" is a flattened table
_SENTENCES_AT_ONCE = 256


@dataclass(frozen=True, slots=True)
class Candidate:
    """A pair, if its clue is causal."""

    clue: Clue
    spans: Spans
    features: Features


class CandidateFinder:
    def __init__(self, parser: Parser, centres: Sequence[Sequence[float]]) -> None:
        self._parser = parser
        self._concepts: list[int] = (parser.word_vectors() @ np.array(centres).T).argmax(axis=1).tolist()

    def find(self, passage: Passage) -> Iterator[Candidate]:
        """In the order of the clues. Only a sentence with a clue is parsed."""
        marked = [
            (sentence, previous, clues)
            for sentence, previous in zip(passage.sentences, [None, *passage.sentences], strict=False)
            if sentence.end - sentence.start <= LONGEST_PARSED and (clues := find_clues(passage, sentence))
        ]
        for first in range(0, len(marked), _SENTENCES_AT_ONCE):
            batch = marked[first : first + _SENTENCES_AT_ONCE]
            parses = self._parser.parse(passage, [sentence for sentence, _, _ in batch])
            for (sentence, previous, clues), parse in zip(batch, parses, strict=True):
                earlier = (previous.start, previous.end) if previous else None
                for clue in clues:
                    spans = apply_patterns(clue, parse, earlier)
                    if spans and (spans := _trimmed(spans, passage.text)):
                        features = clue_features(clue, parse, sentence, previous, self._concepts)
                        yield Candidate(clue, spans, features)


def _trimmed(spans: Spans, text: str) -> Spans | None:
    """Without white space and punctuation at the edges, or None if a span holds nothing else."""
    trimmed = []
    for span in (spans.cause, *spans.effect):
        if not (kept := [offset for offset in range(*span) if counts(text[offset])]):
            return None
        trimmed.append((kept[0], kept[-1] + 1))
    return Spans(spans.pattern, trimmed[0], tuple(trimmed[1:]))
