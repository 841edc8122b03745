"""Two ways to train one feature extractor: gradual class separation, and class-weighted cross-entropy."""

import math
from typing import Any

import timm
import torch
from torch import nn
from torch.nn import functional

from training.classifier.network import normalise
from training.classifier.samples import CODES
from training.precision import quick_precision

FEATURES = 500
PUSH_GROWTH = 1.01
# Bounds the pole of 1 / sqrt(gap).
SMALLEST_GAP = 0.01
# The shares of the run after which cross-entropy's rate is cut tenfold.
RATE_CUTS = (0.5, 0.8)


class Extractor(nn.Module):
    def __init__(self, backbone: str) -> None:
        super().__init__()
        network: Any = timm.create_model(backbone, pretrained=True, num_classes=0)
        self.backbone = network
        # Such convolutions take longer in half precision than in full.
        self.depthwise = any(isinstance(part, nn.Conv2d) and part.groups > 1 for part in network.modules())
        self.top = nn.Sequential(nn.Linear(network.head_hidden_size, FEATURES), nn.ReLU(), nn.BatchNorm1d(FEATURES))

    def forward(self, pixels: torch.Tensor) -> torch.Tensor:
        with quick_precision(not self.depthwise):
            pooled = self.backbone(normalise(pixels))
        return self.top(pooled.float())


class Trial:
    """An extractor in training."""

    optimiser: torch.optim.Optimizer

    def __init__(self, backbone: str, setting: float) -> None:
        self.extractor, self.setting = Extractor(backbone), setting
        self.heads = nn.ModuleDict()
        self.extractor.to(memory_format=torch.channels_last)  # type: ignore[call-overload]

    def loss(self, features: torch.Tensor, labels: torch.Tensor, step: int) -> torch.Tensor:
        raise NotImplementedError

    def learn(self, pixels: torch.Tensor, labels: torch.Tensor, step: int) -> None:
        features = self.extractor.train()(pixels)
        self.optimiser.zero_grad()
        self.loss(features, labels, step).backward()
        self.optimiser.step()


class Separation(Trial):
    """Its setting is the most that λ grows to."""

    def __init__(self, backbone: str, most_push: float) -> None:
        super().__init__(backbone, most_push)
        self.optimiser = torch.optim.Adadelta(self.extractor.parameters())

    def loss(self, features: torch.Tensor, labels: torch.Tensor, step: int) -> torch.Tensor:
        push = math.expm1(min(step * math.log(PUSH_GROWTH), math.log1p(self.setting)))
        return functional.mse_loss(features, class_targets(features.detach(), labels, push)[labels])


class CrossEntropy(Trial):
    """Its setting is the first learning rate."""

    def __init__(self, backbone: str, rate: float, all_labels: torch.Tensor, steps: int) -> None:
        super().__init__(backbone, rate)
        self.softmax = self.heads["softmax"] = nn.Sequential(nn.Linear(FEATURES, len(CODES)))
        self.weights, self.steps = 1 / torch.bincount(all_labels, minlength=len(CODES)).clamp(min=1), steps
        parameters = [*self.extractor.parameters(), *self.softmax.parameters()]
        self.optimiser = torch.optim.SGD(parameters, rate, momentum=0.9, weight_decay=5e-4)

    def loss(self, features: torch.Tensor, labels: torch.Tensor, step: int) -> torch.Tensor:
        self.optimiser.param_groups[0]["lr"] = self.setting / 10 ** sum(step > cut * self.steps for cut in RATE_CUTS)
        return functional.cross_entropy(self.softmax(features), labels, self.weights)


def class_means(features: torch.Tensor, labels: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """With each class's count."""
    members = functional.one_hot(labels, len(CODES)).T.float()
    counts = members.sum(1, keepdim=True)
    return members @ features / counts.clamp(min=1), counts


def class_targets(features: torch.Tensor, labels: torch.Tensor, push: float) -> torch.Tensor:
    """Each class's mean, moved away from those of the other classes present, and most from the nearest."""
    means, counts = class_means(features, labels)
    gaps = means[:, None] - means
    return means + push * (gaps.sign() / gaps.abs().clamp(min=SMALLEST_GAP).sqrt() * (counts > 0)).sum(1)


def fisher_ratio(features: torch.Tensor, labels: torch.Tensor) -> float:
    """The norm of the between-class scatter over that of the within-class scatter."""
    own_mean = class_means(features, labels)[0][labels]
    between, within = own_mean - features.mean(0), features - own_mean
    return float((between.T @ between).norm() / (within.T @ within).norm())
