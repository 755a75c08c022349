"""Labelled passages as the networks' targets."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from kb.extract.learned.arrays import Floats, Ints
from kb.extract.learned.decode import CLUE, POINTERS, SUBJECT
from kb.extract.learned.units import Units
from kb.extract.learned.windows import LEAST_GATE, open_windows, similar_lengths
from kb.extract.pair import IMPACTS, KINDS, Pair
from kb.text.sentences import Span

NO_TARGET = -100  # what torch's losses skip
IMPACT, KIND = POINTERS, POINTERS + 1
ANCHOR = 2 * CLUE
BATCH_UNITS = 1_800


class Marked(NamedTuple):
    """A passage's units, and a row for each pair: the eight boundaries, the impact and the kind."""

    units: Units
    targets: Ints

    def gate_targets(self) -> Floats:
        """For each unit: whether a clue starts there, and whether that clue refers to an earlier sentence."""
        marks = np.zeros((len(self.units.features), 2), np.float32)
        anchors, sentences = self.targets[:, ANCHOR], self.units.sentences
        marks[anchors, 0] = 1
        marks[anchors, 1] = sentences[self.targets[:, : 2 * SUBJECT].min(axis=1)] < sentences[anchors]
        return marks


class Example(NamedTuple):
    """A window, with its targets counted from its first unit."""

    features: Ints
    opening: int
    targets: Ints


class Batch(NamedTuple):
    """Padded windows (axes: unit, window) and their pairs."""

    features: Tensor
    openings: Tensor
    lengths: Tensor
    rows: Tensor  # each pair's window
    targets: Tensor


def mark(units: Units, pairs: Sequence[Pair]) -> Marked:
    """Turn offsets into units. A pair whose clue is only white space has no place, and is left out."""

    def bounds(span: Span) -> tuple[int, int]:
        return int(units.ends.searchsorted(span[0], "right")), int(units.starts.searchsorted(span[1])) - 1

    rows = []
    for pair in pairs:
        subject = bounds(pair.effect[0]) if len(pair.effect) > 1 else (NO_TARGET, NO_TARGET)
        cause, effect, clue = (
            _worded(units, *bounds(s)) for s in (pair.cause[-1], pair.effect[-1], pair.clue)
        )
        if all(first <= last for first, last in (cause, effect, clue)):
            rows.append(
                [*cause, *effect, *subject, *clue, IMPACTS.index(pair.impact), KINDS.index(pair.kind)]
            )
    return Marked(units, np.array(rows, np.int64).reshape(-1, POINTERS + 2))


def _worded(units: Units, first: int, last: int) -> tuple[int, int]:
    """A span that begins in the white space before a sentence begins at its first word, not its opening."""
    return first + int(first in units.openings), last


def cut_windows(marked: Marked, gate: Floats) -> Iterator[Example]:
    """The windows that hold a pair or nearly pass the gate, which is surer of its own training text."""
    windows = open_windows(marked.units, np.maximum(gate, marked.gate_targets()), LEAST_GATE / 2)
    anchors = marked.targets[:, ANCHOR]
    for start, opening, end in zip(*windows, strict=True):
        targets = marked.targets[(opening <= anchors) & (anchors < end)]
        bare = targets[:, 2 * SUBJECT] == NO_TARGET
        places = targets[:, :POINTERS]
        targets[:, :POINTERS] = np.where((start < places) & (places < end), places - start, NO_TARGET)
        targets[bare, 2 * SUBJECT] = 0
        yield Example(marked.units.features[start:end].astype(np.int16), opening - start, targets)


def one_pass(examples: Sequence[Example]) -> list[list[Example]]:
    """The examples in random batches of about one length."""
    shuffled = [examples[index] for index in torch.randperm(len(examples)).tolist()]
    lengths = np.array([len(example.features) for example in shuffled])
    batches = list(similar_lengths(lengths, BATCH_UNITS, most_padding=BATCH_UNITS // 4))
    return [
        [shuffled[index] for index in batches[number]] for number in torch.randperm(len(batches)).tolist()
    ]


def stack(examples: Sequence[Example]) -> Batch:
    return Batch(
        features=pad_sequence([torch.from_numpy(example.features) for example in examples]).long(),
        openings=torch.tensor([example.opening for example in examples]),
        lengths=torch.tensor([len(example.features) for example in examples]),
        rows=torch.repeat_interleave(torch.tensor([len(example.targets) for example in examples])),
        targets=torch.from_numpy(np.concatenate([example.targets for example in examples])),
    )
