"""Trains the panel classifier on folders of class folders, calibrates it and exports it."""

import argparse
from pathlib import Path

import torch
from torch import nn

from training.classifier.drawn.draw import drawn_samples
from training.classifier.fit import fit, prepare_lessons
from training.classifier.network import Classifier, as_batch
from training.classifier.samples import read_folder, split, thin_collections
from training.classifier.validate import class_scores, evidence_table, fit_temperature, labels_of, summary
from training.export import export_model


class Calibrated(nn.Module):
    """Gives class probabilities and pooled features."""

    def __init__(self, network: Classifier, temperature: float) -> None:
        super().__init__()
        self.network, self.sharpness = network, 1 / temperature

    def forward(self, pixels: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        scores, features = self.network(pixels)
        return torch.softmax(scores * self.sharpness, 1), features


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, help="a sub-folder not named for a class is unlabelled")
    parser.add_argument("--work", type=Path, default=Path("out/classifier"), help="for caches and the checkpoint")
    parser.add_argument("--out", type=Path, default=Path("public/models/classifier"))
    parser.add_argument("--steps", type=int, default=1200)
    options = parser.parse_args()

    real, held = split(thin_collections([sample for folder in options.folders for sample in read_folder(folder)]))
    drawn = drawn_samples(options.work / "drawn")
    network = fit(prepare_lessons(real, drawn, options.work / "teacher"), options.steps, options.work / "checkpoint.pt")

    all_held = [sample for part in held.values() for sample in part]
    scores = class_scores(network, all_held)
    temperature = fit_temperature(scores, labels_of(all_held))
    print(evidence_table(real + drawn, all_held, scores.argmax(1)))
    print(f"Temperature {temperature:.2f}")
    probabilities = torch.softmax(scores / temperature, 1).split([len(part) for part in held.values()])
    for (name, part), given in zip(held.items(), probabilities, strict=True):
        if part:
            print(f"Unseen {name}: {summary(given, labels_of(part))}")
    example = as_batch([drawn[0].open().resize((64, 64))])
    export_model(Calibrated(network, temperature).eval(), example, options.out)


if __name__ == "__main__":
    main()
