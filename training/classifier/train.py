"""Trains the panel classifier on folders of class folders, calibrates it and exports it."""

import torch
from torch import nn

from training.classifier.fit import fit, prepare_lessons
from training.classifier.gather import gather, panel_options
from training.classifier.head import refit_head
from training.classifier.network import SIDE, Classifier, infer, stretched
from training.classifier.samples import CODES, Sample
from training.classifier.validate import evidence_table, fit_temperature, labels_of, summary
from training.export import export_model


class Calibrated(nn.Module):
    """Gives class probabilities and pooled features."""

    def __init__(self, network: Classifier, temperature: float) -> None:
        super().__init__()
        self.network, self.sharpness = network, 1 / temperature

    def forward(self, pixels: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        scores, features = self.network(pixels)
        return torch.softmax(scores * self.sharpness, 1), features


def without(codes: list[str], samples: list[Sample]) -> list[Sample]:
    """Any unlabelled panel may be of a withheld class, so those go too."""
    return [sample for sample in samples if not codes or sample.code not in (None, *codes)]


def main() -> None:
    parser = panel_options(__doc__, out="public/models/classifier")
    parser.add_argument("--steps", type=int, default=1200)
    parser.add_argument("--withhold", nargs="+", default=[], choices=CODES, help="classes to leave out wholly")
    options = parser.parse_args()

    real, drawn, held = gather(options)
    real, drawn = without(options.withhold, real), without(options.withhold, drawn)
    held = {name: without(options.withhold, part) for name, part in held.items()}
    checkpoint = options.work / "-".join([*sorted(options.withhold), "checkpoint.pt"])
    network = fit(prepare_lessons(real, drawn, options.work / "teacher"), options.steps, checkpoint)
    refit_head(network, [sample for sample in real if sample.code])

    all_held = [sample for part in held.values() for sample in part]
    scores = infer(lambda pixels: network(pixels)[0], stretched(all_held, SIDE))
    temperature = fit_temperature(scores, labels_of(all_held))
    print(evidence_table(real + drawn, all_held, scores.argmax(1)))
    print(f"Temperature {temperature:.2f}")
    probabilities = torch.softmax(scores / temperature, 1).split([len(part) for part in held.values()])
    for (name, part), given in zip(held.items(), probabilities, strict=True):
        if part:
            print(f"Unseen {name}: {summary(given, labels_of(part))}")
    export_model(Calibrated(network, temperature).eval(), stretched(drawn[:1], 64), options.out)


if __name__ == "__main__":
    main()
