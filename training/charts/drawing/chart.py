"""Lays one chart out in a box."""

import random

from training.charts.drawing import columns, curves, decoys
from training.charts.drawing.axes import (
    Axis,
    Frame,
    axis_title,
    category_axis,
    draw_grid,
    fit_below,
    fit_beside,
    place_on,
    value_axis,
)  # fmt: skip
from training.charts.drawing.canvas import WHITE, Canvas
from training.charts.drawing.chance import chance, pick, spread
from training.charts.drawing.key import Key
from training.charts.drawing.plot import Font, Plot
from training.charts.drawing.styles import (
    Style,
    any_colour,
    colours,
    draw_arrow,
    fill_styles,
    grey,
    mixed,
    point_styles,
)
from training.charts.drawing.words import FONTS, phrase
from training.charts.labels import Area, Box, Role

FORMS = {
    "bars": 21, "stacks": 6, "histogram": 2.5, "boxes": 19, "swarms": 6, "lines": 31, "survival": 4, "cloud": 17,
    "forest": 2, "tracks": 1, "field": 1, "violins": 1,
}  # fmt: skip
AREAS = {
    "bars": Area.BAR, "stacks": Area.BAR, "boxes": Area.BOX, "swarms": Area.SCATTER,
    "lines": Area.LINE, "survival": Area.LINE, "cloud": Area.SCATTER, "forest": Area.FOREST,
    "histogram": Area.BAR, "tracks": Area.NONE, "field": Area.NONE, "violins": Area.NONE,
}  # fmt: skip
ACROSS = {"bars": 0.27, "stacks": 0.3, "boxes": 0.08, "forest": 1}
TURNED = {Area.BAR: Area.BAR_ACROSS, Area.BOX: Area.BOX_ACROSS}


