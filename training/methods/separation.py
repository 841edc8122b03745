"""Trains a backbone by gradual class separation and by weighted cross-entropy, on the same batches."""

import argparse
from collections import defaultdict

import torch
from torch import nn
from torch.nn import functional
from torch.optim.swa_utils import update_bn

from training.classifier.network import infer, stretched
from training.classifier.samples import CODES
from training.classifier.validate import labels_of, macro_f1
from training.methods.features import cost_of, write_features
from training.methods.objectives import FEATURES, CrossEntropy, Separation, Trial, fisher_ratio
from training.methods.panels import Panels, method_options, method_panels, stratified, vary

BATCH = 120
NORM_PANELS = 4 * BATCH
HEAD_WIDTH = 256
HEAD_STEPS = 100
# Keeps a feature that never varies from being divided by zero.
LEAST_SPREAD = 0.01
# Class separation puts nearly all variance in a direction or two, and a head would not converge on the rest.
# Directions are evened out down to a floor: the better of these on validation.
VARIANCE_FLOORS = (1, 30)

Curve = list[dict[str, float]]


def fit_head(features: torch.Tensor, labels: torch.Tensor, floor: float) -> nn.Sequential:
    """Two layers, fitted on standardised and decorrelated features. Both steps are then folded into the first."""
    mean, spread = features.mean(0), features.std(0).clamp(min=LEAST_SPREAD)
    variances, directions = torch.linalg.eigh(((features - mean) / spread).T.cov())
    whitening = directions / spread[:, None] / (variances.clamp(min=0) + floor).sqrt()
    first = nn.Linear(FEATURES, HEAD_WIDTH)
    head = nn.Sequential(first, nn.ReLU(), nn.Linear(HEAD_WIDTH, len(CODES)))
    optimiser = torch.optim.AdamW(head.parameters(), 3e-3, weight_decay=0.1, fused=True)
    whitened = (features - mean) @ whitening
    for _ in range(HEAD_STEPS):
        optimiser.zero_grad()
        functional.cross_entropy(head(whitened), labels).backward()
        optimiser.step()
    head.requires_grad_(False)
    first.weight.copy_(first.weight @ whitening.T)
    first.bias.sub_(first.weight @ mean)
    return head


def run_trials(trials: list[Trial], panels: Panels, options: argparse.Namespace) -> dict[Trial, Curve]:
    """Each point of a curve is that of a fresh two-layer head on the validation panels. A trial keeps its last."""
    pictures, labels = stretched(panels.train, options.side), labels_of(panels.train)
    held_pictures, held_labels = stretched(panels.validation, options.side), labels_of(panels.validation)

    def measure(trial: Trial) -> dict[str, float]:
        # Batch norm's running statistics lag far behind the weights early in a run.
        update_bn([vary(pictures[stratified(len(pictures), NORM_PANELS)])], trial.extractor)
        features = infer(trial.extractor.eval(), pictures)
        held = infer(trial.extractor, held_pictures)
        heads = [fit_head(features, labels, floor) for floor in VARIANCE_FLOORS]
        head = trial.heads["two-layer"] = max(heads, key=lambda head: int((head(held).argmax(1) == held_labels).sum()))
        guesses = head(held).argmax(1)
        return {
            "accuracy": float((guesses == held_labels).float().mean()),
            "macroF1": macro_f1(guesses, held_labels),
            "fisherRatio": fisher_ratio(features, labels),
        }

    measured = {1, *(options.steps * (point + 1) // options.points for point in range(options.points))}
    curves: dict[Trial, Curve] = defaultdict(list)
    for step in range(1, options.steps + 1):
        batch = stratified(len(pictures), BATCH)
        pixels = vary(pictures[batch])
        for trial in trials:
            trial.learn(pixels, labels[batch], step)
            if step in measured:
                curves[trial].append({"step": step, **measure(trial)})
                print(type(trial).__name__, trial.setting, curves[trial][-1], flush=True)
    return curves


def main() -> None:
    parser = method_options(__doc__)
    parser.add_argument("--backbone", default="resnet18.a1_in1k", help="as timm names it")
    parser.add_argument("--steps", type=int, default=600)
    parser.add_argument("--side", type=int, default=64, help="of the input, in pixels")
    parser.add_argument("--points", type=int, default=4, help="on each learning curve, beside the first step's")
    parser.add_argument("--pushes", nargs="+", type=float, default=[3, 0.01], help="the bounds on λ to try")
    parser.add_argument("--rates", nargs="+", type=float, default=[0.01], help="cross-entropy's, to try")
    options = parser.parse_args()

    panels = method_panels(options)
    labels = labels_of(panels.train)
    objectives: dict[str, list[Trial]] = {
        "separation": [Separation(options.backbone, push) for push in options.pushes],
        "cross-entropy": [CrossEntropy(options.backbone, rate, labels, options.steps) for rate in options.rates],
    }
    curves = run_trials([trial for trials in objectives.values() for trial in trials], panels, options)
    pictures = stretched(panels.described, options.side)
    for objective, trials in objectives.items():
        best = max(trials, key=lambda trial: curves[trial][-1]["accuracy"])
        tensors = {"features": infer(best.extractor.eval(), pictures), **best.heads.state_dict()}
        details = {"setting": best.setting, "curve": curves[best], **cost_of(best.extractor, pictures[:1])}
        write_features(options.out / f"{options.backbone.split('.')[0]}-{objective}", panels, tensors, details)


if __name__ == "__main__":
    main()
