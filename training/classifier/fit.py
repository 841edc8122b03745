"""Fine-tunes the classifier on the labels, the teacher's soft labels and the teacher's features."""

import random
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import torch
from PIL import Image
from torch import nn
from torch.nn import functional

from training.classifier.augment import augment
from training.classifier.network import Classifier, as_batch
from training.classifier.samples import CODES, Sample
from training.classifier.teacher import FEATURES, teacher_features, teacher_labels

BATCH = 32
RATE = 7e-4
WARM_UP_STEPS = 40
COOLING_SHARE = 0.6
TEACHER_SHARE = 0.25
IMITATION_WEIGHT = 2.0
# How often a panel is drawn, by how much it looks like what the product meets.
KIND_WEIGHTS = {"paper": 1.0, "textbook": 0.6, "domain": 0.4, "drawn": 0.2}
UNLABELLED_WEIGHT = 0.5
# 0 keeps the classes' own shares and 1 makes them equal.
BALANCE = 0.35


@dataclass(frozen=True)
class Lesson:
    sample: Sample
    target: torch.Tensor
    """Class probabilities."""
    features: torch.Tensor
    """The teacher's, centred; zero where there is nothing to imitate."""

    @property
    def code(self) -> str:
        return CODES[int(self.target.argmax())]


def prepare_lessons(real: list[Sample], drawn: list[Sample], cache: Path) -> list[Lesson]:
    features = teacher_features(real, cache)
    certain = dict(zip(CODES, torch.eye(len(CODES)), strict=True))
    return [
        Lesson(sample, certain[sample.code].lerp(soft, TEACHER_SHARE) if sample.code else soft, row)
        for sample, soft, row in zip(real, teacher_labels(real, features), features - features.mean(0), strict=True)
    ] + [Lesson(sample, certain[sample.code], torch.zeros(FEATURES)) for sample in drawn if sample.code]


def fit(lessons: list[Lesson], steps: int, checkpoint: Path) -> Classifier:
    """Resumes from `checkpoint`, also with more lessons or steps than it began with."""
    network, imitator = Classifier(), nn.Linear(1280, FEATURES)
    parts = nn.ModuleList([network, imitator]).to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    groups = [network.tuned.parameters(), [*network.head.parameters(), *imitator.parameters()]]
    optimiser = torch.optim.AdamW([{"params": group} for group in groups], weight_decay=0.05, fused=True)
    done = 0
    if checkpoint.exists():
        done, weights, moments = torch.load(checkpoint)
        parts.load_state_dict(weights)
        optimiser.load_state_dict(moments)
    network.frozen.eval()
    chances = _chances(lessons)
    siblings = defaultdict(list)
    for lesson in lessons:
        siblings[lesson.sample.article, lesson.code].append(lesson.sample)

    def view(lesson: Lesson) -> Image.Image:
        others = siblings[lesson.sample.article, lesson.code]
        return augment(lesson.sample.open(), lesson.code, lambda: random.choice(others).open())

    for step in range(done + 1, steps + 1):
        random.seed(step)
        rate = RATE * min(1, step / WARM_UP_STEPS, (steps + 1 - step) / (COOLING_SHARE * steps))
        optimiser.param_groups[0]["lr"], optimiser.param_groups[1]["lr"] = rate, 3 * rate
        batch = random.choices(lessons, chances, k=BATCH)
        scores, features = network(as_batch([view(lesson) for lesson in batch]))
        mistakes = functional.cross_entropy(scores, torch.stack([lesson.target for lesson in batch]))
        likeness = functional.cosine_similarity(imitator(features), torch.stack([lesson.features for lesson in batch]))
        optimiser.zero_grad()
        (mistakes - IMITATION_WEIGHT * likeness.mean()).backward()
        optimiser.step()
        if step % 25 == 0 or step == steps:
            print(f"step {step}: cross-entropy {mistakes:.2f}, likeness {likeness.mean():.2f}", flush=True)
            torch.save((step, parts.state_dict(), optimiser.state_dict()), checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
    return network.eval()


def _chances(lessons: list[Lesson]) -> list[float]:
    weights = [KIND_WEIGHTS[lesson.sample.kind] if lesson.sample.code else UNLABELLED_WEIGHT for lesson in lessons]
    totals: defaultdict[str, float] = defaultdict(float)
    for lesson, weight in zip(lessons, weights, strict=True):
        totals[lesson.code] += weight
    return [weight / totals[lesson.code] ** BALANCE for lesson, weight in zip(lessons, weights, strict=True)]
