"""The marks of a figure that are not text, many of which look like it."""

import math
import random
from collections.abc import Sequence

import cv2
import numpy as np

from training.text.canvas import WHITE, Canvas, Colour, Point, random_colour
from training.text.sheet import Line, chance

MARKERS = ("circle", "circle", "circle", "square", "triangle", "wedge", "diamond", "cross", "plus")
_POLYGONS = {"circle": (16, 0), "square": (4, 45), "triangle": (3, -90), "wedge": (3, 90), "diamond": (4, 0)}
_SUBPIXEL_BITS = 3


def stroke(canvas: Canvas, points: Sequence[Point], colour: Colour, weight: int = 1, closed: bool = False) -> None:
    fixed = (np.array(points) * 2**_SUBPIXEL_BITS).astype(np.int32)
    cv2.polylines(canvas.image, [fixed], closed, colour, weight, cv2.LINE_AA, _SUBPIXEL_BITS)


def shape(canvas: Canvas, points: Sequence[Point], fill: Colour | None, outline: Colour | None) -> None:
    if fill:
        fixed = (np.array(points) * 2**_SUBPIXEL_BITS).astype(np.int32)
        cv2.fillPoly(canvas.image, [fixed], fill, cv2.LINE_AA, _SUBPIXEL_BITS)
    if outline:
        stroke(canvas, points, outline, 1 if canvas.hinted else random.choice((1, 1, 2)), closed=True)


def rectangle(x0: float, y0: float, x1: float, y1: float) -> list[Point]:
    return [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]


def ring(at: Point, wide: float, tall: float, corners: int = 24, degrees: float = 0) -> list[Point]:
    turns = (math.radians(degrees + 360 * i / corners) for i in range(corners))
    return [(at[0] + wide * math.cos(turn), at[1] + tall * math.sin(turn)) for turn in turns]


def marker(canvas: Canvas, at: Point, kind: str, radius: float, colour: Colour, hollow: bool) -> None:
    if kind in _POLYGONS:
        shape(
            canvas, ring(at, radius, radius, *_POLYGONS[kind]), None if hollow else colour, colour if hollow else None
        )
    else:
        ends = ring(at, radius, radius, 4, 45 * (kind == "cross"))
        stroke(canvas, ends[::2], colour)
        stroke(canvas, ends[1::2], colour)
    if kind != "cross" and not (hollow and kind == "circle") and chance(0.03):
        canvas.lines.append(Line(*at, 2 * radius, 2 * radius, 0, ""))


def dashes(canvas: Canvas, start: Point, end: Point, colour: Colour) -> None:
    count = max(1, round(math.dist(start, end) / (canvas.size * random.uniform(0.25, 0.8))))
    points = np.linspace(start, end, 2 * count).reshape(count, 2, 2).astype(np.int32)
    cv2.polylines(canvas.image, list(points), False, colour, random.choice((1, 1, 2)), cv2.LINE_AA)


def error_bar(canvas: Canvas, at: Point, reach: float, cap: float, colour: Colour) -> None:
    x, top, bottom = at[0], at[1] - reach, at[1] + reach
    stroke(
        canvas, [(x - cap, top), (x + cap, top), (x, top), (x, bottom), (x - cap, bottom), (x + cap, bottom)], colour
    )
    if chance(0.03):
        canvas.lines.append(Line(*at, 2 * cap, 2 * reach, 0, ""))


def arrow(canvas: Canvas, start: Point, end: Point, colour: Colour) -> None:
    if chance(0.2):
        dashes(canvas, start, end, colour)
    else:
        stroke(canvas, [start, end], colour, random.randint(1, 3))
    degrees = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
    size = canvas.size * random.uniform(0.2, 0.5)
    if chance(0.8):
        shape(canvas, ring(end, size, size, 3, degrees), colour, None)
    else:
        stroke(canvas, ring(end, size, size, 2, degrees + 90), colour, 2)


def beside(canvas: Canvas, line: Line) -> None:
    """A rule, a leader or a marker that all but touches a level line."""
    side, clear = random.choice((-1, 1)), line.height * random.uniform(0.1, 0.35)
    end, edge = line.x + side * (line.length / 2 + clear), line.y + side * (line.height / 2 + clear)
    if chance(0.4):
        reach = line.length / 2 + random.uniform(0, 2 * line.height)
        stroke(canvas, [(line.x - reach, edge), (line.x + reach, edge)], canvas.ink, random.randint(1, 2))
    elif chance(0.6):
        far = (end + side * random.uniform(1, 4) * line.height, line.y + random.gauss(0, line.height))
        stroke(canvas, [(end, line.y), far], canvas.ink)
    else:
        radius = line.height * random.uniform(0.2, 0.5)
        marker(canvas, (end + side * radius, line.y), random.choice(MARKERS), radius, random_colour(), chance(0.2))


