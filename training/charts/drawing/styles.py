"""How series look: the palettes, markers, dashes and hatchings of the usual plotting programs."""

import colorsys
import random
from dataclasses import dataclass

import numpy as np

from training.charts.drawing.canvas import BLACK, HATCHES, WHITE, Canvas, Colour
from training.charts.drawing.chance import chance, pick, spread
from training.charts.labels import Box, Point

PALETTES = (
    "9999ff 993366 ffffcc ccffff 660066 ff8080 0066cc ccccff",
    "000080 ff00ff ffff00 00ffff 800080 800000 008080 0000ff",
    "4f81bd c0504d 9bbb59 8064a2 4bacc6 f79646 2c4d75 772c2a",
    "5b9bd5 ed7d31 a5a5a5 ffc000 4472c4 70ad47 255e91 9e480e",
    "1f77b4 ff7f0e 2ca02c d62728 9467bd 8c564b e377c2 7f7f7f",
    "f8766d 00bfc4 7cae00 c77cff 619cff b79f00 f564e3 00ba38",
    "1a476f 90353b 55752f e37e00 6e8e84 c10534 938dd2 cac27e",
    "000000 ff0000 0000ff 00c000 ff00ff 00c0c0 ff8000 808080",
    "0000ff ff0000 008000 000000 a000c0 c0c000 804000 00c0c0",
)
DASHES = ((), (5, 3), (1, 2), (8, 3, 1, 3), (10, 5), (3, 3), (1, 4), (6, 2, 1, 2, 1, 2))


def _ring(corners: int, turn: float, radii: tuple[float, ...] = (1,)) -> np.ndarray:
    angles = np.radians(turn + np.arange(corners) * 360 / corners)
    return np.stack([np.sin(angles), -np.cos(angles)], 1) * np.resize(radii, corners)[:, None]


SOLIDS = {
    "o": _ring(14, 0), "s": _ring(4, 45) * 1.3, "^": _ring(3, 0) * 1.25 + (0, 0.2), "d": _ring(4, 0) * 1.2,
    "v": _ring(3, 180) * 1.25 - (0, 0.2), ">": _ring(3, 90) * 1.2, "<": _ring(3, 270) * 1.2,
    "star": _ring(10, 0, (1.3, 0.55)),
}  # fmt: skip
SPOKES = {"x": _ring(4, 45) * 1.2, "+": _ring(4, 0) * 1.15, "*": _ring(6, 0) * 1.15}
SHAPES = {"o": 9, "s": 5, "^": 4, "d": 4, "v": 1.5, ">": 0.4, "<": 0.4, "star": 0.4, "x": 1.3, "+": 1, "*": 0.8}


@dataclass(frozen=True)
class Style:
    colour: Colour
    edge: Colour | None = None
    width: float = 1
    hatch: tuple[str, int, Colour] | None = None
    shading: tuple[int, float] | None = None
    dash: tuple[float, ...] = ()
    shape: str | None = None
    radius: float = 3
    face: Colour | None = None


def grey(low: int, high: int) -> Colour:
    return (random.randint(low, high),) * 3


def mixed(colour: Colour, other: Colour, share: float) -> Colour:
    return tuple(round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))


def any_colour() -> Colour:
    shares = colorsys.hsv_to_rgb(random.random(), random.uniform(0.25, 1), random.uniform(0.4, 1))
    return tuple(round(255 * share) for share in shares)


def colours(count: int, palest: float) -> list[Colour]:
    """`palest` is how near white a run of shades may come."""
    scheme = pick({"palette": 5, "random": 3, "greys": 3 * palest, "shades": 0.7})
    if scheme == "random" or count > 8:
        return [any_colour() for _ in range(count)]
    if scheme == "palette":
        palette = [tuple(bytes.fromhex(code)) for code in random.choice(PALETTES).split()]
        return palette[:count] if chance(0.6) else random.sample(palette, count)
    darkest = grey(0, 90) if scheme == "greys" else mixed(any_colour(), BLACK, 0.3)
    reach = palest * (1 if chance(0.5) else random.uniform(0.5, 1))
    shades = [
        mixed(darkest, WHITE, reach * i / (count - 1) if count > 1 else reach * random.random()) for i in range(count)
    ]
    return random.sample(shades, count) if chance(0.5) else shades[:: random.choice((1, -1))]


