"""Draws at twice the size, quickly. Places and widths are in pixels of the finished picture."""

import math
from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np

from training.charts.drawing.words import typeset
from training.charts.labels import Box, Labels, Point, Role, fixed_point

ZOOM = 2
Colour = tuple[int, ...]
BLACK, WHITE = (0, 0, 0), (255, 255, 255)
Points = np.ndarray | Sequence[Point]
HATCHES = ("/", "\\", "x", "-", "|", "+", ".", "checks")


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.pixels = np.full((height * ZOOM, width * ZOOM, 3), 255, np.uint8)
        self.labels = Labels(width, height)

    def region(self, box: Box) -> np.ndarray:
        left, right = sorted(max(0, round(x * ZOOM)) for x in box[::2])
        top, bottom = sorted(max(0, round(y * ZOOM)) for y in box[1::2])
        return self.pixels[top : max(bottom, top + 1), left : max(right, left + 1)]

    def fill(self, box: Box, colour: Colour) -> None:
        region = self.region(box)
        if region.size:
            cv2.rectangle(region, (0, 0), region.shape[1::-1], colour, -1)

    def hatch(self, box: Box, pattern: str, pitch: int, colour: Colour) -> None:
        region = self.region(box)
        region[_hatching(pattern, pitch)[: region.shape[0], : region.shape[1]]] = colour

    def shade(self, box: Box, axis: int, strength: float) -> None:
        region = self.region(box)
        if region.size:
            ramp = np.linspace(0, strength, region.shape[axis], dtype=np.float32)
            region += ((255 - region) * np.expand_dims(ramp, (1 - axis, 2))).astype(np.uint8)

    def outline(self, box: Box, colour: Colour, width: float) -> None:
        left, top, right, bottom = box
        for a, b in (((left, top), (right, top)), ((left, bottom), (right, bottom))):
            self.line(a, b, colour, width)
        for a, b in (((left, top), (left, bottom)), ((right, top), (right, bottom))):
            self.line(a, b, colour, width)

    def line(self, a: Point, b: Point, colour: Colour, width: float, dash: Sequence[float] = ()) -> None:
        if dash or (a[0] != b[0] and a[1] != b[1]):
            return self.stroke([a, b], colour, width, dash)
        (left, right), (top, bottom), half = sorted((a[0], b[0])), sorted((a[1], b[1])), width / 2
        self.fill((left - half, top - half, right + half, bottom + half), colour)

    def stroke(self, points: Points, colour: Colour, width: float, dash: Sequence[float] = ()) -> None:
        path = np.asarray(points, float)
        pieces = list(fixed_point(_dashes(path, dash), ZOOM)) if dash else [fixed_point(path, ZOOM)]
        smooth = cv2.LINE_AA if width < 1.2 else cv2.LINE_8
        cv2.polylines(self.pixels, pieces, False, colour, max(1, round(width * ZOOM - 1)), smooth, 4)

    def polygon(self, points: Points, colour: Colour, opacity: float = 1) -> None:
        under = self.pixels.copy() if opacity < 1 else None
        cv2.fillPoly(self.pixels, [fixed_point(np.asarray(points), ZOOM)], colour, cv2.LINE_8, 4)
        if under is not None:
            cv2.addWeighted(self.pixels, opacity, under, 1 - opacity, 0, self.pixels)

    def text(
        self,
        text: str,
        at: Point,
        font: tuple[str, float, Colour],
        anchor: Point = (0.5, 0.5),
        angle: float = 0,
        role: Role = Role.OTHER,
    ) -> None:
        """`anchor` is the point of the unturned text, in shares of its size, that comes to lie at `at`."""
        name, size, colour = font
        ink = typeset(text, name, size * ZOOM)
        height, width = ink.shape
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        turn = np.array([[cos, sin], [-sin, cos]])
        corners = ((np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) - anchor) * (width, height)) @ turn.T
        corners += (at[0] * ZOOM, at[1] * ZOOM)
        left, top = (round(edge) for edge in corners.min(0))
        if angle:
            extent = [math.ceil(side) for side in np.ptp(corners, axis=0)]
            ink = cv2.warpAffine(ink, np.column_stack([turn, corners[0] - (left, top)]), extent)
        ink = ink[max(0, -top) :, max(0, -left) :]
        under = self.pixels[max(0, top) :, max(0, left) :][: ink.shape[0], : ink.shape[1]]
        if under.size:
            cover = ink[: under.shape[0], : under.shape[1]].astype(np.float32) / 255
            paint = cv2.rectangle(np.empty_like(under), (0, 0), under.shape[1::-1], colour, -1)
            under[:] = cv2.blendLinear(paint, under, cover, 1 - cover)
        if role:
            self.labels.role(role, corners / ZOOM)


def distances_along(path: np.ndarray) -> np.ndarray:
    return np.concatenate([[0], np.cumsum(np.hypot(*np.diff(path, axis=0).T))])


def points_along(path: np.ndarray, distances: np.ndarray) -> np.ndarray:
    along = distances_along(path)
    return np.stack([np.interp(distances, along, path[:, axis]) for axis in (0, 1)], -1)


def _dashes(path: np.ndarray, dash: Sequence[float]) -> np.ndarray:
    length = distances_along(path)[-1]
    edges = np.concatenate([[0], np.cumsum(np.tile(dash, int(length / sum(dash)) + 1))])[:-1].reshape(-1, 2)
    return points_along(path, np.linspace(edges[:, 0], edges[:, 1], 3, axis=1))


@cache
def _hatching(pattern: str, pitch: int) -> np.ndarray:
    y, x = np.mgrid[:pitch, :pitch]
    thick = max(2, pitch // 4)
    rising, falling, level, upright = (x + y) % pitch < thick, (x - y) % pitch < thick, y < thick, x < thick
    checks = (x < pitch / 2) ^ (y < pitch / 2)
    tiles = (rising, falling, rising | falling, level, upright, level | upright, level & upright, checks)
    return np.tile(tiles[HATCHES.index(pattern)], (1600 // pitch + 1,) * 2)