def squiggle(canvas: Canvas, at: Point, colour: Colour) -> None:
    """A coil, a chain of beads or a wandering outline, as in drawings of cells and proteins."""
    steps = np.arange(random.randint(30, 160))
    heading = random.uniform(0, 2 * math.pi) + np.cumsum(np.random.normal(0, random.uniform(0.01, 0.3), len(steps)))
    path = np.cumsum(np.exp(1j * heading)) * canvas.size * random.uniform(0.04, 0.2) + complex(*at)
    if chance(0.3):
        for bead in path[::5]:
            marker(canvas, (bead.real, bead.imag), "circle", canvas.size * 0.25, colour, len(steps) % 2 == 0)
        return
    path += np.exp(1j * steps * random.uniform(0.3, 0.7)) * canvas.size * random.choice((0, 0.3, 0.5))
    stroke(canvas, list(zip(path.real, path.imag, strict=True)), colour, random.randint(1, 3))


def bar(canvas: Canvas, x0: float, y0: float, x1: float, y1: float, fill: Colour, hatch: int) -> None:
    shape(canvas, rectangle(x0, y0, x1, y1), WHITE if hatch else fill, canvas.ink if hatch or fill[0] % 2 else None)
    inside = canvas.image[max(0, int(y0)) : max(0, int(y1)), max(0, int(x0)) : max(0, int(x1))]
    if hatch:
        rows, columns = np.ogrid[: inside.shape[0], : inside.shape[1]]
        weight = 2 + (hatch > 7) * (fill[1] % 3)
        stripes = (rows + columns * (hatch % 3 - 1)) % hatch < weight
        inside[stripes | ((rows - columns) % hatch < weight) if hatch % 2 else stripes] = canvas.ink


def series(canvas: Canvas, x0: float, y0: float, x1: float, y1: float) -> None:
    """One data series of a random kind."""
    colour = canvas.ink if chance(0.4) else random_colour(0, 230)
    kind = random.choice(("bars", "bars", "curve", "curve", "scatter", "trace", "boxes"))
    count = {"scatter": random.randint(10, 90), "trace": 150}.get(kind, random.randint(3, 10))
    xs = np.linspace(x0, x1, count + 2)[1:-1]
    walk = np.cumsum(np.random.normal(0, 1, count)) + np.random.normal(0, 2 * (kind != "curve"), count)
    ys = y0 + (y1 - y0) * (0.1 + random.uniform(0.3, 0.85) * (walk - walk.min()) / np.ptp(walk))
    points: list[Point] = list(zip(xs.tolist(), ys.tolist(), strict=True))
    symbol, radius, hollow = random.choice(MARKERS), canvas.size * random.uniform(0.1, 0.4), chance(0.45)
    half, hatch = (x1 - x0) / (count + 1) * random.uniform(0.1, 0.45), random.randint(5, 14) * chance(0.4)
    whiskers = kind == "boxes" or (kind in ("bars", "curve") and chance(0.6))
    if kind in ("curve", "trace"):
        stroke(canvas, points, colour, random.choice((1, 1, 2)))
    for x, y in points if kind != "trace" else []:
        reach = canvas.size * random.uniform(0.2, 1.4)
        if whiskers:
            error_bar(canvas, (x, y), reach, radius, colour if kind == "curve" else canvas.ink)
        if kind == "bars":
            bar(canvas, x - half, y, x + half, y1, colour, hatch)
        elif kind == "boxes":
            shape(canvas, rectangle(x - half, y - reach / 2, x + half, y + reach / 2), random_colour(150), canvas.ink)
            stroke(canvas, [(x - half, y), (x + half, y)], canvas.ink)
        else:
            marker(canvas, (x, y), symbol, radius, colour, hollow)


def bands(canvas: Canvas, x0: float, y0: float, x1: float, y1: float, lanes: int) -> None:
    """A strip of a blot or a gel."""
    area = canvas.image[int(y0) : int(y1), int(x0) : int(x1)]
    if area.size == 0:
        return
    stain, pitch = np.zeros(area.shape[:2], np.uint8), area.shape[1] / lanes
    for row in np.random.uniform(0.3, 0.7, random.randint(1, 2)) * area.shape[0]:
        for lane in range(lanes):
            size = (pitch * random.uniform(0.6, 0.95), canvas.size * random.uniform(0.1, 0.6))
            cv2.ellipse(stain, (((lane + 0.5) * pitch, row), size, random.gauss(0, 3)), random.randint(0, 255), -1)
    blurred = cv2.GaussianBlur(stain, (0, 0), canvas.size * random.uniform(0.04, 0.12)) * np.float32(
        random.uniform(0.6, 0.9)
    )
    area[:] = (blurred + 20 if chance(0.25) else np.maximum(0, random.randint(160, 250) - blurred))[..., None]
    shape(canvas, rectangle(x0, y0, x1, y1), None, canvas.ink if lanes % 2 else None)
