"""What the network learns to say of a picture. src/stages/charts/seeing/channels.ts lists the same channels."""

from enum import IntEnum

import cv2
import numpy as np

FINE, COARSE = 2, 4
"""Pixels to a cell of the network's two outputs."""
STYLE_SIZE = 8
MOST_SPOTS, MOST_SAMPLES = 1024, 128

Point = tuple[float, float]
Box = tuple[float, float, float, float]


class Spot(IntEnum):
    """A high end is the upper one, or the right one where values run across."""

    X_TICK = 0
    Y_TICK = 1
    MARKER = 2
    BAR_END = 3
    MIDDLE = 4
    BOX_HIGH = 5
    BOX_LOW = 6
    WHISKER_HIGH = 7
    WHISKER_LOW = 8
    SWATCH = 9
    BREAK = 10


class Ridge(IntEnum):
    LINE = 0
    BAR = 1


class Area(IntEnum):
    NONE = 0
    BAR = 1
    BAR_ACROSS = 2
    LINE = 3
    SCATTER = 4
    BOX = 5
    BOX_ACROSS = 6
    FOREST = 7


class Role(IntEnum):
    OTHER = 0
    X_LABEL = 1
    Y_LABEL = 2
    X_TITLE = 3
    Y_TITLE = 4
    KEY = 5


class Labels:
    def __init__(self, width: int, height: int) -> None:
        self.spots: list[tuple[float, ...]] = []
        """Kind, place, and how far the spot spreads each way."""
        self.samples: list[tuple[float, ...]] = []
        """Place, chart and series: marks of one series must get alike styles."""
        self.ridges = np.zeros((len(Ridge), height // FINE, width // FINE), np.uint8)
        self.areas = np.zeros((height // COARSE, width // COARSE), np.uint8)
        self.roles = np.zeros_like(self.areas)
        self.chart = 0

    def spot(self, kind: Spot, at: Point, spread: Point = (0, 0), series: int | None = None) -> None:
        self.spots.append((kind, *at, *(min(max(side, 1.9), 6) for side in spread)))
        if series is not None:
            self.sample(at, series, 4 if kind == Spot.SWATCH else 1)

    def sample(self, at: Point, series: int, weight: float = 1) -> None:
        self.samples.append((*at, self.chart, series, weight))

    def ridge(self, kind: Ridge, points: np.ndarray) -> None:
        cv2.polylines(self.ridges[kind], [fixed_point(points, 1 / FINE)], False, (255,), 1, cv2.LINE_AA, 4)

    def area(self, kind: Area, box: Box) -> None:
        left, top, right, bottom = (max(0, round(edge / COARSE)) for edge in box)
        self.areas[top:bottom, left:right] = kind

    def role(self, kind: Role, corners: np.ndarray) -> None:
        cv2.fillConvexPoly(self.roles, fixed_point(corners, 1 / COARSE), (int(kind),), cv2.LINE_8, 4)

    def erase(self, box: Box) -> None:
        """Forgets the marks that something has been drawn over."""
        left, top, right, bottom = box
        self.spots = [row for row in self.spots if not (left < row[1] < right and top < row[2] < bottom)]
        self.samples = [row for row in self.samples if not (left < row[0] < right and top < row[1] < bottom)]
        left, top, right, bottom = (max(0, round(edge / FINE)) for edge in box)
        self.ridges[:, top:bottom, left:right] = 0

    def packed(self) -> dict[str, np.ndarray]:
        """In arrays of fixed shape. A row that is not used starts with -1."""
        spots = np.full((MOST_SPOTS, 5), -1, np.float32)
        spots[: len(self.spots)] = np.reshape(self.spots[:MOST_SPOTS], (-1, 5))
        rows = np.reshape(self.samples, (-1, 5))
        rows = rows[np.argsort(np.random.exponential(size=len(rows)) / rows[:, 4] ** 2)[:MOST_SAMPLES], :4]
        samples = np.full((MOST_SAMPLES, 4), -1, np.float32)
        samples[: len(rows)] = rows
        return {"spots": spots, "samples": samples, "ridges": self.ridges, "areas": self.areas, "roles": self.roles}


def fixed_point(points: np.ndarray, scale: float) -> np.ndarray:
    """As OpenCV takes points with a shift of 4: it counts from a pixel's middle."""
    return np.rint((np.asarray(points) * scale - 0.5) * 16).astype(np.int32)
