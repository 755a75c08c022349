"""The one training loop."""

import sys
import time
from collections.abc import Callable, Iterable
from itertools import islice
from typing import TypeVar

import torch
from torch import Tensor, nn

Batch = TypeVar("Batch")
_WARM_UP = 0.03
_SLOW = 0.3
_REPORTS = 10


def descend(
    title: str,
    network: nn.Module,
    loss: Callable[[Batch], Tensor],
    batches: Iterable[Batch],
    steps: int,
    rate: float,
    pretrained: nn.Module | None = None,
) -> None:
    """Lower the loss for `steps` batches, at a rate that rises briefly and then falls to nothing.

    The `pretrained` part moves more slowly, so that it keeps what it knows.
    """
    slow = set(pretrained.parameters()) if pretrained else set()
    pace = {parameter: _SLOW if parameter in slow else 1.0 for parameter in network.parameters()}
    tables = {module.weight for module in network.modules() if isinstance(module, nn.Embedding)}
    matrices = [p for p in pace if p.ndim == 2 and min(p.shape) >= 32 and p not in tables]
    groups = [{"params": [p]} for p in pace if p not in set(matrices)]
    adam = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    momenta = [torch.zeros_like(matrix) for matrix in matrices]
    network.train()
    losses, started = [], time.monotonic()
    for step, batch in enumerate(islice(batches, steps), start=1):
        now = rate * min(step / (_WARM_UP * steps), 1.0, 1.5 * (1 - (step - 1) / steps))
        with _fastest_precision():
            value = loss(batch)
        torch.autograd.backward(value)
        nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
        for group in adam.param_groups:
            group["lr"] = now * pace[group["params"][0]]
        adam.step()
        for matrix, momentum in zip(matrices, momenta, strict=True):
            _muon_step(matrix, momentum, now * pace[matrix])
        network.zero_grad()
        losses.append(value.item())
        if step * _REPORTS // steps > (step - 1) * _REPORTS // steps:
            mean, seconds = sum(losses) / len(losses), time.monotonic() - started
            print(f"{title}: step {step} of {steps}, loss {mean:.3f}, {seconds:.0f} s", file=sys.stderr)
            losses.clear()
    network.eval()


def _fastest_precision() -> torch.autocast:
    """bfloat16 where the processor has it; emulated, it is many times slower than float32."""
    return torch.autocast(
        "cpu", torch.bfloat16, enabled=bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    )


def _muon_step(matrix: Tensor, momentum: Tensor, rate: float) -> None:
    """Muon: step along the orthogonalised momentum. Torch's own insists on bfloat16."""
    if matrix.grad is None:
        return
    with torch.no_grad(), _fastest_precision():
        momentum.lerp_(matrix.grad, 0.1)
        update = matrix.grad.lerp(momentum, 0.9)
        tall = update.shape[0] > update.shape[1]
        update = (update.T if tall else update) / (update.norm() + 1e-9)
        for _ in range(4):  # Newton-Schulz
            gram = update @ update.T
            update = torch.addmm(
                update, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), update, beta=3.4445
            )
        matrix.mul_(1 - 0.05 * rate)
        matrix.add_(update.T if tall else update, alpha=-0.2 * rate * max(matrix.shape) ** 0.5)
