"""DINOv2's view of each panel: features for the small network to imitate, and soft labels."""

import hashlib
from pathlib import Path
from typing import Any

import numpy as np
import timm
import torch
from PIL import Image
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

from training.classifier.network import as_batch, normalise
from training.classifier.samples import CODES, Sample
from training.precision import quick_precision

TEACHER = "vit_small_patch14_dinov2.lvd142m"
SIDE = 182
FEATURES = 768
PROBE_STRENGTH = 30.0


@torch.no_grad()
def teacher_features(samples: list[Sample], cache: Path) -> torch.Tensor:
    """The class token beside the mean patch token, at unit length. Each panel is computed once, ever."""
    cache.mkdir(parents=True, exist_ok=True)
    files = [cache / f"{hashlib.sha1(sample.path.read_bytes()).hexdigest()}.npy" for sample in samples]
    missing = [(sample, file) for sample, file in zip(samples, files, strict=True) if not file.exists()]
    if missing:
        teacher: Any = timm.create_model(TEACHER, pretrained=True, img_size=SIDE).eval()
        for start in range(0, len(missing), 4):
            part = missing[start : start + 4]
            pictures = [sample.open().resize((SIDE, SIDE), Image.Resampling.BICUBIC) for sample, _ in part]
            with quick_precision():
                tokens = teacher.forward_features(normalise(as_batch(pictures))).float()
            for (_, file), row in zip(part, torch.cat([tokens[:, 0], tokens[:, 1:].mean(1)], 1), strict=True):
                np.save(file, row.numpy())
    return torch.nn.functional.normalize(torch.from_numpy(np.stack([np.load(file) for file in files])))


def teacher_labels(samples: list[Sample], features: torch.Tensor) -> torch.Tensor:
    """Class probabilities from a linear probe that never saw the panel's own article."""
    labels = np.array([CODES.index(sample.code) if sample.code else -1 for sample in samples])
    probabilities = np.zeros((len(samples), len(CODES)), np.float32)
    for fit, rest in GroupKFold(5).split(labels, groups=[sample.article for sample in samples]):
        known = fit[labels[fit] >= 0]
        probe = LogisticRegression(C=PROBE_STRENGTH, max_iter=200).fit(features[known], labels[known])
        probabilities[np.ix_(rest, probe.classes_)] = probe.predict_proba(features[rest])
    return torch.from_numpy(probabilities)
