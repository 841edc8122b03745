"""The training loop of both networks. Its schedule follows a time budget, and it resumes from its checkpoint."""

import argparse
import random
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

import cv2
import torch
from torch import Tensor, nn

T = TypeVar("T")

MATRIX_RATE, OTHER_RATE, WEIGHT_DECAY, MOMENTUM = 0.008, 0.003, 0.02, 0.92
WARM_UP_STEPS = 100
ANNEALED_SHARE = 0.6
"""The rate falls to zero over this last share of the budget."""
SECONDS_BETWEEN_CHECKPOINTS = 60


def parse_options(description: str | None, minutes: float) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="holds synthetic/ and real/, and gets the checkpoint")
    parser.add_argument("--minutes", type=float, default=minutes, help="the budget, with the time already trained")
    parser.add_argument("--real-share", type=float, default=0.4, help="how many of the sheets are real")
    return parser.parse_args()


def shuffled(items: Iterator[T], pool_size: int) -> Iterator[T]:
    pool = [next(items) for _ in range(pool_size)]
    for item in items:
        index = random.randrange(pool_size)
        yield pool[index]
        pool[index] = item


def orthogonalised(update: Tensor) -> Tensor:
    """Muon's step: Newton-Schulz iterations push all singular values towards one."""
    matrix = update.flatten(1)
    tall = matrix.shape[0] > matrix.shape[1]
    x = (matrix.T if tall else matrix) / (matrix.norm() + 1e-7)
    for _ in range(4):
        gram = x @ x.T
        x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return (x.T if tall else x).reshape(update.shape)


def fit(network: nn.Module, next_loss: Callable[[], Tensor], checkpoint: Path, minutes: float) -> None:
    """Muon for the inner convolutions and Adam for the rest. torch.optim.Muon needs bfloat16 and 2-D weights."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    network.train().to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    matrices = [weight for weight in network.parameters() if weight.dim() == 4][1:-1]
    others = [weight for weight in network.parameters() if all(weight is not matrix for matrix in matrices)]
    adam = torch.optim.Adam(others, betas=(0.9, 0.98))
    velocities = [torch.zeros_like(matrix) for matrix in matrices]
    steps, seconds = 0, 0.0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        adam.load_state_dict(saved["adam"])
        steps, seconds = saved["steps"], saved["seconds"]

    started, saved_at = time.monotonic() - seconds, seconds
    losses: list[float] = []
    while seconds < 60 * minutes:
        steps += 1
        pace = min(1, steps / WARM_UP_STEPS, (1 - seconds / (60 * minutes)) / ANNEALED_SHARE)
        network.zero_grad()
        loss = next_loss()
        loss.backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(network.parameters(), 2)
        adam.param_groups[0]["lr"] = OTHER_RATE * pace
        adam.step()
        with torch.no_grad():
            for matrix, velocity in zip(matrices, velocities, strict=True):
                assert matrix.grad is not None
                velocity.lerp_(matrix.grad, 1 - MOMENTUM)
                matrix.mul_(1 - MATRIX_RATE * pace * WEIGHT_DECAY)
                matrix.sub_(orthogonalised(matrix.grad.lerp(velocity, MOMENTUM)), alpha=MATRIX_RATE * pace)
        losses.append(loss.item())
        seconds = time.monotonic() - started
        if seconds - saved_at > SECONDS_BETWEEN_CHECKPOINTS or seconds >= 60 * minutes:
            state = {"network": network.state_dict(), "adam": adam.state_dict(), "steps": steps, "seconds": seconds}
            torch.save(state, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            print(f"{seconds / 60:.0f} min, step {steps}, loss {sum(losses) / len(losses):.4f}", flush=True)
            saved_at, losses = seconds, []
    network.eval()
