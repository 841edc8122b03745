"""Axes with their ticks, labels, titles and grids."""

import math
import random
import textwrap
from dataclasses import dataclass, field
from itertools import batched, pairwise

import numpy as np

from training.charts.drawing.canvas import WHITE, Canvas, Colour
from training.charts.drawing.chance import chance, pick, spread
from training.charts.drawing.plot import Font
from training.charts.drawing.styles import grey
from training.charts.drawing.words import category_names, number_labels, phrase, power_labels, width_of
from training.charts.labels import Box, Point, Role, Spot


@dataclass
class Axis:
    places: list[float]
    """Of the labels, from 0 to 1."""
    labels: list[str]
    ticks: list[float]
    minor: list[float] = field(default_factory=list)
    zero: float = 0
    is_category: bool = False
    angle: float = 0
    title: str = ""
    depth: float = 0
    """How far the labels reach from the axis."""
    gap: float | None = None
    group_size: int = 0
    """Where a second row of labels names runs of this many categories."""


def value_axis(length: float, size: float, signed: bool, padded: bool) -> Axis:
    count = random.randint(3, max(3, min(13, int(length / size / 1.5))))
    first = random.uniform(0.02, 0.1) if padded else 0
    last = 1 - random.uniform(0.02, 0.8 / count) if chance(0.8 if padded else 0.15) else 1
    is_log = not signed and chance(0.1)
    places = np.linspace(first, last, min(count, 7) if is_log else count).tolist()
    zero = random.randint(1, count - 2) if signed else 0
    parts = [math.log10(i) for i in range(2, 10)] if is_log else pick({(): 7, (0.5,): 2, (0.2, 0.4, 0.6, 0.8): 1})
    minor = [a + (b - a) * part for a, b in pairwise(places) for part in parts]
    labels = power_labels(len(places)) if is_log else number_labels(count, zero)
    return Axis(places, labels, places, minor, places[zero])


def category_axis(count: int) -> Axis:
    pad = random.uniform(0, 0.5) if chance(0.4) else 0
    edges = (np.arange(count + 1) + pad) / (count + 2 * pad)
    places = ((edges[1:] + edges[:-1]) / 2).tolist()
    ticks = random.choices((places, edges.tolist(), []), (5, 3.3, 1.7))[0]
    every = random.randint(2, 4) if count > 11 and chance(0.15) else 1
    names = [name if i % every == 0 else "" for i, name in enumerate(category_names(count))]
    group_size = random.choice([size for size in (2, 3, 4) if count % size == 0 < count - size] or [0]) * chance(0.2)
    return Axis(places, names, ticks, is_category=True, group_size=group_size)


def fit_below(axis: Axis, length: float, room: float, font: Font) -> None:
    """Wraps, turns or thins the labels until they fit under the plot."""
    name, size, _ = font
    pitch = length * (abs(axis.places[1] - axis.places[0]) if len(axis.places) > 1 else 1)
    widest = max(width_of(label, name, size) for label in axis.labels)
    if axis.is_category and widest > pitch and pitch > 4.5 * size and chance(0.7):
        axis.labels = ["\n".join(textwrap.wrap(label, int(pitch / size / 0.55))[:3]) for label in axis.labels]
    elif widest > pitch and not axis.is_category and chance(0.85):
        every = math.ceil(widest * 1.2 / pitch)
        axis.places, axis.labels = axis.places[::every], axis.labels[::every]
    elif widest > pitch > 2.5 * size and chance(0.3):  # The labels all but touch.
        axis.labels = [label[: int(pitch / size / 0.52)].strip() for label in axis.labels]
    elif widest > pitch or chance(0.1 if axis.is_category else 0.02):
        axis.angle = 90 if pitch < 1.5 * size else pick({45: 6, 90: 2.5, 30: 1, 60: 1, -45: 0.7})
        rise = abs(math.sin(math.radians(axis.angle)))
        axis.labels = [label[: max(3, int(room / rise / size / 0.55))] for label in axis.labels]
        axis.depth = max(width_of(label, name, size) for label in axis.labels) * rise + size * 0.7
        return
    axis.depth = 1.2 * size * max(label.count("\n") + 1 for label in axis.labels)


def fit_beside(axis: Axis, length: float, room: float, font: Font) -> None:
    name, size, _ = font
    pitch, letters = length / len(axis.places), max(6, int(room / size / 0.52))
    lines = 2 if pitch > 2.6 * size else 1
    axis.labels = ["\n".join(textwrap.wrap(label, letters)[:lines]) for label in axis.labels]
    axis.depth = max(width_of(label, name, size) for label in axis.labels)
    if not axis.is_category and axis.depth < pitch * 0.9 and chance(0.17):
        axis.angle, axis.depth = 90, size * 1.2


