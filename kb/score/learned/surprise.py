"""The chance that a pair is a good answer for a keyword: driven by it, concrete, and not to be guessed."""

from itertools import pairwise

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from kb.score.learned.features import Feature, Features, number
from kb.score.learned.model import Model
from kb.score.learned.vectors import Floats, WordVectors, cosines, unit
from kb.store.database import Connection

_MOST_PEERS = 400  # a sample this large says how crowded an answer is, and keeps the cost linear
_ALIKE = 0.35  # the cosine from which two things have to do with each other


def _meanings(scores: Connection, table: pa.Table) -> Features:
    """What is near the keyword, or near what other companies put down to it, can be guessed."""
    vectors = WordVectors.shipped()
    meanings, rows = vectors.of_texts(table["keyword"])
    effects, companies = vectors.of_numbers(table["words"]), table["company"].to_numpy()
    firms = scores.sql("FROM company_words ORDER BY company").to_arrow_table()
    businesses = vectors.of_numbers(firms["words"])[firms["company"].to_numpy().searchsorted(companies)]
    crowds = np.zeros((len(table), 6), np.float32)
    starts = np.flatnonzero(np.diff(rows, prepend=-1))
    for first, end in pairwise([*starts, len(rows)]):
        if (companies[first:end] != companies[first]).any():
            crowds[first:end] = _crowds(companies[first:end], effects[first:end], businesses[first:end])
    return {
        "keyword_vector": Feature(meanings, rows),
        "usual_effect_vector": Feature(unit(np.add.reduceat(effects, starts)), rows),
        "effect_vector": Feature(effects),
        "effect_near_keyword": number(cosines(effects, meanings[rows])),
        "business_near_keyword": number(cosines(businesses, meanings[rows])),
        "business_near_effect": number(cosines(businesses, effects)),
    } | {f"crowd{column}": number(values) for column, values in enumerate(crowds.T)}


def _crowds(companies: NDArray[np.uint64], *kinds: Floats) -> Floats:
    """For each kind of vector, how like other companies' it is: at most, on average, and in number."""
    others = companies[:, None] != companies[:_MOST_PEERS]
    votes = (1 / (~others[:_MOST_PEERS]).sum(axis=0)).astype(np.float32)  # one a company
    columns = []
    for vectors in kinds:
        likeness = vectors @ vectors[:_MOST_PEERS].T * others
        alike = np.maximum(likeness - _ALIKE, 0) @ votes
        columns += [likeness.max(axis=1), likeness @ votes / votes.sum(), np.log1p(5 * alike)]
    return np.stack(columns, axis=1)


SURPRISE = Model("surprise", ("id", "keyword", "pair", "term", "company", "words"), _meanings)
