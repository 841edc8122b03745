"""The kinds of panel that synthetic figures are made of."""

import math
import random
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from training.text import marks
from training.text.canvas import WHITE, Canvas, random_colour
from training.text.phrases import Phrases, formula, gene, letter, number, sequence, spacing, ticks, unit
from training.text.sheet import chance


def random_degrees() -> float:
    return random.choices((0, -90, 90, -45, random.uniform(-90, 90)), (70, 10, 3, 4, 13))[0]


class Scenes:
    def __init__(self, phrases: Phrases, pictures: list[Path]) -> None:
        self.phrases, self.pictures = phrases, pictures

    def draw(self, canvas: Canvas) -> None:
        scenes = {
            self.chart: 32,
            self.diagram: 17,
            self.picture: 17,
            self.blot: 8,
            self.table: 11,
            self.molecule: 5,
            self.tree: 5,
            self.grid: 5,
        }
        random.choices(list(scenes), list(scenes.values()))[0](canvas)
        large = canvas.style(random.uniform(1.2, 2) if chance(0.8) else random.uniform(2, 6))
        canvas.write(letter(), (random.uniform(1, canvas.size), 0.6 * large.size), large, align=0)
        self.scatter(canvas, random.randint(1, 7))

    def scatter(self, canvas: Canvas, count: int) -> None:
        for _ in range(count):
            style = canvas.style(random.uniform(0.8, 1.3) if chance(0.95) else random.uniform(1.3, 3))
            colour = random_colour() if chance(0.4) else None
            text = self.phrases.any() if chance(0.93) else random.choice(("*", "**", "***", "#", "+", "†"))
            line = canvas.write(text, canvas.point(), style, degrees=random_degrees(), colour=colour)
            if line and line.angle == 0 and chance(0.15):
                marks.beside(canvas, line)

    def chart(self, canvas: Canvas) -> None:
        em, style = canvas.size, canvas.style()
        named = chance(0.45)
        x0, x1 = em * random.uniform(3.5, 5.5), canvas.width - em * random.uniform(0.5, 2)
        y0, y1 = em * random.uniform(1, 3), canvas.height - em * (random.uniform(4, 6) if named else 3.4)
        paper, weight = random_colour(200) if chance(0.15) else None, random.choice((1, 1, 2))
        marks.shape(canvas, marks.rectangle(x0, y0, x1, y1), paper, canvas.ink if chance(0.4) else None)
        marks.stroke(canvas, [(x0, y0), (x0, y1), (x1, y1)], canvas.ink, weight)
        for _ in range(random.randint(1, 3)):
            marks.series(canvas, x0, y0, x1, y1)
        tick, gap, grid = em * random.uniform(-0.6, 0.5), em * random.uniform(0.1, 0.5), chance(0.2)
        gap += max(0, tick)

        turn = -90 if chance(0.18) else 0
        rows = max(2, round((y1 - y0) / (em * random.uniform(2.5 if turn else 1.1, 4))))
        for y, label in zip(np.linspace(y1, y0, rows), ticks(rows), strict=True):
            marks.stroke(canvas, [(x0 - tick, y), (x0, y)], canvas.ink, weight)
            if grid:
                marks.dashes(canvas, (x0, y), (x1, y), (170, 170, 170))
            canvas.write(label, (x0 - gap - 0.4 * em * bool(turn), y), style, 0.5 if turn else 1, turn)
        for offset in range(1 + chance(0.3)):
            at = (em * (0.7 + 1.15 * offset), (y0 + y1) / 2)
            canvas.write(self.phrases.title(), at, canvas.style(1.1), degrees=-90 if chance(0.92) else 90)

        turn = random.choice((-45, -45, -90, -90, -45, -30, -60, -60, 45, 90)) if named and chance(0.8) else 0
        columns = max(2, round((x1 - x0) / (em * (random.uniform(1.2, 2.2) if turn else random.uniform(1.6, 5)))))
        labels = (
            [self.phrases.short(random.choice((4, 7, 11))) for _ in range(columns)]
            if named and chance(0.8)
            else ticks(columns)
        )
        for x, label in zip(np.linspace(x0, x1, columns), labels, strict=True):
            marks.stroke(canvas, [(x, y1), (x, y1 + tick)], canvas.ink, weight)
            align = 0.5 if turn == 0 else float(turn < 0)
            canvas.write(label, (x, y1 + gap + (0.4 if abs(turn) < 90 else 0) * em), style, align, turn)
        canvas.write(self.phrases.title(), ((x0 + x1) / 2, canvas.height - em), canvas.style(1.1))
        if chance(0.7):
            self.legend(canvas, random.uniform(x0, max(x0, x1 - 7 * em)), random.uniform(y0, (y0 + y1) / 2))

    def legend(self, canvas: Canvas, x: float, top: float) -> None:
        em, style, count = canvas.size, canvas.style(), random.randint(2, 5)
        pitch, gap, ruled = em * random.uniform(1.05, 1.6), em * random.uniform(0.6, 1.1), chance(0.4)
        box = marks.rectangle(x - 1.3 * em, top - 0.7 * em, x + 8 * em, top + (count - 0.4) * pitch)
        if not canvas.taken[max(0, int(box[0][1])) : int(box[2][1]), max(0, int(box[0][0])) : int(box[2][0])].any():
            marks.shape(canvas, box, WHITE if chance(0.8) else None, canvas.ink if chance(0.4) else None)
        kind, radius = random.choice((*marks.MARKERS, *["swatch"] * 7, "", "", "")), em * random.uniform(0.2, 0.45)
        for y in top + pitch * np.arange(count):
            colour = canvas.ink if chance(0.4) else random_colour()
            if canvas.write(self.phrases.short(16), (x + gap + ruled * em / 2, y), style, align=0):
                if ruled:
                    marks.stroke(canvas, [(x - 0.9 * em, y), (x + 0.9 * em, y)], colour, random.randint(1, 2))
                if kind == "swatch":
                    right = x + gap + ruled * em / 2 - em * 0.3
                    swatch = marks.rectangle(right - 2 * radius, y - radius, right, y + radius)
                    marks.shape(canvas, swatch, random_colour() if chance(0.7) else WHITE, canvas.ink)
                else:
                    marks.marker(canvas, (x, y), kind or random.choice(marks.MARKERS), radius, colour, chance(0.4))

    def diagram(self, canvas: Canvas) -> None:
        em = canvas.size
        for _ in range(random.randint(0, 2)):
            marks.shape(canvas, marks.ring(canvas.point(), *canvas.point()), random_colour(150), random_colour())
        for _ in range(random.randint(2, 8)):
            marks.arrow(canvas, canvas.point(), canvas.point(), canvas.ink if chance(0.6) else random_colour())
        for _ in range(random.randint(0, 4)):
            marks.squiggle(canvas, canvas.point(), random_colour())
        for _ in range(22):
            (x, y), style = canvas.point(), canvas.style(random.uniform(0.9, 1.3))
            texts = [gene() if chance(0.4) else self.phrases.short(18) for _ in range(random.choice((1, 1, 1, 2, 3)))]
            pitch = style.size * random.uniform(1, 1.3)
            wide = max(map(len, texts)) * style.size * random.uniform(0.28, 0.36) + 0.3 * em
            tall = len(texts) * pitch / 2 + em * random.uniform(0, 0.5)
            left, top = int(x - 1.2 * wide - 2), int(y - 1.3 * tall - 2)
            if min(left, top) < 0 or canvas.taken[top : int(y + 1.3 * tall + 2), left : int(x + 1.2 * wide + 2)].any():
                continue
            box = marks.rectangle(x - wide, y - tall, x + wide, y + tall)
            outline = marks.ring((x, y), 1.15 * wide, 1.3 * tall) if chance(0.4) else box
            marks.shape(canvas, outline, random_colour() if chance(0.7) else WHITE, random.choice((canvas.ink, None)))
            colour = random_colour() if chance(0.15) else None
            for row, text in enumerate(texts):
                canvas.write(text, (x, y + (row - (len(texts) - 1) / 2) * pitch), style, colour=colour)

    def picture(self, canvas: Canvas) -> None:
        image = np.asarray(cv2.imread(str(random.choice(self.pictures)), cv2.IMREAD_COLOR_RGB))
        # A panel's own letter and scale bar stand near its edges, and would be text without a label.
        rows, columns = image.shape[0] // 5, image.shape[1] // 5
        image = np.rot90(image[rows:-rows, columns:-columns], random.randrange(4))
        canvas.image[:] = cv2.resize(image, (canvas.width, canvas.height), interpolation=cv2.INTER_CUBIC)
        canvas.ink, canvas.halo_share = WHITE, 0.1
        for _ in range(random.randint(0, 4)):
            x, y = canvas.point()
            marks.arrow(canvas, (x + random.gauss(0, 20), y + random.gauss(0, 20)), (x, y), random_colour())
        x, y, em = canvas.width - 3 * canvas.size, canvas.height - canvas.size, canvas.size
        marks.stroke(canvas, [(x - 2 * em, y), (x + 2 * em, y)], WHITE, random.randint(2, 4))
        label = str(random.choice((1, 2, 5, 10, 20, 25, 50, 100, 200, 500))) + random.choice(
            (spacing() + "µm", spacing() + "μm", " " + unit())
        )
        canvas.write(label, (x, y - em * random.uniform(0.6, 1)), canvas.style())
        self.scatter(canvas, random.randint(6, 22))

    def blot(self, canvas: Canvas) -> None:
        em, style, lanes = canvas.size, canvas.style(), random.randint(3, 9)
        x0, x1, y = 3 * em, canvas.width - 5 * em, 6.5 * em
        turn, kind = random.choice((0, -45, -90, -60)), random.choice(("+−", "+-", "0123456789"))
        for x in np.linspace(x0, x1, 2 * lanes + 1)[1::2]:
            canvas.write(random.choice(kind), (x, y - 0.7 * em), style)
            canvas.write(self.phrases.short(9 if turn else 4), (x, y - 1.8 * em), style, 0 if turn else 0.5, turn)
        while (bottom := y + em * random.uniform(1.2, 3)) < canvas.height:
            marks.bands(canvas, x0, y, x1, bottom, lanes)
            middle = (y + bottom) / 2
            marks.stroke(canvas, [(x0 - 0.4 * em, middle), (x0, middle)], canvas.ink)
            canvas.write(str(random.randint(10, 250)), (x0 - 0.6 * em, middle), style, align=1)
            canvas.write(gene(), (x1 + 0.4 * em, middle), style, align=0)
            y = bottom + 0.4 * em
            if chance(0.3):
                for x in np.linspace(x0, x1, 2 * lanes + 1)[1::2]:
                    amount = "1" if chance(0.3) else f"{random.uniform(0, 2):.{1 + (lanes < 6)}f}"
                    canvas.write(amount, (x, y + 0.1 * em), replace(style, size=max(9, 0.8 * style.size)))
                y += 0.7 * em

    def table(self, canvas: Canvas) -> None:
        """Close rows of text: tables, alignments, and the labels of trees and heat maps."""
        style, x = canvas.style(), canvas.size * random.uniform(0.2, 2)
        rows = np.arange(2 * style.size, canvas.height, style.size * random.uniform(0.98, 1.7))
        ruled, turned = chance(0.25), chance(0.2)
        while x < canvas.width - 2 * canvas.size:
            kind = random.choice((self.phrases.any, self.phrases.any, gene, number, letter, lambda: sequence(14, 14)))
            spaced = replace(style, tracking=random.uniform(0, 0.15)) if chance(0.1) and not style.hinted else style
            widest, cells = 0.0, chance(0.3)
            for y in rows:
                if cells:
                    half = (rows[1] - rows[0]) / 2
                    marks.shape(
                        canvas, marks.rectangle(x - 3, y - half, canvas.width, y + half), random_colour(120), None
                    )
            for y in rows:
                line = canvas.write(kind(), (x, y), spaced, align=0)
                widest = max(widest, line.length if line else 0)
                if ruled:
                    marks.stroke(canvas, [(x - canvas.size, y + 9), (x - canvas.size, y), (x - 4, y)], canvas.ink)
            x += widest + canvas.size * random.uniform(1.3, 2.5)
        if turned and canvas.width == canvas.height:
            canvas.image, canvas.taken = (np.ascontiguousarray(np.rot90(a)) for a in (canvas.image, canvas.taken))
            canvas.lines = [replace(it, x=it.y, y=canvas.width - it.x, angle=-math.pi / 2) for it in canvas.lines]

    def tree(self, canvas: Canvas) -> None:
        """A phylogeny, whose support values crowd against its branches."""
        em, style, small = canvas.size, canvas.style(), canvas.style(0.8)
        ys = np.arange(em, canvas.height - em, em * random.uniform(1, 1.6))
        nodes = [(canvas.width * random.uniform(0.45, 0.65), float(y)) for y in ys]
        for x, y in nodes:
            canvas.write(self.phrases.short(20), (x + em * random.uniform(0.1, 0.4), y), style, align=0)
        form = random.choice(("{}", "{}", "0.{}", "{}/{}", "1.00/{}", "-/{}"))
        while len(nodes) > 1:
            first = random.randrange(len(nodes) - 1)
            (x0, y0), (x1, y1) = nodes[first : first + 2]
            x, y = min(x0, x1) - em * random.uniform(0.4, 2.5), (y0 + y1) / 2
            marks.stroke(canvas, [(x0, y0), (x, y0), (x, y1), (x1, y1)], canvas.ink, random.choice((1, 1, 2)))
            support = form.format(*(min(100, random.randint(30, 125)) for _ in "ab"))
            canvas.write(support, (x - 0.15 * em, y - em * random.uniform(0.4, 0.55)), small, align=1)
            nodes[first : first + 2] = [(x, y)]

    def grid(self, canvas: Canvas) -> None:
        """Short entries in cells or rings: heat maps, plates, lane numbers and numbered steps."""
        style, (low, high) = canvas.style(), (random_colour(), random_colour(150))
        entry = random.choice(
            (letter, number, lambda: str(random.randint(0, 12)), lambda: random.choice("01123"), lambda: sequence(1, 1))
        )
        wide, tall = (
            style.size * random.uniform(2.4 if entry is number else 1.5, 4),
            style.size * random.uniform(1.1, 3),
        )
        outline, is_round, is_filled = random.choice((canvas.ink, WHITE, None)), chance(0.25), chance(0.6)
        for y in np.arange(tall, canvas.height - tall, tall)[: random.randint(3, 9)]:
            for x in np.arange(wide, canvas.width - wide, wide)[:8]:
                red, green, blue = np.linspace(low, high, 9)[random.randrange(9)].astype(int).tolist()
                cell = marks.rectangle(x - wide / 2, y - tall / 2, x + wide / 2, y + tall / 2)
                ring = marks.ring((x, y), 0.48 * wide, 0.48 * tall)
                marks.shape(canvas, ring if is_round else cell, (red, green, blue) if is_filled else None, outline)
                if chance(0.8):
                    canvas.write(entry(), (x, y), style)

    def molecule(self, canvas: Canvas) -> None:
        bond, style = canvas.size * random.uniform(1, 1.6), canvas.style()
        far = 1 + random.uniform(0.8, 1.2)
        near = far - style.size / bond * random.uniform(0.45, 0.65)
        for _ in range(random.randint(3, 7)):
            at, corners = canvas.point(), random.choice((5, 6, 6, 6))
            marks.shape(canvas, marks.ring(at, bond, bond, corners, 30), None, canvas.ink)
            marks.stroke(canvas, marks.ring(at, 0.8 * bond, 0.8 * bond, corners, 30)[:2], canvas.ink)
            rings = [marks.ring(at, reach * bond, reach * bond, corners, 30) for reach in (1, near, far)]
            for start, end, atom in random.sample(list(zip(*rings, strict=True)), 3):
                text = random.choice(("O", "N", "H", "OH", "HO", "NH", "S", "F", "Cl", "X", "R", formula(), formula()))
                if canvas.write(text, atom, style, align=0.5 if len(text) == 1 else 0.2 if atom[0] > at[0] else 0.8):
                    aside = np.subtract(end, start)[::-1] * (0.1, -0.1) / (near - 1)
                    for side in (-1, 1) if text in "OS" and chance(0.6) else (0,):
                        marks.stroke(canvas, (np.array([start, end]) + side * aside).tolist(), canvas.ink)
