"""What looks like a chart's parts and must give no values: colour bars, shaded bands, tracks and violins."""

import random

import cv2
import numpy as np

from training.charts.drawing.canvas import BLACK, WHITE, Canvas
from training.charts.drawing.chance import chance, pick, spread
from training.charts.drawing.plot import Font, Plot
from training.charts.drawing.styles import Style, any_colour, draw_marker, grey, mixed
from training.charts.drawing.words import number_labels, phrase
from training.charts.labels import Box

COLOUR_MAPS = (cv2.COLORMAP_JET, cv2.COLORMAP_VIRIDIS, cv2.COLORMAP_HOT, cv2.COLORMAP_PARULA, cv2.COLORMAP_BONE)


def colour_ramp() -> np.ndarray:
    """256 colours."""
    if chance(0.5):
        return cv2.applyColorMap(np.arange(256, dtype=np.uint8), random.choice(COLOUR_MAPS)).reshape(-1, 3)[:, ::-1]
    stops = np.array([[any_colour(), pick({WHITE: 2, BLACK: 1, any_colour(): 1}), any_colour()][: pick({2: 1, 3: 1})]])
    return cv2.resize(stops.astype(np.uint8), (256, 1))[0]


def draw_colour_bar(canvas: Canvas, box: Box, font: Font, ramp: np.ndarray) -> None:
    left, top, right, bottom = box
    upright, before = bottom - top > right - left, chance(0.2)
    region = canvas.region(box)
    if not region.size:
        return
    region[:] = cv2.resize(ramp[::-1, None] if upright else ramp[None], region.shape[1::-1])
    if chance(0.5):
        canvas.outline(box, BLACK, 0.7)
    count, inset, tick = random.randint(2, 7), random.uniform(0, 0.12) * chance(0.4), 3 * chance(0.6)
    for share, label in zip(np.linspace(inset, 1 - inset, count), number_labels(count, 0), strict=True):
        way = np.array([1, 0] if upright else [0, 1]) * (-1 if before else 1)
        x = (left if before else right) if upright else left + share * (right - left)
        y = bottom - share * (bottom - top) if upright else top if before else bottom
        canvas.line((x, y), tuple((x, y) + way * tick), BLACK, 0.7)
        canvas.text(label, tuple((x, y) + way * (tick + 2)), font, (0.5 - way[0] / 2, 0.5 - way[1] / 2))


def draw_field(canvas: Canvas, box: Box, ramp: np.ndarray) -> None:
    """A heat map or a spectrogram."""
    region = canvas.region(box)
    levels = np.random.random((round(spread(3, 40)), round(spread(3, 40)))) ** spread(0.7, 4)
    smoothing = pick({cv2.INTER_NEAREST: 1, cv2.INTER_LINEAR: 1})
    region[:] = cv2.resize(ramp[(levels * 255).astype(int)], region.shape[1::-1], interpolation=smoothing)


def draw_bands(plot: Plot) -> None:
    """They mark a period or a range, and mostly run right across the plot."""
    colour = pick({grey(190, 240): 1, mixed(any_colour(), WHITE, random.uniform(0.55, 0.88)): 1})
    count, lying, top = pick({1: 4, 2: 2, 3: 1}), chance(0.3), pick({1: 4, random.uniform(0.9, 1): 1})
    edges = np.sort(np.random.random(2 * count)) if chance(0.6) else np.linspace(chance(0.5) * 0.2, 1, 2 * count)
    for start, end in edges.reshape(-1, 2):
        corners = (plot.at(0, start), plot.at(1, end)) if lying else (plot.at(start, 0), plot.at(end, top))
        plot.canvas.fill((*corners[0], *corners[1]), colour)
        if not lying and chance(0.4):
            plot.canvas.text(phrase(1), plot.at((start + end) / 2, 0.95), plot.font)


def draw_tracks(plot: Plot) -> None:
    """The paths of cells or animals, which double back and so are no series."""
    shared, ink, width, reach = (
        chance(0.7),
        pick({BLACK: 1, any_colour(): 1, (): 2}),
        spread(0.5, 1.5),
        spread(0.1, 0.3),
    )
    dot, drift = spread(1.3, 3) * chance(0.6), np.random.normal(0, 0.15, 2) * chance(0.4)
    for _ in range(round(spread(5, 40))):
        count, colour = random.randint(15, 50), ink or any_colour()
        steps = np.random.normal(0, reach / count**0.5, (count, 2)) + (drift + np.random.normal(0, 0.1, 2)) / count
        u, v = (np.cumsum(steps, 0) - steps[0] + (0.5 if shared else np.random.random(2))).clip(0, 1).T
        plot.canvas.stroke(plot.path(u, v), colour, width)
        if dot:
            draw_marker(plot.canvas, plot.at(u[-1], v[-1]), Style(colour, shape="o", radius=dot, face=colour))


def draw_violin(plot: Plot, u: float, half: float, ends: tuple[float, float], style: Style) -> None:
    along = np.linspace(0, 1, 24)
    bulge = sum(np.exp(-(((along - random.uniform(0.15, 0.7)) / spread(0.1, 0.3)) ** 2)) for _ in range(2))
    side, v = np.asarray(half * bulge / np.max(bulge)), ends[0] + along * (ends[1] - ends[0])
    outline = plot.path(np.r_[u - side, (u + side)[::-1], u - side[0]], np.r_[v, v[::-1], v[0]])
    plot.canvas.polygon(outline, style.colour)
    plot.canvas.stroke(outline, style.edge or style.colour, style.width)
