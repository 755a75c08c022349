"""The network's first layer, which learns the language of filings from text without labels."""

import math
from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from kb.extract.learned.arrays import Ints
from kb.extract.learned.training.descent import descend
from kb.extract.learned.units import UNKNOWN, WORD

EMBEDDING = 128
HIDDEN = 256
_ROWS, _LENGTH = 48, 64


class Language(nn.Module):
    """Embeddings of the features, summed, and a bidirectional LSTM over them."""

    def __init__(self, features: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(features, EMBEDDING)
        nn.init.normal_(self.embedding.weight, std=0.1)
        self.lstm = nn.LSTM(EMBEDDING, HIDDEN, bidirectional=True)

    def embed(self, features: Tensor, forgotten: float) -> Tensor:
        """Sum each unit's embeddings. A share of words is forgotten, to prepare for unknown ones."""
        if not self.training:
            return functional.embedding(features, self.embedding.weight).sum(dim=2)
        features = features.clone()
        features[..., WORD].masked_fill_(torch.rand(features.shape[:-1]) < forgotten, UNKNOWN)
        summed = functional.embedding_bag(features.flatten(0, 1), self.embedding.weight, mode="sum")
        return summed.view(*features.shape[:2], EMBEDDING)


class _Guesser(nn.Module):
    """Each direction guesses its next word among the words of the batch."""

    def __init__(self, language: Language) -> None:
        super().__init__()
        self.language = language
        self.ahead, self.behind = nn.Linear(HIDDEN, EMBEDDING), nn.Linear(HIDDEN, EMBEDDING)
        self.bias = nn.Embedding(language.embedding.num_embeddings, 1)
        nn.init.zeros_(self.bias.weight)

    def forward(self, features: Tensor) -> Tensor:
        states, _ = self.language.lstm(self.language.embed(features, forgotten=0.02))
        words, targets = torch.unique(features[..., WORD], return_inverse=True)
        guesses = torch.cat([self.ahead(states[:-1, :, :HIDDEN]), self.behind(states[1:, :, HIDDEN:])])
        scores = functional.linear(guesses, self.language.embedding(words), self.bias(words)[:, 0])
        return functional.cross_entropy(
            scores.flatten(0, 1), torch.cat([targets[1:], targets[:-1]]).flatten()
        )


def pretrain(language: Language, stream: Ints, steps: int) -> None:
    """Train as a language model on a stream of units, for at most one pass."""
    guesser = _Guesser(language)
    pieces = stream[: len(stream) // _LENGTH * _LENGTH].reshape(-1, _LENGTH, stream.shape[1])
    descend(
        "language", guesser, guesser, _batches(pieces), min(steps, math.ceil(len(pieces) / _ROWS)), rate=4e-3
    )


def _batches(pieces: Ints) -> Iterator[Tensor]:
    for rows in torch.split(torch.randperm(len(pieces)), _ROWS):
        yield torch.from_numpy(pieces[rows.numpy()].astype(np.int64)).transpose(0, 1).contiguous()
