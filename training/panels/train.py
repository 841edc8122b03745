"""Trains the network that gives each part of a figure to its panel, and exports it."""

import argparse
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from training.export import export_model

# As in src/stages/panels/owners/evidence.ts.
CANDIDATES, FEATURES = 5, 72
# Before its features, a part has its figure, whether that is real, the true candidate, its area and its multiplicity.
HEAD = 5
WIDTH, BATCH, RATE = 64, 256, 4e-3
HELD_OUT_EVERY = 10


def dense(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Conv2d(inputs, outputs, 1), nn.ReLU())


class Owners(nn.Module):
    """Scores each part (row) against each of its candidate panels (column), knowing what the rivals have to offer."""

    def __init__(self) -> None:
        super().__init__()
        self.alone = nn.Sequential(dense(FEATURES, WIDTH), dense(WIDTH, WIDTH))
        self.rivals = nn.Conv2d(WIDTH, WIDTH, 1)
        self.score = nn.Sequential(dense(WIDTH, WIDTH), nn.Conv2d(WIDTH, 1, 1))

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        alone = self.alone(features)
        return self.score(alone + self.rivals(alone.mean((3,), keepdim=True)))


def scores_of(network: Owners, rows: torch.Tensor) -> torch.Tensor:
    features = rows[:, HEAD:].reshape(1, -1, CANDIDATES, FEATURES)
    return network(features.permute(0, 3, 1, 2))[0, 0] - 30 * (1 - features[0, :, :, 0])


def report(network: Owners, rows: torch.Tensor, name: str) -> None:
    share = rows[:, 3] * rows[:, 4] / (rows[:, 3] @ rows[:, 4])
    by_cuts, by_network = (share @ rows[:, 2].ne(it).float() for it in (0, scores_of(network, rows).argmax(1)))
    print(f"{name}: {by_cuts:.2%} of the area is in the wrong panel after the cuts, {by_network:.2%} after the network")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("examples", type=Path, help="as examples.ts wrote them")
    parser.add_argument("--steps", type=int, default=6000)
    parser.add_argument("--out", type=Path, default=Path("public/models/panel-owners"))
    options = parser.parse_args()

    rows = torch.from_numpy(np.fromfile(options.examples, np.float32)).reshape(-1, HEAD + CANDIDATES * FEATURES)
    is_held, is_real = rows[:, 0] % HELD_OUT_EVERY == 0, rows[:, 1] == 1
    # A part moves a box by its length, not by its area.
    chances = (rows[:, 3].sqrt() + 10) * rows[:, 4] * ~is_held
    torch.manual_seed(0)
    network = Owners().to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, options.steps, pct_start=0.05)
    for some in torch.multinomial(chances, options.steps * BATCH, replacement=True).split(BATCH):
        optimiser.zero_grad()
        functional.cross_entropy(scores_of(network, rows[some]), rows[some, 2].long()).backward()
        optimiser.step()
        schedule.step()
    with torch.no_grad():
        report(network, rows[is_held & ~is_real], "Composed")
        report(network, rows[is_held & is_real], "Real")
    example = rows[:4, HEAD:].reshape(1, -1, CANDIDATES, FEATURES).permute(0, 3, 1, 2)
    export_model(network, example, options.out)


if __name__ == "__main__":
    main()
