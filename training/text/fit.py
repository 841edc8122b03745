"""The training loop of the text networks. It runs for a time budget, and resumes from its checkpoint."""

import argparse
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import torch
from torch import Tensor, nn

from training.precision import quick_precision

SECONDS_BETWEEN_CHECKPOINTS = 20


def option_parser(description: str | None, batch: int) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="holds synthetic/ and real/, and gets the checkpoint")
    parser.add_argument("--minutes", type=float, required=True, help="the budget, with the time already trained")
    parser.add_argument("--batch", type=int, default=batch)
    parser.add_argument("--workers", type=int, default=1, help="processes that make examples")
    return parser


def fit(
    network: nn.Module, losses: Iterator[Tensor], step: Callable[[float], object], checkpoint: Path, minutes: float
) -> None:
    """`step` updates the weights, given the share of the budget that is left."""
    steps, seconds, budget = 0, 0.0, 60 * minutes
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        steps, seconds = saved["steps"], saved["seconds"]

    torch.set_flush_denormal(True)
    network.train().to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    started, saved_at = time.monotonic() - seconds, seconds
    recent: list[Tensor] = []
    while seconds < budget:
        steps += 1
        network.zero_grad()
        with quick_precision():
            loss = next(losses)
        loss.backward()  # type: ignore[no-untyped-call]
        step(1 - seconds / budget)
        recent.append(loss.detach())
        seconds = time.monotonic() - started
        if seconds - saved_at > SECONDS_BETWEEN_CHECKPOINTS or seconds >= budget:
            state = {"network": network.state_dict(), "steps": steps, "seconds": seconds}
            torch.save(state, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            print(f"{seconds:.0f} s, step {steps}, loss {torch.stack(recent).mean():.4f}", flush=True)
            saved_at, recent = seconds, []
