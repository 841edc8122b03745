"""The panel classifier: EfficientNet-Lite0, which has only ops that are quick on WASM."""

from collections.abc import Callable
from typing import Any

import numpy as np
import timm
import torch
from PIL import Image
from torch import nn

from training.classifier.samples import CODES, Sample

BACKBONE = "efficientnet_lite0.ra_in1k"
SIDE = 224
INFERENCE_BATCH = 32
FROZEN_STAGES = 3


def as_batch(pictures: list[Image.Image]) -> torch.Tensor:
    """RGB from 0 to 255, stored channels-last."""
    return torch.from_numpy(np.stack([np.asarray(picture) for picture in pictures])).permute(0, 3, 1, 2).float()


def normalise(pixels: torch.Tensor) -> torch.Tensor:
    """ImageNet's mean and spread, averaged over the channels."""
    return pixels * (1 / 57.6) + (-114.5 / 57.6)


def stretched(samples: list[Sample], side: int) -> torch.Tensor:
    """Whole panels as bytes."""
    return torch.cat(
        [as_batch([sample.open().resize((side, side), Image.Resampling.BILINEAR)]).byte() for sample in samples]
    )


@torch.no_grad()
def infer(network: Callable[[torch.Tensor], torch.Tensor], inputs: torch.Tensor) -> torch.Tensor:
    return torch.cat([network(part.float()) for part in inputs.split(INFERENCE_BATCH)])


class Classifier(nn.Module):
    """Gives class scores (logits) and pooled features."""

    def __init__(self) -> None:
        super().__init__()
        backbone: Any = timm.create_model(BACKBONE, pretrained=True, drop_path_rate=0.1)
        # The early stages cost half the time and hold few weights, so they stay as ImageNet left them.
        self.frozen = nn.Sequential(backbone.conv_stem, backbone.bn1, *backbone.blocks[:FROZEN_STAGES])
        self.frozen.requires_grad_(False)
        self.tuned = nn.Sequential(*backbone.blocks[FROZEN_STAGES:], backbone.conv_head, backbone.bn2)
        self.dropout = nn.Dropout(0.2)
        self.head = nn.Linear(backbone.num_features, len(CODES))

    def forward(self, pixels: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        features = self.tuned(self.frozen(normalise(pixels))).mean((2, 3))
        return self.head(self.dropout(features)), features
