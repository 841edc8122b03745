"""A panel as Figlens meets it: one chart or several, perhaps beside other things, and worn by resizing and JPEG."""

import random

import cv2
import numpy as np

from training.charts.drawing.canvas import BLACK, ZOOM, Canvas
from training.charts.drawing.chance import chance, pick, spread
from training.charts.drawing.chart import Chart
from training.charts.drawing.decoys import colour_ramp, draw_colour_bar
from training.charts.drawing.styles import any_colour, draw_patch, fill_styles, grey
from training.charts.drawing.words import FONTS, phrase
from training.charts.labels import Box


def draw_scene(width: int, height: int) -> dict[str, np.ndarray]:
    while True:
        canvas = Canvas(width, height)
        try:
            for box in cells(width, height):
                canvas.labels.chart += 1
                if chance(0.04 if box[2] - box[0] > 0.6 * width and box[3] - box[1] > 0.6 * height else 0.15):
                    draw_other(canvas, box)
                else:
                    Chart(canvas, box).draw()
        except OverflowError, ValueError, IndexError:  # Too cramped to draw.
            continue
        return {"pixels": worn(canvas.pixels), **canvas.labels.packed()}


def cells(width: float, height: float) -> list[Box]:
    across, down = pick({(1, 1): 70, (2, 1): 7 * width / height, (1, 2): 2, (2, 2): 3, (3, 1): 1.5, (3, 2): 0.7})
    if width / across < 150 or height / down < 140:
        across = down = 1
    if across * down == 1:
        width, height = (side * (1 if chance(0.7) else random.uniform(0.8, 1)) for side in (width, height))
    wide, tall = width / across, height / down
    return [(i * wide, k * tall, (i + 1) * wide, (k + 1) * tall) for i in range(across) for k in range(down)]


def draw_other(canvas: Canvas, box: Box) -> None:
    """What must not be read as a chart: photographs, heat maps, blots, pies and diagrams."""
    left, top, right, bottom = box[0] + 35, box[1] + 15, box[2] - 10, box[3] - 25
    font = (pick(FONTS), spread(7, 14), BLACK)
    if chance(0.3):
        right -= 50
        draw_colour_bar(canvas, (right + 10, top, right + 10 + spread(5, 14), bottom), font, colour_ramp())
    form, count = pick({"photograph": 2, "heat map": 3, "blot": 2, "pie": 1, "diagram": 2}), random.randint(3, 12)
    xs, ys = np.linspace(left, right, count + 1), np.linspace(top, bottom, count + 1)
    if form in ("photograph", "heat map"):
        region = canvas.region((left, top, right, bottom))
        noise = np.random.random((count, round(count * spread(1, 4)), 1)) ** spread(1, 4)
        colours = (noise * any_colour() + (1 - noise) * random.choice((BLACK, any_colour()))).astype(np.uint8)
        smoothing = cv2.INTER_CUBIC if form == "photograph" else cv2.INTER_NEAREST
        region[:] = cv2.resize(colours, region.shape[1::-1], interpolation=smoothing)
    for i in range(count):
        if form in ("heat map", "blot"):
            canvas.text(phrase(1), (left - 3, (ys[i] + ys[i + 1]) / 2), font, (1, 0.5))
            canvas.text(str(i * 5), ((xs[i] + xs[i + 1]) / 2, bottom + 3), font, (0.5, 0))
        if form == "blot":
            canvas.fill((left, ys[i] + 2, right, ys[i + 1] - 2), grey(190, 240))
            for x in (xs[1:] + xs[:-1]) / 2:
                reach, y = (xs[1] - xs[0]) * 0.3, (ys[i] + ys[i + 1]) / 2
                canvas.stroke([(x - reach, y), (x + reach, y + 0.5)], grey(0, 190), spread(2, 6))
        elif form == "pie":
            angles = np.linspace(i / count, (i + 1.5) / count, 12) * 2 * np.pi
            middle, radius = ((left + right) / 2, (top + bottom) / 2), min(right - left, bottom - top) / 2
            canvas.polygon([middle, *(np.stack([np.cos(angles), np.sin(angles)], 1) * radius + middle)], any_colour())
        elif form == "diagram":
            x, y = random.choice(xs[:-1]), random.choice(ys[:-1])
            canvas.line((x, y), (random.choice(xs), random.choice((y, random.choice(ys)))), BLACK, 1)
            draw_patch(canvas, (x - 30, y - 10, x + 30, y + 12), fill_styles(1)[0])
            canvas.text(phrase(2), (x, y), font)


def worn(large: np.ndarray) -> np.ndarray:
    size = (large.shape[1] // ZOOM, large.shape[0] // ZOOM)
    pixels = cv2.resize(large, size, interpolation=cv2.INTER_AREA)
    stored = pick({1: 5, random.uniform(1.1, 1.5): 3, random.uniform(0.6, 0.95): 1.5})
    if stored != 1:
        pixels = cv2.resize(large if stored > 1 else pixels, [round(side * stored) for side in size])
    if chance(0.7):
        encoded = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, random.randint(45, 95)])[1]
        pixels = np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR))
    if stored != 1:
        pixels = cv2.resize(pixels, size)
    if chance(0.25):
        sharpening = random.uniform(-1, 0.9)
        pixels = cv2.addWeighted(pixels, 1 + sharpening, cv2.GaussianBlur(pixels, (3, 3), 0.7), -sharpening, 0)
    return pixels
