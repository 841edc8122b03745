"""The key that names a chart's series."""

import math
import random
import textwrap

from training.charts.drawing.canvas import WHITE, Canvas
from training.charts.drawing.chance import chance, spread
from training.charts.drawing.plot import Font
from training.charts.drawing.styles import Style, draw_marker, draw_patch, grey
from training.charts.drawing.words import category_names, phrase, width_of
from training.charts.labels import Point, Role, Spot


class Key:
    def __init__(self, styles: list[Style], swatch: str, font: Font, room: float, in_rows: bool) -> None:
        """`swatch` is 'patch', 'box', 'line' or 'marker'."""
        self.styles, self.swatch, self.font = styles, swatch, font
        name, size, _ = font
        self.swatch_width = size * (spread(1.5, 3.6) if swatch == "line" else spread(0.45, 1.1) if chance(0.6) else 2)
        self.gap = size * spread(0.2, 0.9)
        letters = max(3, int((room - self.swatch_width) / size / 0.55))
        lines = 2 if chance(0.1) else 1
        names = [phrase(5) for _ in styles] if lines > 1 or chance(0.2) else category_names(len(styles))
        self.names = ["\n".join(textwrap.wrap(text, letters)[:lines]) for text in names]
        self.pitch = size * (random.uniform(1.1, 2) + 1.2 * (lines - 1))
        widest = max(width_of(text, name, size) for text in self.names)
        self.column = self.swatch_width + self.gap + widest + size * spread(0.4, 1.8)
        self.columns = max(1, min(len(styles), int(room / self.column))) if in_rows else 1
        self.heading = phrase(1) if chance(0.12) else ""
        self.width = self.columns * self.column + 6
        self.height = (math.ceil(len(styles) / self.columns) + bool(self.heading)) * self.pitch + 4

    def draw(self, canvas: Canvas, corner: Point) -> None:
        left, top = corner
        box = (left, top, left + self.width, top + self.height)
        if chance(0.4):
            canvas.fill(box, WHITE)
            canvas.outline(box, grey(0, 200), spread(0.5, 1.2))
            canvas.labels.erase(box)
        if self.heading:
            canvas.text(self.heading, (left + 5, top + 2 + self.pitch / 2), self.font, (0, 0.5))
        half = self.swatch_width / 2
        tall = min(half, self.font[1] * random.uniform(0.3, 0.55))
        is_flipped, tinted, repeated = chance(0.04), chance(0.08), chance(0.08)
        for i, (style, name) in enumerate(zip(self.styles, self.names, strict=True)):
            x = left + 5 + (i % self.columns) * self.column + half
            y = top + 2 + (i // self.columns + bool(self.heading) + 0.5) * self.pitch
            font = (*self.font[:2], style.colour) if tinted and min(style.colour) < 180 else self.font
            if is_flipped:
                x += self.column - 2 * half - 4
                canvas.text(name, (x - half - self.gap, y), font, (1, 0.5), role=Role.KEY)
            else:
                for k, line in enumerate(name.split("\n")):
                    canvas.text(line, (x + half + self.gap, y + k * 1.2 * font[1]), font, (0, 0.5), role=Role.KEY)
            if self.swatch in ("patch", "box"):
                draw_patch(canvas, (x - half, y - tall, x + half, y + tall), style)
            if self.swatch == "box":
                canvas.line((x - half, y), (x + half, y), style.edge or style.colour, style.width)
            if self.swatch == "line":
                canvas.line((x - half, y), (x + half, y), style.colour, style.width, style.dash)
            for shift in (-half, 0, half) if repeated and self.swatch == "line" else (0,):
                draw_marker(canvas, (x + shift, y), style)
            canvas.labels.spot(Spot.SWATCH, (x, y), (half * 0.35, 0), self.styles.index(style))
