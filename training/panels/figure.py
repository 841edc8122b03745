"""A figure with its true panels."""

import math
from dataclasses import dataclass, field
from typing import Self

import numpy as np

Box = tuple[float, float, float, float]


@dataclass
class Panel:
    parts: list[Box]
    """Its pictures, titles and letter. Where panels interlock, these say whose the ink is."""
    letter: Box | None = None

    @property
    def box(self) -> Box:
        return union(self.parts)


@dataclass
class Figure:
    picture: np.ndarray
    panels: list[Panel] = field(default_factory=list)
    named: int = 0
    """How many letters the caption names."""

    def moved(self, picture: np.ndarray, scale: tuple[float, float], shift: tuple[float, float]) -> Self:
        def move(box: Box) -> Box:
            return moved(box, scale, shift)

        panels = [Panel([*map(move, it.parts)], it.letter and move(it.letter)) for it in self.panels]
        return type(self)(picture, panels, self.named)


def moved(box: Box, scale: tuple[float, float], shift: tuple[float, float]) -> Box:
    (a, b), (x, y) = scale, shift
    return box[0] * a + x, box[1] * b + y, box[2] * a + x, box[3] * b + y


def union(boxes: list[Box]) -> Box:
    left, top, right, bottom = zip(*boxes, strict=True)
    return min(left), min(top), max(right), max(bottom)


def area(box: Box) -> float:
    return max(0, box[2] - box[0]) * max(0, box[3] - box[1])


def shared_area(a: Box, b: Box) -> float:
    return area((max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])))


def covering(box: Box) -> tuple[slice, slice]:
    """The rows and columns that the box touches."""
    left, top, right, bottom = (max(0, edge) for edge in box)
    return slice(int(top), math.ceil(bottom)), slice(int(left), math.ceil(right))
