"""Trained networks as the ONNX files that extraction runs."""

import logging
import warnings
from collections.abc import Sequence
from pathlib import Path

import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn

from kb.extract.learned import folder
from kb.extract.learned.decode import CHOICES, POINTERS
from kb.extract.learned.training.gate import Gate
from kb.extract.learned.training.network import STATE, Network
from kb.extract.learned.units import FEATURES
from kb.extract.pair import IMPACTS, KINDS


class _Encoder(nn.Module):
    """Several networks answer as one, by their mean."""

    def __init__(self, networks: Sequence[Network]) -> None:
        super().__init__()
        self.networks, self.registered = networks, nn.ModuleList(networks)

    def forward(self, features: Tensor, lengths: Tensor) -> tuple[Tensor, ...]:
        states, scores = zip(*(network.encode(features, lengths) for network in self.networks), strict=True)
        return torch.cat(states, dim=2), torch.stack(scores).sigmoid().mean(0)


class _Pointer(_Encoder):
    def forward(self, states: Tensor, lengths: Tensor, anchors: Tensor) -> tuple[Tensor, ...]:  # type: ignore[override]
        answers = [
            network.point(states[..., number * STATE : (number + 1) * STATE], lengths, anchors)
            for number, network in enumerate(self.networks)
        ]
        scores = torch.stack([scores[..., :POINTERS].permute(1, 2, 0) for scores, _ in answers])
        # A window may have fewer units than there are choices.
        chances = nn.functional.pad(scores.softmax(3).mean(0), (0, CHOICES))
        chances, places = chances.topk(CHOICES)
        labels = torch.stack([labels for _, labels in answers]).mean(0)
        impacts, kinds = torch.split(labels, [len(IMPACTS), len(KINDS)], dim=1)
        return places, chances, impacts.argmax(1), kinds.argmax(1)


def export(gate: Gate, networks: Sequence[Network], model: Path) -> None:
    """Write the gate, and the networks with 8-bit weights."""
    lengths = torch.tensor([9, 7])
    features = torch.zeros(9, 2, FEATURES, dtype=torch.int32)
    states = torch.zeros(9, 2, STATE * len(networks))
    _write(gate, model / folder.GATE, features=features[:, 0])
    _write(_Encoder(networks), model / folder.ENCODER, features=features, lengths=lengths)
    _write(_Pointer(networks), model / folder.POINTER, states=states, lengths=lengths, anchors=lengths - 2)
    logging.disable(logging.WARNING)  # the quantiser advises on the root logger
    try:
        for path in (model / folder.ENCODER, model / folder.POINTER):
            # 7 bits: processors without VNNI would overflow on 8.
            quantize_dynamic(path, path, per_channel=True, reduce_range=True)
    finally:
        logging.disable(logging.NOTSET)


def _write(module: nn.Module, path: Path, **inputs: Tensor) -> None:
    """Every axis but that of the features varies. Only the tracing exporter gives an LSTM its lengths."""
    axes = {name: list(range(max(value.ndim - 1, 1))) for name, value in inputs.items()}
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            module.eval(),
            tuple(inputs.values()),
            path,
            input_names=list(inputs),
            dynamic_axes=axes,
            dynamo=False,
        )
