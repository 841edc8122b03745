"""A plot area, in which `u` runs along the positions and `v` along the values, each from 0 to 1."""

import random
from dataclasses import dataclass

import numpy as np

from training.charts.drawing.canvas import Canvas, Colour
from training.charts.drawing.chance import chance, pick, spread
from training.charts.labels import Box, Point, Spot

Font = tuple[str, float, Colour]


@dataclass
class Plot:
    canvas: Canvas
    box: Box
    across: bool
    """Whether the values run across the page."""
    font: Font

    def at(self, u: float, v: float) -> Point:
        left, top, right, bottom = self.box
        x, y = (v, u) if self.across else (u, 1 - v)
        return left + x * (right - left), top + y * (bottom - top)

    def path(self, u: np.ndarray, v: np.ndarray) -> np.ndarray:
        left, top, right, bottom = self.box
        return np.stack((v, u) if self.across else (u, 1 - v), 1) * (right - left, bottom - top) + (left, top)

    def span(self, u: float, half: float, low: float, high: float) -> Box:
        return (*self.at(u - half, low), *self.at(u + half, high))

    @property
    def breadth(self) -> float:
        return self.box[3] - self.box[1] if self.across else self.box[2] - self.box[0]

    def rule(self, u: float, half: float, v: float, colour: Colour, width: float) -> None:
        self.canvas.line(self.at(u - half, v), self.at(u + half, v), colour, width)

    def spot(self, kind: Spot, u: float, v: float, half: float = 0, series: int | None = None) -> None:
        """A wide mark's edge is marked along all but its ends, which is easier to learn than its middle."""
        reach = max(0, half * self.breadth - 5)
        count = 1 + 2 * round(reach / 3)
        blur = min(half * self.breadth * 0.4, 3)
        for i in range(-(count // 2), count // 2 + 1):
            at = self.at(u + 2 * i * reach / count / self.breadth, v)
            self.canvas.labels.spot(kind, at, (0, blur) if self.across else (blur, 0), None if i else series)

    def whisker(
        self, u: float, ends: Point, cap: float, colour: Colour, width: float, series: int, dash: tuple[int, ...] = ()
    ) -> None:
        start, end = ends
        self.canvas.line(self.at(u, start), self.at(u, end), colour, width, dash)
        if cap:
            self.rule(u, cap, end, colour, width)
        self.spot(Spot.WHISKER_HIGH if end >= start else Spot.WHISKER_LOW, u, end, 0, series)

    def note(self, text: str, u: float, v: float, angle: float = 0) -> None:
        """Beyond a mark's end."""
        x, y = self.at(u, v)
        place, anchor = ((x + 3, y), (0, 0.5)) if self.across else ((x, y - 2), (0, 0.5) if angle else (0.5, 1))
        self.canvas.text(text, place, self.font, anchor, 0 if self.across else angle)

    def comparisons(self, tops: list[Point]) -> None:
        """Stars and brackets, which look much like marks."""
        sign = pick({"*": 4, "**": 2, "***": 2, "#": 1, "a": 1, "ns": 1, "p<0.01": 1, "†": 0.3})
        for u, v in tops:
            if chance(0.3) and len(sign) < 4:
                self.note(sign, u, v)
        width, drop = spread(0.6, 1.8), random.choice((0, 0.015, 0.03, 0.08))
        for level in range(pick({0: 3, 1: 2, 2: 1, 4: 0.5}) if len(tops) > 1 else 0):
            first = random.randrange(len(tops) - 1)
            covered = tops[first : first + random.randint(2, 4)]
            v = max(top for _, top in covered) + 0.03 + drop + 0.06 * level
            if v < 1.05:
                ends = covered[0][0], covered[-1][0]
                self.canvas.line(self.at(ends[0], v), self.at(ends[1], v), self.font[2], width)
                for u in ends:
                    self.canvas.line(self.at(u, v), self.at(u, v - drop), self.font[2], width)
                self.note(sign, sum(ends) / 2, v)
