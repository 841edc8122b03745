"""Trains the glyph classifier on what examples.ts wrote. Usage: python -m training.glyphs.fit FOLDER"""

import json
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from training.export import export_model

WIDTHS = (224, 128)
EPOCHS = 16
BATCH = 512


def load(folder: Path, name: str) -> tuple[Tensor, Tensor, list[str]]:
    about = json.loads((folder / f"{name}.json").read_text())
    rows = np.fromfile(folder / f"{name}.bin", np.uint8).reshape(-1, about["features"])
    return torch.from_numpy(rows), torch.tensor(about["labels"]), about["classes"]


def network(features: int, classes: int) -> nn.Sequential:
    """Dense layers with ReLU between them and nothing else, which is all that classifier.ts can run."""
    layers: list[nn.Module] = [nn.Flatten()]
    for before, after in zip((features, *WIDTHS), WIDTHS, strict=False):
        layers += [nn.Linear(before, after), nn.BatchNorm1d(after), nn.ReLU()]
    return nn.Sequential(*layers, nn.Linear(WIDTHS[-1], classes))


def train(model: nn.Module, rows: Tensor, labels: Tensor) -> None:
    steps = len(rows) // BATCH
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, total_steps=EPOCHS * steps, pct_start=0.1)
    # Hiding some features keeps the network from leaning on any one. Drawing a fresh mask each step is slow.
    masks = nn.functional.dropout(torch.ones(16 * BATCH, rows.shape[1]), 0.08) / 255
    for _ in range(EPOCHS):
        for batch in torch.randperm(len(rows))[: steps * BATCH].view(steps, BATCH):
            start = int(torch.randint(len(masks) - BATCH, ()))
            loss = nn.functional.cross_entropy(model(rows[batch] * masks[start : start + BATCH]), labels[batch])
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()


def report(model: nn.Module, rows: Tensor, labels: Tensor, classes: list[str]) -> None:
    with torch.no_grad():
        guesses = model.eval()(rows / 255).argmax(1)
    slips = Counter(f"{classes[a]}→{classes[b]}" for a, b in zip(labels, guesses, strict=True) if a != b)
    print(f"Right on {1 - slips.total() / len(labels):.3f} of {len(labels)} glyphs of held-out fonts.")
    print(*(f"{slip} {count}" for slip, count in slips.most_common(40)), sep=", ")


def main() -> None:
    folder = Path(sys.argv[1])
    torch.manual_seed(1)
    torch.set_flush_denormal(True)
    rows, labels, classes = load(folder, "train")
    model = network(rows.shape[1], len(classes))
    train(model, rows, labels)
    report(model, *load(folder, "validation"))
    export_model(model, (rows[:: len(rows) // 3] / 255)[:, :, None, None], Path("public/models/glyphs"))


if __name__ == "__main__":
    main()
