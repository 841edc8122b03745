"""What the published methods share: their panels, and how those are drawn and varied."""

import argparse
import math
from dataclasses import dataclass
from pathlib import Path

import torch
from torch.nn import functional

from training.classifier.gather import gather, panel_options
from training.classifier.samples import CODES, Sample, lot, picture_paths

LARGEST_TURN = math.radians(15)
SMALLEST_CROP = 0.75
# The SVMs are fitted on this share of each class, but on no fewer than this many, so that they take minutes.
SVM_SHARE = 0.25
LEAST_FOR_SVM = 30


@dataclass(frozen=True)
class Panels:
    train: list[Sample]
    """The shipped classifier's labelled training panels, in the order of their classes."""
    for_svm: list[Sample]
    validation: list[Sample]
    scored: list[Sample]
    """Without their labels, which only the benchmark reads."""

    @property
    def described(self) -> list[Sample]:
        """Those whose features are written, in the order of the rows."""
        return self.for_svm + self.validation + self.scored


def method_options(description: str | None) -> argparse.ArgumentParser:
    parser = panel_options(description, out="out/networks")
    parser.add_argument("--score", type=Path, required=True, help="the panels that the benchmark will score")
    return parser


def method_panels(options: argparse.Namespace) -> Panels:
    real, drawn, held = gather(options)
    ranked = sorted(real + drawn, key=lambda sample: (sample.kind != "paper", lot(sample.path.stem)))
    classes = [[sample for sample in ranked if sample.code == code] for code in CODES]
    return Panels(
        train=[sample for own in classes for sample in own],
        for_svm=[sample for own in classes for sample in own[: max(LEAST_FOR_SVM, round(SVM_SHARE * len(own)))]],
        validation=[sample for part in held.values() for sample in part],
        scored=[Sample(path, None, path.stem, "scored", "paper") for path in picture_paths(options.score)],
    )


def stratified(total: int, size: int) -> torch.Tensor:
    """One index from each of `size` equal stretches, so that classes, being in order, keep their shares."""
    places = (torch.arange(size) + torch.rand(size)) * (total / size)
    return places.long().clamp(max=total - 1)


def vary(pictures: torch.Tensor) -> torch.Tensor:
    """Flips, rotates and crops each picture."""
    turn, zoom, flip, across, down = torch.rand(5, len(pictures)) * 2 - 1
    size = 1 - (1 - SMALLEST_CROP) * zoom.abs()
    cos, sin, side = size * torch.cos(LARGEST_TURN * turn), size * torch.sin(LARGEST_TURN * turn), flip.sign()
    moves = torch.stack([side * cos, -sin, (1 - size) * across, side * sin, cos, (1 - size) * down], 1)
    grid = functional.affine_grid(moves.view(-1, 2, 3), list(pictures.shape), align_corners=False)
    varied = functional.grid_sample(pictures.float(), grid, padding_mode="border", align_corners=False)
    return varied.contiguous(memory_format=torch.channels_last)
