"""Trains the stacked autoencoder, then fine-tunes a copy of its encoder for each class and inner node."""

import copy
import time
from collections.abc import Callable, Iterable
from itertools import pairwise

import torch
from torch import nn
from torch.nn import functional

from training.classifier.network import stretched
from training.classifier.samples import CODES, GROUPS, Sample
from training.classifier.validate import labels_of
from training.methods.features import cost_of, write_features
from training.methods.panels import method_options, method_panels, stratified, vary
from training.precision import quick_precision

SIDE = 100
BATCH = 256
RECONSTRUCTION_RATE = 3e-4
TUNING_RATE = 3e-4
JUDGE_WIDTH = 64
LUMINANCE = (0.299, 0.587, 0.114)


def dense(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, outputs), nn.ReLU(), nn.BatchNorm1d(outputs))


def grey(samples: list[Sample]) -> torch.Tensor:
    """From 0 to 1."""
    shares = torch.tensor(LUMINANCE)[:, None, None] / 255
    return (stretched(samples, SIDE) * shares).sum(1, keepdim=True)


def minimise(name: str, loss: Callable[[], torch.Tensor], parts: Iterable[nn.Module], rate: float, steps: int) -> None:
    """Fits `parts`, and leaves them frozen."""
    trained = nn.ModuleList(parts).train().requires_grad_(True)
    optimiser = torch.optim.Adam(trained.parameters(), rate, fused=True)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, steps)
    for _ in range(steps):
        with quick_precision():
            value = loss()
        value.backward()
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
    trained.eval().requires_grad_(False)
    print(f"{name}: loss {value.item():.4f} after {time.process_time():.0f} s", flush=True)


def pretrain(pictures: torch.Tensor, widths: list[int], steps: int) -> nn.Sequential:
    """Gives the encoder. Each new pair of layers is fitted inside the frozen ones, and then all are fitted together."""
    encoder = [dense(*sizes) for sizes in pairwise([SIDE * SIDE, *widths])]
    # The sigmoid of the output is inside the loss.
    decoder = [nn.Linear(widths[0], SIDE * SIDE), *(dense(inner, outer) for outer, inner in pairwise(widths))]
    stack: list[nn.Module] = []

    def loss() -> torch.Tensor:
        rows = vary(pictures[stratified(len(pictures), BATCH)]).flatten(1)
        return functional.binary_cross_entropy_with_logits(nn.Sequential(*stack)(rows), rows)

    for depth, pair in enumerate(zip(encoder, decoder, strict=True)):
        stack[depth:depth] = pair
        minimise(f"Layer {depth + 1}", loss, pair, RECONSTRUCTION_RATE, max(1, steps // 4))
    minimise("End to end", loss, stack, RECONSTRUCTION_RATE, steps)
    return nn.Sequential(nn.Flatten(), *encoder)


def fine_tune(
    encoder: nn.Module, node: str, pictures: torch.Tensor, labels: torch.Tensor, width: int, steps: int
) -> nn.Module:
    """A copy that has learnt to tell `node` from the rest through two dense layers, the two sides weighted alike."""
    tuned = copy.deepcopy(encoder)
    judge = nn.Sequential(nn.Linear(width, JUDGE_WIDTH), nn.ReLU(), nn.Linear(JUDGE_WIDTH, 1))
    under = torch.tensor([[float(code.startswith(node))] for code in CODES])[labels]
    rarity = (1 - under).sum(0) / under.sum(0).clamp(min=1)

    def loss() -> torch.Tensor:
        batch = stratified(len(pictures), BATCH)
        verdicts = judge(tuned(vary(pictures[batch])))
        return functional.binary_cross_entropy_with_logits(verdicts, under[batch], pos_weight=rarity)

    minimise(node, loss, [tuned, judge], TUNING_RATE, steps)
    return tuned


@torch.no_grad()
def encode(encoder: nn.Module, pictures: torch.Tensor) -> torch.Tensor:
    with quick_precision():
        return encoder(pictures).float()


def main() -> None:
    parser = method_options(__doc__)
    parser.add_argument("--widths", nargs="+", type=int, default=[7500, 5000, 2500, 1000, 300])
    parser.add_argument("--steps", type=int, default=400, help="end to end; each layer first gets a quarter as many")
    parser.add_argument("--tuning-steps", type=int, default=25, help="for each copy")
    options = parser.parse_args()

    panels = method_panels(options)
    pictures, labels, described = grey(panels.train), labels_of(panels.train), grey(panels.described)
    encoder = pretrain(pictures, options.widths, options.steps)
    tensors = {"features": encode(encoder, described)}
    for node in GROUPS + CODES:
        tuned = fine_tune(encoder, node, pictures, labels, options.widths[-1], options.tuning_steps)
        tensors[node] = encode(tuned, described)
    details = {"widths": options.widths, **cost_of(encoder, described[:1])}
    write_features(options.out / "autoencoder", panels, tensors, details)


if __name__ == "__main__":
    main()