class Chart:
    def __init__(self, canvas: Canvas, box: Box) -> None:
        self.canvas, self.box, self.form = canvas, box, pick(FORMS)
        self.across = chance(ACROSS.get(self.form, 0))
        width, height = box[2] - box[0], box[3] - box[1]
        self.zoom = ((width * height) ** 0.5 / 420) ** 0.45
        size = max(5.5, self.zoom * random.triangular(6, 20, 10)) * (0.75 if self.form == "forest" else 1)
        self.font: Font = (pick(FONTS), size, grey(0, 40) if chance(0.8) else grey(60, 120))
        title_font = (self.font[0] if chance(0.6) else pick(FONTS), size * random.uniform(0.95, 1.35), self.font[2])
        self.frame = Frame(self.font, title_font)
        self.choose_series()
        self.choose_axes(*((height, width) if self.across else (width, height)))
        if self.form != "forest" and not self.across and chance(0.04):
            # The plot below bears the labels for both.
            self.positions.labels, self.positions.title = [""] * len(self.positions.labels), ""
        self.x, self.y = (self.values, self.positions) if self.across else (self.positions, self.values)
        fit_beside(self.y, height * 0.7, width * 0.35, self.font)
        fit_below(self.x, width * 0.85 - self.frame.margin(self.y), height * 0.28, self.font)

    def choose_series(self) -> None:
        count = pick({1: 30, 2: 28, 3: 17, 4: 11, 5: 6, 6: 4, 8: 2})
        count = {"stacks": max(count, 2), "boxes": min(count, 4), "swarms": min(count, 4)}.get(self.form, count)
        count = 1 if self.form in ("histogram", "tracks", "field") else count
        self.abreast = count if (self.form == "bars" and chance(0.85)) or chance(0.4) else 1
        self.styles: list[Style]
        if self.form in ("bars", "stacks", "histogram", "boxes", "violins", "forest"):
            self.styles, self.swatch = fill_styles(count), "box" if self.form == "boxes" and chance(0.3) else "patch"
            if self.form == "boxes" and chance(0.3):
                self.styles = [Style(pick({WHITE: 1, grey(170, 235): 1}), grey(0, 40), spread(0.5, 2))]
            elif self.form == "boxes" and chance(0.2):
                width = spread(0.5, 1.6)
                self.styles = [Style(WHITE, colour, width) for colour in colours(count, 0.6)]
        else:
            joined = self.form in ("lines", "survival")
            marked = not joined or (self.form == "lines" and chance(0.52))
            self.styles, self.swatch = point_styles(count, marked, joined, self.zoom), "line" if joined else "marker"

    def choose_axes(self, breadth: float, length: float) -> None:
        size, padded = self.font[1], chance(0.12 if AREAS[self.form] == Area.BAR else 0.4)
        self.values = value_axis(length * 0.7, size, self.form not in ("stacks", "histogram") and chance(0.12), padded)
        if self.form in ("survival", "cloud", "histogram", "tracks", "field") or (
            self.form == "lines" and chance(0.72)
        ):
            self.positions = value_axis(breadth * 0.5, size, chance(0.12), padded or chance(0.15))
        else:
            abreast = 1 if self.form in ("stacks", "lines", "forest") else self.abreast
            narrowest = {"boxes": 16, "swarms": 24, "violins": 28}.get(self.form, 6)
            most = max(2, min(breadth * 0.7 / (abreast * narrowest), breadth * 0.7 / size / 1.1, 36))
            least = 4 if self.form in ("lines", "forest") else 2
            self.positions = category_axis(round(spread(least, max(least, most))))
        for axis, titled in ((self.values, 0.88), (self.positions, 0.45 if self.positions.is_category else 0.9)):
            axis.title = axis_title() if chance(titled) and self.form != "forest" else ""
            if not axis.is_category and chance(0.04):
                at = random.randrange(len(axis.places) - 1)
                axis.gap = axis.places[at] + (axis.places[at + 1] - axis.places[at]) * random.uniform(0.3, 0.7)

    def draw(self) -> None:
        canvas, frame, size = self.canvas, self.frame, self.font[1]
        left, top, right, bottom = self.box
        if chance(0.1):
            canvas.fill(self.box, mixed(any_colour(), WHITE, random.uniform(0.75, 0.95)))
        if chance(0.15):
            canvas.outline((left + 1, top + 1, right - 1, bottom - 1), grey(0, 210), spread(0.5, 2))
        left, top, right, bottom = (
            left + spread(1, 14),
            top + spread(3, 16),
            right - spread(3, 25),
            bottom - spread(1, 14),
        )
        if chance(0.15):
            canvas.text(random.choice("ABCDabcd"), (left, top), (self.font[0], size * 1.7, self.font[2]), (0, 0.2))
        if chance(0.25):
            canvas.text(phrase(5), ((left + right) / 2, top), frame.title_font, (0.5, 0))
            top += size * random.uniform(1.6, 3)
        keyed = self.form != "forest" and chance(0.8 if len(self.styles) > 1 else 0.12)
        place = pick({"inside": 4, "right": 3, "top": 1.5, "bottom": 2.5}) if keyed else None
        in_rows = place in ("top", "bottom") or chance(0.1)
        font = (self.font[0], size * random.uniform(0.8, 1.1), self.font[2])
        key = Key(
            self.styles, self.swatch, font, (right - left) * (0.8 if place in ("top", "bottom") else 0.3), in_rows
        )
        if key.height > (bottom - top) * (0.3 if place in ("top", "bottom") else 0.8):
            place = None
        corner = (left + (right - left - key.width) * random.uniform(0.2, 0.8), top)
        if place == "right":
            right -= key.width + spread(2, 15)
            corner = (right + spread(2, 10), top + (bottom - top - key.height) * random.uniform(0, 0.6))
        elif place == "top":
            top += key.height + 3
        elif place == "bottom":
            corner = (corner[0], bottom - key.height)
            bottom -= key.height + spread(2, 12)
        second = value_axis(bottom - top, size * 1.5, False, False) if not self.across and chance(0.04) else None
        if second:
            second.title = axis_title()
            fit_beside(second, bottom - top, 60, self.font)
            right -= frame.margin(second)
        ramp = decoys.colour_ramp()
        if not second and chance({"field": 0.9, "cloud": 0.08, "tracks": 0.2}.get(self.form, 0.015)):
            wide, tall = spread(5, 14), (bottom - top) * random.uniform(0.3, 0.8)
            right -= wide + 6 * size
            decoys.draw_colour_bar(canvas, (right + 3 * size, top, right + 3 * size + wide, top + tall), font, ramp)
        side = "top" if self.across and chance(0.1) else "bottom"
        top, bottom = (top + frame.margin(self.x), bottom) if side == "top" else (top, bottom - frame.margin(self.x))
        box = (left + frame.margin(self.y), top, right, bottom)
        if box[2] - box[0] < 50 or box[3] - box[1] < 40:
            raise OverflowError("The labels leave no room for the plot.")
        if self.form == "forest":
            return self.draw_forest(box)
        self.draw_plot(box, side, second)
        if self.form == "field":
            decoys.draw_field(canvas, box, ramp)
        if place == "inside":
            x, y = (pick({0.03: 2, 0.97: 3, random.random(): 1}), pick({0.02: 4, 0.95: 1.5, random.random(): 1}))
            corner = (box[0] + (right - box[0] - key.width) * x, top + (bottom - top - key.height) * y)
        if place:
            key.draw(canvas, corner)

    def draw_plot(self, box: Box, side: str, second: Axis | None) -> None:
        canvas, frame = self.canvas, self.frame
        on_grey = chance(0.13)
        canvas.fill(
            box, pick({grey(225, 245): 5, grey(190, 200): 2, mixed(any_colour(), WHITE, 0.85): 1}) if on_grey else WHITE
        )
        gridded = chance(0.8 if on_grey else 0.33)
        if gridded:
            draw_grid(canvas, box, self.x, self.y, on_grey)
        if chance(0.35):
            canvas.outline(box, frame.colour if chance(0.8) else grey(100, 200), frame.width)
            if frame.reach[0] and chance(0.7):
                frame.draw_ticks(canvas, box, self.x, "top")
                frame.draw_ticks(canvas, box, self.y, "right")
        plot = Plot(canvas, box, self.across, (self.font[0], self.font[1] * random.uniform(0.7, 1.1), self.font[2]))
        if chance(0.08):
            decoys.draw_bands(plot)
        if self.values.zero > 0.12 or chance(0.1):
            v = self.values.zero if self.values.zero > 0.12 else random.random()
            canvas.line(
                plot.at(0, v),
                plot.at(1, v),
                pick({frame.colour: 4, any_colour(): 1}),
                frame.width * 0.8,
                pick({(): 1, (4, 3): 1}),
            )
        if chance(0.3 if self.positions.zero > 0.12 else 0.05):
            u = self.positions.zero or random.random()
            canvas.line(plot.at(u, 0), plot.at(u, 1), frame.colour, frame.width * 0.8, pick({(): 1, (4, 3): 1}))
        offset, crossed = spread(2, 8) * chance(0.08), AREAS[self.form] in (Area.SCATTER, Area.LINE) and chance(0.3)
        shifts = [
            -axis.zero * length if crossed and axis.zero > 0.12 else offset
            for axis, length in ((self.y, box[3] - box[1]), (self.x, box[2] - box[0]))
        ]
        under = chance(0.5)
        if not under:
            self.draw_marks(plot)
        frame.draw(canvas, box, self.x, side, shifts[0], not gridded or chance(0.8))
        frame.draw(canvas, box, self.y, "left", shifts[1], chance(0.6 if gridded else 0.97))
        if second:
            frame.draw(canvas, box, second, "right")
        if under:
            self.draw_marks(plot)
        for _ in range(pick({0: 8, 1: 1.5, 2: 0.5})):
            text = pick({phrase(3): 2, f"R = 0.{random.randint(10, 99)}\np < 0.001": 1, "y = 1.2x + 0.3": 0.5})
            canvas.text(text, plot.at(random.uniform(0.2, 0.8), random.uniform(0.5, 0.98)), plot.font)
        if chance(0.06):
            tail = plot.at(random.uniform(0.2, 0.8), random.uniform(0.6, 0.95))
            draw_arrow(canvas, tail, random.uniform(15, 45), random.choice((0, random.uniform(-1, 1))))
            canvas.text(phrase(2), tail, plot.font, (0.5, 1))
        area = AREAS[self.form]
        canvas.labels.area(TURNED[area] if self.across else area, box)

    def draw_marks(self, plot: Plot) -> None:
        axis, styles, zero = self.positions, self.styles, self.values.zero
        {
            "bars": lambda: columns.draw_bars(plot, axis, zero, styles, self.abreast),
            "stacks": lambda: columns.draw_stacks(plot, axis, zero, styles),
            "histogram": lambda: columns.draw_histogram(plot, styles[0]),
            "violins": lambda: columns.draw_violins(plot, axis, styles, self.abreast),
            "tracks": lambda: decoys.draw_tracks(plot),
            "field": lambda: None,
            "boxes": lambda: columns.draw_boxes(plot, axis, styles, self.abreast),
            "swarms": lambda: columns.draw_swarms(plot, axis, styles, self.abreast),
            "lines": lambda: curves.draw_lines(plot, axis, styles),
            "survival": lambda: curves.draw_survival(plot, styles),
            "cloud": lambda: curves.draw_cloud(plot, styles),
        }[self.form]()

    def draw_forest(self, room: Box) -> None:
        """The rows' names stand at the far left, and columns of numbers on either side of the plot."""
        left, top, right, bottom = room
        size, top = self.font[1], top + self.font[1] * 2
        texts = [lambda: f"{spread(0.1, 9):.2f} ({spread(0.1, 1):.2f}, {spread(1, 20):.2f})"] * chance(0.85)
        texts += [lambda: f"{spread(1, 400):.0f}"] * random.randint(0, 3)
        placed = []
        for text in random.sample(texts, len(texts)):
            wide = size * (len(text()) * 0.5 + 1.5)
            if right - left - wide > 90:
                on_left = chance(0.45)
                placed.append((text, left + wide / 2 if on_left else right - wide / 2))
                left, right = (left + wide, right) if on_left else (left, right - wide)
        box = (left + 5, top, right - 5, bottom)
        plot = Plot(self.canvas, box, True, self.font)
        for share, name in zip(self.y.places, self.y.labels, strict=True):
            y = place_on(box, "left", share, 0)[1]
            self.canvas.text(name, (room[0] - self.y.depth - 3, y), self.font, (0, 0.5), role=Role.Y_LABEL)
            for text, x in placed:
                self.canvas.text(text(), (x, y), self.font)
        for _, x in placed:
            self.canvas.text(phrase(1), (x, top - size), self.font)
        for y in (top, bottom):
            if chance(0.6):
                self.canvas.line((self.box[0] + 5, y), (room[2], y), self.frame.colour, 0.7)
        self.x = value_axis(box[2] - box[0], size * 3, False, chance(0.5))
        fit_below(self.x, box[2] - box[0], size * 2, self.font)
        self.frame.draw(self.canvas, box, self.x, "bottom")
        columns.draw_forest(plot, self.y)
        self.canvas.labels.area(Area.FOREST, box)
