"""Charts of the kinds that are most easily taken for gels, tables or diagrams."""

import random

import matplotlib
import numpy as np
from PIL import Image

from training.classifier.drawn.sheet import Sheet, phrase, strong_colour


def chart() -> Image.Image:
    sheet = Sheet(random.randint(380, 640), random.randint(300, 560), size=random.randint(11, 18))
    random.choice([_heatmap, _forest, _tree, _bars, _curves, _cloud])(sheet)
    return sheet.picture


def _axes(sheet: Sheet) -> tuple[int, int]:
    """Gives the plot's right and bottom edges; its left is at 60 and its top at 10."""
    right, bottom = sheet.width - 10, sheet.height - 50
    sheet.pen.line([60, 10, 60, bottom, right, bottom], "black", 2)
    for tick in range(5):
        sheet.write(54, bottom - tick * (bottom - 20) / 4, f"{tick * 20}", "rm")
        sheet.write(70 + tick * (right - 90) / 4, bottom + 14, f"{tick * 5}", "mm")
    sheet.write(sheet.width / 2, bottom + 36, phrase(), "mm")
    return right, bottom


def _heatmap(sheet: Sheet) -> None:
    rows, columns = random.randint(6, 50), random.randint(4, 30)
    values = np.random.randn(rows, 1) * np.random.randn(columns) + np.random.randn(rows, columns) / 2
    colours = matplotlib.colormaps[random.choice(["RdBu", "viridis", "RdYlGn", "jet", "Blues", "hot"])]
    cells = Image.fromarray(colours(values / 4 + 0.5, bytes=True))
    sheet.picture.paste(cells.resize((sheet.width - 110, sheet.height - 40), Image.Resampling.NEAREST), (10, 30))
    sheet.write(sheet.width / 2, 14, phrase(5), "mm")
    for y in range(40, sheet.height - 10, 20):
        sheet.write(sheet.width - 95, y, phrase(1))


def _forest(sheet: Sheet) -> None:
    null, colour = sheet.width * 0.7, strong_colour()
    sheet.pen.line([null, 5, null, sheet.height - 12], "black")
    sheet.pen.line([null - 100, sheet.height - 12, null + 100, sheet.height - 12], "black")
    for y in range(14, sheet.height - 24, random.randint(20, 34)):
        x, reach = random.gauss(null - 15, 25), random.uniform(8, 60)
        sheet.write(4, y, f"{phrase(1)} {random.randint(1990, 2024)}")
        sheet.write(sheet.width * 0.35, y, f"{random.random():.2f}")
        sheet.pen.line([x - reach, y, x + reach, y], "black", 2)
        sheet.pen.rectangle([x - 4, y - 4, x + 4, y + 4], colour)


def _tree(sheet: Sheet) -> None:
    def branch(x: float, first: int, last: int) -> float:
        end = x + random.uniform(0.05, 0.4) * (sheet.width - 130 - x)
        if last - first == 1:
            y = 10.0 + 20 * first
            sheet.write(end + 4, y, phrase(2))
        else:
            cut = random.randint(first + 1, last - 1)
            upper, lower = branch(end, first, cut), branch(end, cut, last)
            sheet.pen.line([end, upper, end, lower], "black", 2)
            y = (upper + lower) / 2
        sheet.pen.line([x, y, end, y], "black", 2)
        return y

    branch(4, 0, sheet.height // 20)


def _bars(sheet: Sheet) -> None:
    right, bottom = _axes(sheet)
    count, colours = random.randint(2, 14), [strong_colour() for _ in range(random.randint(1, 3))]
    step = (right - 70) / count
    for i in range(count):
        x, top = 70 + i * step, random.uniform(40, bottom)
        sheet.pen.rectangle([x, top, x + 0.7 * step, bottom], colours[i % len(colours)], "black")
        sheet.pen.line([x + 0.35 * step, top, x + 0.35 * step, top - 20], "black", 2)


def _curves(sheet: Sheet) -> None:
    right, bottom = _axes(sheet)
    xs = np.linspace(60, right, random.choice([8, 40, 400]))
    for _ in range(random.randint(1, 4)):
        ys = np.random.randn(len(xs)).cumsum() if random.random() < 0.5 else np.random.exponential(size=len(xs)) ** 3
        heights = (ys - ys.min()) / np.ptp(ys) * (bottom - 20)
        sheet.pen.line(np.column_stack([xs, bottom - heights]).ravel().tolist(), strong_colour(), 2)


def _cloud(sheet: Sheet) -> None:
    right, bottom = _axes(sheet)
    radius = random.randint(1, 3)
    for _ in range(random.randint(1, 6)):
        colour, middle = strong_colour(), np.random.uniform(0.2, 0.8, 2)
        for u, v in np.random.normal(middle, np.random.uniform(0.03, 0.12, 2), (900 // radius**2, 2)).clip(0, 1):
            sheet.pen.circle((60 + u * (right - 60), 10 + v * (bottom - 10)), radius, colour)
