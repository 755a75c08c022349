"""What the network reads at once: a sentence, with the one before it where a clue may refer back."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kb.extract.learned.arrays import Floats, Ints
from kb.extract.learned.units import Units

# The gate's chance of a clue below which a sentence is not read.
LEAST_GATE = 0.02


class Windows(NamedTuple):
    """Windows as indices of units: the first, the opening of the sentence in question, and the end."""

    starts: Ints
    openings: Ints
    ends: Ints

    def take(self, rows: Ints) -> "Windows":
        return Windows(self.starts[rows], self.openings[rows], self.ends[rows])


def open_windows(units: Units, gate: Floats, least: float = LEAST_GATE) -> Windows:
    """`gate` gives each unit two chances: that a clue starts there, and that one which refers back does."""
    has_clue, refers_back = (np.maximum.reduceat(gate, units.openings[:-1]) >= least).T
    sentences = np.flatnonzero(has_clue | refers_back)
    firsts = np.maximum(sentences - refers_back[sentences], 0)
    return Windows(units.openings[firsts], units.openings[sentences], units.openings[sentences + 1])


def similar_lengths(lengths: Ints, most_units: int, most_padding: int) -> Iterator[Ints]:
    """Batches of indices, shortest first, that waste little on padding."""
    order = np.argsort(lengths, kind="stable")
    first = units = 0
    for index, length in enumerate(lengths[order].tolist()):
        padded = length * (index - first + 1)
        units += length
        if index > first and (padded > most_units or padded - units > most_padding):
            yield order[first:index]
            first, units = index, length
    if len(order):
        yield order[first:]
