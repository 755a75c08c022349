"""From a few likely places for each boundary to the one reading of a clue that is likeliest to be right."""

from typing import NamedTuple

import numpy as np

from kb.extract.learned.arrays import Bools, Floats, Ints
from kb.extract.learned.units import Units
from kb.extract.metric import LEAST_OVERLAP

# The network points at the first and the last unit of each of these parts, in this order.
CAUSE, EFFECT, SUBJECT, CLUE = range(4)
POINTERS = 8
CHOICES = 4
NO_SUBJECT = -1
_SUBJECT_FIRST, _SUBJECT_LAST = 2 * SUBJECT, 2 * SUBJECT + 1
# Every combination of each pointer's best few places. A cause's start and an effect's end are least sure.
_COMBINATIONS = np.indices((4, 2, 2, 4, 3, 2, 1, 1)).reshape(POINTERS, -1)
_READINGS = 12
# Without a reward for being exact, the best bet could be a span halfway between two sound ones.
_EXACTNESS = 0.1


class Readings(NamedTuple):
    """For each clue: the first and last unit of each part, and the chance that they match the truth."""

    parts: Ints  # clue, part, first or last
    chances: Floats


def decode(units: Units, places: Ints, chances: Floats) -> Readings:
    """Choose among the consistent readings by expected overlap with all of them (minimum Bayes risk).

    `places` and `chances` have the axes clue, pointer, choice.
    """
    pointer = np.arange(POINTERS)[:, None]
    options, weights = places[:, pointer, _COMBINATIONS], chances[:, pointer, _COMBINATIONS]
    # With no subject, where it would end is moot: keep that reading once.
    bare = options[:, _SUBJECT_FIRST] == NO_SUBJECT
    options[:, _SUBJECT_LAST] = np.where(bare, NO_SUBJECT - 1, options[:, _SUBJECT_LAST])
    weights[:, _SUBJECT_LAST] = np.where(bare, _COMBINATIONS[_SUBJECT_LAST] == 0, weights[:, _SUBJECT_LAST])
    joint = weights[:, : 2 * CLUE].prod(axis=1) * _consistent(units, options)

    clue = np.arange(len(places))
    kept = np.argsort(-joint, axis=1, kind="stable")[:, :_READINGS]
    joint = joint[clue[:, None], kept]
    parts = options[clue[:, None], :, kept].reshape(len(places), _READINGS, -1, 2)
    expected = (_agreeing(units, parts) * joint[:, None]).sum(axis=2)
    best = np.where(joint > 0, expected + _EXACTNESS * joint, -1).argmax(axis=1)
    return Readings(parts[clue, best], np.where(joint[clue, best] > 0, expected[clue, best], 0))


def _consistent(units: Units, options: Ints) -> Bools:
    """Each part runs forwards within a sentence, none overlaps another, and a subject leads its effect."""
    firsts, lasts = options[:, 0::2], options[:, 1::2]
    sentences = units.sentences[firsts]
    sound = (firsts <= lasts) & (sentences == units.sentences[lasts])

    def apart(one: int, other: int) -> Bools:
        return np.logical_or(lasts[:, one] < firsts[:, other], lasts[:, other] < firsts[:, one])

    subject = sound[:, SUBJECT] & apart(SUBJECT, CAUSE) & apart(SUBJECT, CLUE)
    subject &= (lasts[:, SUBJECT] < firsts[:, EFFECT]) & (sentences[:, SUBJECT] == sentences[:, EFFECT])
    subject |= firsts[:, SUBJECT] == NO_SUBJECT
    separate = apart(CAUSE, EFFECT) & apart(CAUSE, CLUE) & apart(EFFECT, CLUE)
    consistent: Bools = sound[:, CAUSE] & sound[:, EFFECT] & sound[:, CLUE] & subject & separate
    return consistent


def _agreeing(units: Units, parts: Ints) -> Bools:
    """Which two readings of a clue would count as a match of each other."""
    firsts, lasts = np.moveaxis(parts[:, :, :CLUE], (3, 2), (0, 1))
    starts = units.starts[firsts]
    ends = np.where(firsts <= lasts, units.ends[lasts], starts)
    shared = np.minimum(ends[..., None], ends[..., None, :]) - np.maximum(
        starts[..., None], starts[..., None, :]
    )
    sizes = (ends - starts)[..., None] + (ends - starts)[..., None, :]
    margin = 2 * shared.clip(0) - LEAST_OVERLAP * sizes
    agreeing: Bools = (margin[CAUSE] >= 0) & (margin[EFFECT] + margin[SUBJECT] >= 0)
    return agreeing
