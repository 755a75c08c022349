"""The network: an encoder that finds clues, and a pointer that reads the window again for each clue."""

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from kb.extract.learned.decode import CAUSE, EFFECT, POINTERS, SUBJECT
from kb.extract.learned.training.examples import ANCHOR, IMPACT, KIND, NO_TARGET, Batch
from kb.extract.learned.training.language import HIDDEN, Language
from kb.extract.pair import IMPACTS, KINDS

STATE = 192
_NARROW = 80
_FARTHEST = 8
_IN_CAUSE, _IN_EFFECT = POINTERS, POINTERS + 1


class Network(nn.Module):
    """Tensors have the axes unit, window (or clue), feature."""

    def __init__(self, language: Language, dropout: float = 0.3) -> None:
        super().__init__()
        self.dropout = dropout
        self.language = language
        self.mix = nn.Sequential(nn.Linear(2 * HIDDEN, STATE), nn.LayerNorm(STATE))
        self.context = nn.LSTM(STATE, STATE // 2, bidirectional=True)
        self.clue = _perceptron(STATE, 64, 1)
        self.narrow, self.anchor = nn.Linear(STATE, _NARROW), nn.Linear(STATE, _NARROW)
        self.distance = nn.Embedding(2 * _FARTHEST + 1, _NARROW)
        self.reread = nn.LSTM(_NARROW, _NARROW, bidirectional=True)
        self.places = _perceptron(3 * _NARROW, _NARROW, POINTERS + 2)
        self.labels = _perceptron(3 * STATE, 128, len(IMPACTS) + len(KINDS))

    def encode(self, features: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        """Each unit's state, and its score for starting a clue."""
        embedded = self._drop(self.language.embed(features, forgotten=self.dropout / 3), 0.5)
        mixed = self.mix(self._drop(self._run(self.language.lstm, embedded, lengths)))
        states = self._drop(0.3 * mixed + self._run(self.context, self._drop(mixed), lengths))
        return states, self.clue(states)[..., 0] - 4

    def point(self, states: Tensor, lengths: Tensor, anchors: Tensor) -> tuple[Tensor, Tensor]:
        """For the clue at each anchor: each unit's scores as a boundary or inside, and the labels' scores."""
        place = torch.arange(states.shape[0])[:, None]
        at_anchor = states[anchors, torch.arange(states.shape[1])]
        distance = self.distance((place - anchors).clamp(-_FARTHEST, _FARTHEST) + _FARTHEST)
        narrow = self.narrow(states) + self.anchor(at_anchor) + 0.3 * distance
        reread = self._drop(self._run(self.reread, narrow, lengths), 0.5)
        scores = self.places(torch.cat([reread, narrow], dim=2)).float()
        scores = scores.masked_fill((place >= lengths)[..., None], -1e4)
        # Impact and kind show in the effect, above all at its end.
        inside = scores[..., _IN_EFFECT].detach().sigmoid()
        weights = torch.stack(
            [inside / (inside.sum(0) + 1e-3), scores[..., 2 * EFFECT + 1].detach().softmax(0)]
        )
        effect = torch.bmm(weights.permute(2, 0, 1), states.transpose(0, 1)).flatten(1)
        return scores, self.labels(torch.cat([effect, at_anchor], dim=1))

    def loss(self, batch: Batch) -> Tensor:
        states, clue_scores = self.encode(batch.features, batch.lengths)
        place = torch.arange(len(states))[:, None]
        anchors = batch.targets[:, ANCHOR]
        clues = torch.zeros(clue_scores.shape).index_put_((anchors, batch.rows), torch.tensor(1.0))
        asked = (place > batch.openings) & (place < batch.lengths)
        total = functional.binary_cross_entropy_with_logits(clue_scores[asked], clues[asked], reduction="sum")
        if len(batch.rows):
            total = total + self._pair_loss(states.index_select(1, batch.rows), batch)
        return total / max(int(batch.lengths.sum()), 500) * 50

    def _pair_loss(self, states: Tensor, batch: Batch) -> Tensor:
        lengths, targets = batch.lengths[batch.rows], batch.targets
        # The encoder will sometimes be a unit off.
        slip = torch.multinomial(torch.tensor([0.03, 0.94, 0.03]), len(targets), replacement=True) - 1
        scores, labels = self.point(states, lengths, (targets[:, ANCHOR] + slip).clamp(max=lengths - 1))
        impacts, kinds = torch.split(labels, [len(IMPACTS), len(KINDS)], dim=1)
        place = torch.arange(len(states))[:, None, None]
        firsts, lasts = targets[:, 0:POINTERS:2], targets[:, 1:POINTERS:2]
        within = (firsts <= place) & (place <= lasts) & (firsts != NO_TARGET)
        inside = torch.stack([within[..., CAUSE], within[..., EFFECT] | within[..., SUBJECT]], dim=2).float()
        boundaries = scores[..., :POINTERS].transpose(0, 1)
        return (
            functional.cross_entropy(boundaries, targets[:, :POINTERS], reduction="sum")
            + 0.05
            * functional.binary_cross_entropy_with_logits(scores[..., _IN_CAUSE:], inside, reduction="sum")
            + 0.6 * functional.cross_entropy(impacts, targets[:, IMPACT], reduction="sum")
            + 0.4 * functional.cross_entropy(kinds, targets[:, KIND], reduction="sum")
        )

    def _run(self, lstm: nn.LSTM, inputs: Tensor, lengths: Tensor) -> Tensor:
        """Training reads a batch's little padding too, because packing is several times slower."""
        if self.training:
            outputs: Tensor = lstm(inputs)[0]
            return outputs
        return pad_packed_sequence(lstm(pack_padded_sequence(inputs, lengths))[0])[0]

    def _drop(self, values: Tensor, share: float = 1.0) -> Tensor:
        """Dropout with one mask for all units of a window."""
        if not self.training:
            return values
        return values * functional.dropout(values.new_ones(values.shape[1:]), share * self.dropout)


def _perceptron(inputs: int, hidden: int, outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(), nn.Linear(hidden, outputs))
