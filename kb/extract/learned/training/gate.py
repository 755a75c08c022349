"""A tiny network that tells which sentences are worth reading."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from kb.extract.learned.training.descent import descend
from kb.extract.learned.training.examples import Marked
from kb.extract.learned.units import Floats, Units

_EMBEDDING, _HIDDEN, _REACH = 16, 48, 3
_PASSES, _LEAST_STEPS, _PASSAGES_A_STEP = 5, 150, 16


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
    gate = Gate(features)

    def batches() -> Iterator[list[Marked]]:
        while True:
            for rows in torch.randperm(len(passages)).split(_PASSAGES_A_STEP):
                yield [passages[row] for row in rows.tolist()]

    def loss(batch: list[Marked]) -> Tensor:
        scores = gate.scores(torch.from_numpy(np.concatenate([marked.units.features for marked in batch])))
        targets = torch.from_numpy(np.concatenate([marked.gate_targets() for marked in batch]))
        return 100 * functional.binary_cross_entropy_with_logits(scores, targets)

    steps = max(_PASSES * len(passages) // _PASSAGES_A_STEP, _LEAST_STEPS)
    descend("gate", gate, loss, batches(), steps, rate=1e-2)
    return gate
