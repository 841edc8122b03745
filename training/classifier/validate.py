"""Calibrates the classifier on held-out panels and scores it there."""

import numpy as np
import torch
from sklearn.metrics import f1_score
from torch.nn import functional

from training.classifier.samples import CODES, Sample

CALIBRATION_BINS = 10
# A class with fewer panels than this is too noisy for the macro average.
LEAST_PANELS = 10


def labels_of(samples: list[Sample]) -> torch.Tensor:
    return torch.tensor([CODES.index(str(sample.code)) for sample in samples])


def fit_temperature(scores: torch.Tensor, labels: torch.Tensor) -> float:
    return float(min(np.arange(0.5, 3, 0.02), key=lambda t: float(functional.cross_entropy(scores / t, labels))))


def macro_f1(guesses: torch.Tensor, labels: torch.Tensor) -> float:
    common = [label for label, count in enumerate(torch.bincount(labels)) if count >= LEAST_PANELS]
    return float(f1_score(labels, guesses, labels=common, average="macro"))


def summary(probabilities: torch.Tensor, labels: torch.Tensor) -> str:
    confidence, guesses = probabilities.max(1)
    right = (guesses == labels).float()
    bins = (confidence * CALIBRATION_BINS).long().clamp(max=CALIBRATION_BINS - 1)
    error = torch.bincount(bins, right - confidence).abs().sum() / len(labels)
    return (
        f"{len(labels)} panels, accuracy {right.mean():.3f}, "
        f"macro F1 {macro_f1(guesses, labels):.3f}, calibration error {error:.3f}"
    )


def evidence_table(train: list[Sample], held: list[Sample], guesses: torch.Tensor) -> str:
    """What stands behind each class, as Markdown for the model card."""
    f1 = f1_score(labels_of(held), guesses, labels=range(len(CODES)), average=None, zero_division=0)
    rows = ["| Class | From papers | Articles | Other real | Drawn | Held out | F1 |", "| --- " * 7 + "|"]
    for code, score in zip(CODES, f1, strict=True):
        own = [sample for sample in train if sample.code == code]
        articles = [sample.article for sample in own if sample.kind == "paper"]
        drawn = sum(sample.kind == "drawn" for sample in own)
        tested = sum(sample.code == code for sample in held)
        cells = [code, len(articles), len(set(articles)), len(own) - len(articles) - drawn, drawn, tested]
        rows.append(f"| {' | '.join(map(str, cells))} | {f'{score:.2f}' if tested >= 5 else ''} |")
    return "\n".join(rows)
