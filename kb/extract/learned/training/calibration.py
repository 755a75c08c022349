"""Making confidence mean what it says."""

from collections.abc import Sequence

import numpy as np

from kb.extract.labels import LabelledPassage
from kb.extract.learned.extractor import LearnedExtractor
from kb.extract.metric import match_pairs
from kb.text.tokens import tokenise

# The weights of a candidate's evidence that suit most models. Few labels move them little.
USUAL = (0.6, 0.4, -0.5)
_PULL = 10.0
_STEPS = 300


def calibrate(extractor: LearnedExtractor, passages: Sequence[LabelledPassage]) -> list[float]:
    """Logistic regression from the evidence to being right, on passages that the model has not seen."""
    rows, right = [], []
    for passage in passages:
        candidates = extractor.candidates(tokenise(passage.text))
        matches = match_pairs(passage.text, [candidate.pair for candidate in candidates], passage.pairs)
        rows += [candidate.evidence for candidate in candidates]
        right += [any(match.predicted == index for match in matches) for index in range(len(candidates))]
    evidence, weights = np.reshape(rows, (-1, len(USUAL))), np.array(USUAL)
    # The greatest curvature that the loss can have: steps by it never overshoot.
    curvature = evidence.T @ evidence / 4 + _PULL * np.eye(len(USUAL))
    for _ in range(_STEPS):
        errors = 1 / (1 + np.exp(-evidence @ weights)) - np.array(right)
        weights -= np.linalg.solve(curvature, evidence.T @ errors + _PULL * (weights - USUAL))
    return [round(float(weight), 4) for weight in weights]
