"""Choosing the features and phrases that a model knows."""

from collections.abc import Iterable, Sequence

import numpy as np

from kb.extract.labels import LabelledPassage
from kb.extract.learned.arrays import Bools
from kb.extract.learned.phrases import common_joins
from kb.extract.learned.units import UNKNOWN, WORD, Units, Vocabulary
from kb.text.tokens import Passage, tokenise

_ROUNDS = 4


def build_vocabulary(texts: Iterable[Passage], labels: Sequence[LabelledPassage]) -> Vocabulary:
    """Features from unlabelled texts, and the phrases that labelled spans leave whole."""
    vocabulary = Vocabulary.commonest(texts)
    passages = [tokenise(label.text) for label in labels]
    for _ in range(_ROUNDS):
        units = [vocabulary.units(passage) for passage in passages]
        ids = np.concatenate([some.features[:, WORD] for some in units])
        vocabulary.add_phrases(common_joins(ids, np.concatenate(list(map(_splits, units, labels)))))
    return vocabulary


def _splits(units: Units, label: LabelledPassage) -> Bools:
    """The units that must not be joined to the one before."""
    spans = [span for pair in label.pairs for span in (*pair.cause, pair.clue, *pair.effect)]
    alone = (units.starts == units.ends) | (units.features[:, WORD] == UNKNOWN)
    starts = alone | np.isin(units.starts, [start for start, _ in spans])
    ends = alone | np.isin(units.ends, [end for _, end in spans])
    splits: Bools = starts | np.roll(ends, 1)
    return splits
