"""A tiny network that tells which sentences are worth reading."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from kb.extract.learned.arrays import Floats
from kb.extract.learned.training.descent import descend
from kb.extract.learned.training.examples import Marked
from kb.extract.learned.units import Units

_EMBEDDING, _HIDDEN, _REACH = 16, 48, 3
_PIECES, _PIECE = 16, 200
_PASSES, LEAST_STEPS, _MOST_STEPS = 4, 150, 2_500


class Gate(nn.Module):
    """From a unit's neighbours alone: the chance that a clue starts there, and that it refers back."""

    def __init__(self, features: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(features, _EMBEDDING)
        nn.init.normal_(self.embedding.weight, std=0.02)
        self.neighbours = nn.Conv1d(_EMBEDDING, _HIDDEN, 2 * _REACH + 1, padding=_REACH)
        self.output = nn.Linear(_HIDDEN, 2)
        nn.init.constant_(self.output.bias, -4.0)

    def scores(self, features: Tensor) -> Tensor:
        embedded = functional.dropout(self.embedding(features).sum(dim=1), 0.2, self.training)
        scores: Tensor = self.output(self.neighbours(embedded.T[None])[0].T.relu())
        return scores

    def forward(self, features: Tensor) -> Tensor:
        return self.scores(features).sigmoid()

    def chances(self, units: Units) -> Floats:
        with torch.no_grad():
            return self.forward(torch.from_numpy(units.features)).numpy()


def train_gate(features: int, passages: Sequence[Marked]) -> Gate:
    """Train on random pieces of the passages, laid end to end."""
    gate = Gate(features)
    units = torch.from_numpy(np.concatenate([marked.units.features for marked in passages]))
    targets = torch.from_numpy(np.concatenate([marked.gate_targets() for marked in passages]))

    def loss(starts: Tensor) -> Tensor:
        rows = (starts + torch.arange(_PIECE)).flatten() % len(units)
        return 100 * functional.binary_cross_entropy_with_logits(gate.scores(units[rows]), targets[rows])

    steps = min(max(_PASSES * len(units) // (_PIECES * _PIECE), LEAST_STEPS), _MOST_STEPS)
    descend("gate", gate, loss, torch.randint(len(units), (steps, _PIECES, 1)), steps, rate=1e-2)
    return gate