@dataclass
class Frame:
    """How one chart draws its axes."""

    font: Font
    title_font: Font
    colour: Colour = field(default_factory=lambda: grey(0, 50) if chance(0.7) else grey(90, 215))
    width: float = field(default_factory=lambda: spread(0.5, 2.2))
    tick: float = field(default_factory=lambda: random.uniform(2, 7))
    reach: Point = field(default_factory=lambda: pick({(0, 1): 7, (-1, 0): 2, (-0.7, 0.7): 0.6, (0, 0): 1.3}))
    """Of a tick, into and out of the plot."""
    padding: float = field(default_factory=lambda: spread(1.5, 9))
    title_gap: float = field(default_factory=lambda: spread(2, 18))

    def margin(self, axis: Axis) -> float:
        title = (axis.title.count("\n") + 1) * self.title_font[1] * 1.2 + self.title_gap if axis.title else 0
        return self.tick * self.reach[1] + self.padding + axis.depth + self.group_depth(axis) + title

    def group_depth(self, axis: Axis) -> float:
        return self.font[1] * 1.3 + 5 if axis.group_size else 0

    def draw(self, canvas: Canvas, box: Box, axis: Axis, side: str, offset: float = 0, ruled: bool = True) -> None:
        """`offset` moves the axis out of the plot, or into it."""

        def at(share: float, out: float) -> Point:
            return place_on(box, side, share, out + offset)

        is_level = side in ("top", "bottom")
        if ruled:
            ends = (axis.places[0], axis.places[-1]) if offset > 0 and chance(0.7) else (0, 1)
            canvas.line(at(ends[0], 0), at(ends[1], 0), self.colour, self.width)
            self.draw_ticks(canvas, box, axis, side, offset)
        out = self.tick * self.reach[1] + self.padding
        anchor = {"left": (1, 0.5), "right": (0, 0.5), "bottom": (0.5, 0), "top": (0.5, 1)}[side]
        if axis.angle:
            anchor = {"left": (0.5, 1), "right": (0.5, 0)}.get(side, (int((axis.angle > 0) == (side != "top")), 0.5))
        slant = self.font[1] * 0.35 if axis.angle % 90 else 0
        slip = random.gauss(0, 0.15 * self.font[1]) * chance(0.3)
        for share, label in zip(axis.places, axis.labels, strict=True):
            if not label:
                continue
            x, y = at(share, out + slant)
            role = Role.X_LABEL if is_level else Role.Y_LABEL
            canvas.text(label, (x + slip, y) if is_level else (x, y + slip), self.font, anchor, axis.angle, role)
            along = 3 if axis.is_category else 0
            kind, blur = (Spot.X_TICK, (along, 3)) if is_level else (Spot.Y_TICK, (3, along))
            canvas.labels.spot(kind, at(share, 0), blur)
        underlined = chance(0.7)
        for run in batched(axis.places, axis.group_size, strict=True) if axis.group_size else ():
            if underlined:
                start, end = (at(share, out + axis.depth + 2) for share in (run[0] - 0.03, run[-1] + 0.03))
                canvas.line(start, end, self.font[2], 1)
            place = at((run[0] + run[-1]) / 2, out + axis.depth + 4)
            canvas.text(phrase(1), place, self.font, (0.5, int(side in ("left", "top"))), 0 if is_level else 90)
        if axis.title:
            place = at(0.5, out + axis.depth + self.group_depth(axis) + self.title_gap)
            angle, role = (0, Role.X_TITLE) if is_level else (90, Role.Y_TITLE)
            canvas.text(axis.title, place, self.title_font, (0.5, int(side in ("left", "top"))), angle, role)
        if axis.gap is not None:
            self.draw_break(canvas, at(axis.gap, 0), is_level)

    def draw_ticks(self, canvas: Canvas, box: Box, axis: Axis, side: str, offset: float = 0) -> None:
        for shares, length in ((axis.ticks, self.tick), (axis.minor, self.tick * 0.55)):
            for share in shares if any(self.reach) else ():
                a, b = (place_on(box, side, share, offset + length * part) for part in self.reach)
                canvas.line(a, b, self.colour, self.width)

    def draw_break(self, canvas: Canvas, at: Point, is_level: bool) -> None:
        half, slope, reach = random.uniform(1.5, 4), random.choice((0, 0.4, 0.7)), random.uniform(3, 6)
        corners = np.array([[-reach, reach * slope], [reach, -reach * slope]])
        shift = np.array([0, half])
        if is_level:
            corners, shift = corners[:, ::-1], shift[::-1]
        canvas.polygon(np.concatenate([corners + shift, corners[::-1] - shift]) + at, WHITE)
        for sign in (1, -1):
            canvas.stroke(corners + sign * shift + at, self.colour, self.width)
        canvas.labels.spot(Spot.BREAK, at, (3, 3))


def place_on(box: Box, side: str, share: float, out: float) -> Point:
    left, top, right, bottom = box
    if side in ("top", "bottom"):
        return left + share * (right - left), top - out if side == "top" else bottom + out
    return left - out if side == "left" else right + out, bottom - share * (bottom - top)


def draw_grid(canvas: Canvas, box: Box, x: Axis, y: Axis, on_grey: bool) -> None:
    colour = WHITE if on_grey and chance(0.6) else pick({grey(195, 238): 5, grey(110, 190): 3, grey(0, 80): 1.2})
    width, dash = spread(0.5, 1.2), pick({(): 7, (1, 2): 1.5, (4, 3): 1})
    both, fine = chance(0.4), chance(0.3)
    for axis, sides in ((x, ("top", "bottom")), (y, ("left", "right"))):
        if both or (not axis.is_category and (axis is y or y.is_category)):
            for share in axis.ticks + (axis.minor if fine else []):
                a, b = (place_on(box, side, share, 0) for side in sides)
                canvas.line(a, b, colour, width, dash)


def axis_title() -> str:
    return phrase(4) + ("\n" + phrase(3) if chance(0.12) else "")
