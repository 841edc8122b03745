"""A sheet is a clean figure with the truth about its text, whether synthesised or cut from an article."""

import json
import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

Image = NDArray[np.uint8]
Floats = NDArray[np.float32]


@dataclass(frozen=True)
class Line:
    """A rectangle tight on ink, in pixels. `angle` is the reading direction in radians, with y pointing down."""

    x: float
    y: float
    length: float
    height: float
    angle: float
    text: str | None
    """None when the characters are unknown; empty for a mark that only looks like text."""

    def scaled(self, by: float) -> Line:
        return Line(self.x * by, self.y * by, self.length * by, self.height * by, self.angle, self.text)


@dataclass
class Sheet:
    image: Image
    lines: list[Line]
    unknown: list[list[float]]
    """Boxes that may hold text which is not among `lines`."""

    def scaled(self, by: float, image: Image) -> Sheet:
        """The same truth for `image`, which is `by` times as large."""
        unknown = [[side * by for side in box] for box in self.unknown]
        return Sheet(image, [line.scaled(by) for line in self.lines], unknown)

    def save(self, path: Path) -> None:
        quality = [cv2.IMWRITE_JPEG_QUALITY, 94, cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444]
        cv2.imwrite(str(path.with_suffix(".jpg")), self.image[..., ::-1], quality)
        truth = {"lines": [list(vars(line).values()) for line in self.lines], "unknown": self.unknown}
        # Training may be reading the folder.
        path.with_suffix(".part").write_text(json.dumps(truth, default=float))
        path.with_suffix(".part").replace(path.with_suffix(".json"))


def load_sheet(path: Path) -> Sheet:
    truth = json.loads(path.read_text())
    image = np.asarray(cv2.imread(str(path.with_suffix(".jpg")), cv2.IMREAD_COLOR_RGB))
    return Sheet(image, [Line(*line) for line in truth["lines"]], truth["unknown"])


def log_uniform(low: float, high: float) -> float:
    return float(low * (high / low) ** random.random())


def chance(probability: float) -> bool:
    return random.random() < probability


def degraded(sheet: Sheet) -> Sheet:
    """The sheet as a publisher might leave it: shrunk, blurred, scanned and compressed."""
    usual = float(np.median([line.height for line in sheet.lines if line.text != ""] or [12]))
    is_scan = chance(0.06)
    target = log_uniform(14, 24) if is_scan else log_uniform(6.5, 16) if chance(0.9) else log_uniform(16, 30)
    scale = target / usual if target > 16 else min(1, target / usual)
    shrinking = cv2.INTER_AREA if scale < 0.5 or (scale < 1 and chance(0.5)) else cv2.INTER_LINEAR
    image = cv2.resize(sheet.image, None, fx=scale, fy=scale, interpolation=shrinking)
    if chance(0.2):
        image = cv2.GaussianBlur(image, (0, 0), target * random.uniform(0.035, 0.075))
    if chance(0.3):
        gamma = log_uniform(0.65, 1.8)
        image = cv2.LUT(image, (255 * np.linspace(0, 1, 256) ** gamma).astype(np.uint8))
    if is_scan:
        grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
        grey = (grey + np.random.randint(-25, 25, grey.shape)).clip(0, 255).astype(np.uint8)
        if chance(0.7):
            # Black and white only, which breaks hairlines or fills in counters.
            level = float(np.percentile(grey[::4, ::4], 1)) + random.uniform(60, 150)
            grey = cv2.threshold(grey, min(level, 210), 255, cv2.THRESH_BINARY)[1]
        image = cv2.cvtColor(grey, cv2.COLOR_GRAY2RGB)
    if chance(0.04):
        image = cv2.bitwise_not(image)
    if chance(0.8):
        encoded = cv2.imencode(".jpg", image[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, random.randint(40, 95)])[1]
        image = np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR_RGB))
    return sheet.scaled(scale, np.asarray(image, np.uint8))


def endless_sheets(data: Path, real_share: float) -> Iterator[Sheet]:
    """Degraded training sheets. The folders are listed anew now and then, so they may grow during training."""
    while True:
        synthetic, real = (list((data / folder).glob("*.json")) for folder in ("synthetic", "real"))
        for _ in range(500):
            yield degraded(load_sheet(random.choice(real if real and chance(real_share) else synthetic)))