def fill_styles(count: int) -> list[Style]:
    edge, width = pick({"none": 4, "dark": 6, "own": 0.7, "hollow": 0.4, "white": 0.3}), spread(0.5, 2)
    dark, hatched, pitch = grey(0, 70), chance(0.17), random.randint(5, 14)
    shading = (random.randrange(2), random.uniform(0.2, 0.7)) if chance(0.06) else None
    plain = hatched and chance(0.5)
    styles = []
    for colour, pattern in zip(colours(count, 1), random.sample(HATCHES * 2, count), strict=True):
        patterned = hatched and chance(0.75)
        colour = WHITE if plain and patterned else colour
        hatch = (pattern, pitch, dark if sum(colour) > 300 else WHITE) if patterned else None
        edges = {"dark": dark, "own": mixed(colour, BLACK, 0.4), "hollow": colour, "white": WHITE}
        rim = dark if min(colour) > 225 else edges.get(edge)
        styles.append(Style(WHITE if edge == "hollow" else colour, rim, width, hatch, shading))
    return styles


def point_styles(count: int, marked: bool, joined: bool, size: float) -> list[Style]:
    is_black = chance(0.4) and count < 7
    palette = [grey(0, 50)] * count if is_black else colours(count, 0.7)
    width, radius = spread(0.5, 2.6), size * spread(1.5, 5.5)
    dashed = joined and chance(0.85 if is_black and not marked else 0.22)
    scale = spread(0.6, 1.7) * max(1, width * 0.8)
    dashes = [DASHES[0], *random.sample(DASHES[1:], 7)] * 2
    varied, hollow = chance(0.85 if is_black else 0.5), pick({0: 5, 0.5: 5 if is_black else 1.5, 1: 1.5})
    rim, inside, shape = BLACK if chance(0.15) else None, WHITE if chance(0.6) else None, pick(SHAPES)
    styles: list[Style] = []
    for colour, dash in zip(palette, dashes, strict=False):
        for _ in range(4):
            shape, is_hollow = pick(SHAPES) if varied else shape, chance(hollow)
            style = Style(
                colour,
                colour if is_hollow or shape in SPOKES else rim,
                width,
                dash=tuple(scale * part for part in dash) if dashed else (),
                shape=shape if marked else None,
                radius=radius,
                face=None if shape in SPOKES else inside if is_hollow else colour,
            )
            style = style if marked else Style(colour, None, width, dash=style.dash)
            if style not in styles:
                break
        styles.append(style)
    return random.sample(styles, count)


def draw_marker(canvas: Canvas, at: Point, style: Style) -> None:
    width = min(max(0.6, style.width * 0.7), style.radius / 2.8)
    if style.shape in SPOKES:
        for end in SPOKES[style.shape] * style.radius + at:
            canvas.stroke([at, end], style.colour, width)
    elif style.shape:
        corners = SOLIDS[style.shape] * style.radius + at
        if style.face:
            canvas.polygon(corners, style.face)
        if style.edge:
            canvas.stroke(np.concatenate([corners, corners[:1]]), style.edge, width)


def draw_patch(canvas: Canvas, box: Box, style: Style) -> None:
    canvas.fill(box, style.colour)
    if style.shading:
        canvas.shade(box, *style.shading)
    if style.hatch:
        canvas.hatch(box, *style.hatch)
    if style.edge:
        canvas.outline(box, style.edge, style.width)


def draw_arrow(canvas: Canvas, tail: Point, length: float, lean: float) -> None:
    along = np.array([np.sin(lean), np.cos(lean)])
    neck, aside = tail + along * length, along[::-1] * (3, -3)
    canvas.stroke(np.array([tail, neck]), BLACK, spread(0.7, 2))
    canvas.polygon(np.array([neck + aside, neck + along * 7, neck - aside]), BLACK)
