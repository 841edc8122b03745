"""Marks that stand in a column over a category: bars, boxes, swarms of dots, and a forest plot's rows."""

import random
from collections.abc import Iterator

import numpy as np

from training.charts.drawing.axes import Axis
from training.charts.drawing.canvas import BLACK, WHITE
from training.charts.drawing.chance import chance, pick, spread
from training.charts.drawing.decoys import draw_violin
from training.charts.drawing.plot import Plot
from training.charts.drawing.styles import Style, any_colour, draw_marker, draw_patch, grey, point_styles
from training.charts.labels import Point, Ridge, Spot


def columns(axis: Axis, styles: list[Style], abreast: int, fullness: float) -> Iterator[tuple[float, float, int]]:
    """Each column's place, half width and series. A lone column takes its category's own style."""
    pitch = axis.places[1] - axis.places[0] if len(axis.places) > 1 else 0.7
    step = pitch * fullness / abreast
    half = step / 2 * (1 if abreast == 1 or chance(0.6) else random.uniform(0.65, 0.95))
    run = random.choice((1, 1, 2, 3))
    for i, place in enumerate(axis.places):
        for k in range(abreast):
            style = styles[(k if abreast > 1 else i // run) % len(styles)]
            yield place + (k - (abreast - 1) / 2) * step, half, styles.index(style)


def draw_dots(plot: Plot, u: float, half: float, values: np.ndarray, style: Style, series: int | None) -> None:
    for v in values[(values > 0) & (values < 1)]:
        place = u + random.uniform(-half, half)
        draw_marker(plot.canvas, plot.at(place, v), style)
        plot.spot(Spot.MARKER, place, v, series=series)


def draw_bar(plot: Plot, u: float, half: float, ends: Point, style: Style, series: int) -> None:
    draw_patch(plot.canvas, plot.span(u, half, *ends), style)
    plot.spot(Spot.BAR_END, u, ends[1], half, series)
    plot.canvas.labels.ridge(Ridge.BAR, np.array([plot.at(u, v) for v in ends]))
    plot.canvas.labels.sample(plot.at(u, ends[0] + (ends[1] - ends[0]) * random.uniform(0.2, 0.9)), series)


def draw_bars(plot: Plot, axis: Axis, zero: float, styles: list[Style], abreast: int) -> None:
    fullness = 1 if chance(0.05) else random.uniform(0.3 if abreast == 1 else 0.55, 0.9)
    errors, width, cap = pick({"": 5, "out": 3, "both": 2.5}), spread(0.5, 1.8), pick({0: 1, spread(0.15, 0.9): 8})
    dots = point_styles(1, True, False, 0.65)[0] if errors and chance(0.22) else None
    numbers, skew, gaps = not errors and chance(0.3), spread(0.5, 3), chance(0.15)
    inside, tinted, ink, level = chance(0.25), chance(0.12), grey(0, 70), random.uniform(0.3, 0.9) * chance(0.25)
    tops, boxed = [], inside and chance(0.3)
    for u, half, series in columns(axis, styles, abreast, fullness):
        if gaps and chance(0.2):
            continue
        size = min(0.98, abs(random.gauss(level, 0.05))) if level else 0.006 + 0.93 * random.random() ** skew
        sign = -1 if zero > 0.12 and chance(0.4) else 1
        room = zero if sign < 0 else 1 - zero
        v, error = zero + sign * size * room, min(spread(0.012, 0.2), size * room, (1.02 - size) * room)
        style = styles[series]
        draw_bar(plot, u, half, (zero, v), style, series)
        colour = (style.edge or style.colour) if tinted else ink
        for way in {"": (), "out": (sign,), "both": (1, -1)}[errors] if error > 0.01 else ():
            if way == sign or abs(sum(style.colour) - sum(colour)) > 70:
                plot.whisker(u, (v, v + way * error), half * cap, colour, width, series)
        if dots and half * plot.breadth > 5:
            draw_dots(plot, u, half * 0.7, np.random.normal(v, error, random.randint(3, 7)), dots, None)
        if numbers:
            narrow = half * plot.breadth < plot.font[1] * 0.7
            if boxed and size > 0.3:
                draw_patch(plot.canvas, plot.span(u, half * 0.8, v - 0.13, v - 0.04), Style(WHITE, BLACK, 0.6))
            plot.note(f"{size * 90:.{int(skew)}f}", u, v - inside * min(0.12, size), 90 * narrow)
        tops.append((u, max(zero, v + error * bool(errors))))
    if not numbers and chance(0.55):
        plot.comparisons(tops)


def draw_stacks(plot: Plot, axis: Axis, zero: float, styles: list[Style]) -> None:
    is_whole, numbers, evenness = chance(0.4), chance(0.25), spread(0.7, 5)
    for u, half, _ in columns(axis, styles, 1, random.uniform(0.35, 0.95)):
        total = (1 - zero) * (1 if is_whole else random.uniform(0.15, 0.97))
        start = zero
        for style, size in zip(styles, np.random.dirichlet([evenness] * len(styles)) * total, strict=True):
            if size > 0.008:
                draw_bar(plot, u, half, (start, start + size), style, styles.index(style))
                if numbers and size > 0.08:
                    font = (*plot.font[:2], WHITE if sum(style.colour) < 300 else BLACK)
                    plot.canvas.text(f"{size * 100:.0f}", plot.at(u, start + size / 2), font)
                start += size


def draw_histogram(plot: Plot, style: Style) -> None:
    count = round(spread(8, max(9, plot.breadth / 5)))
    u = np.linspace(random.uniform(0.03, 0.12), random.uniform(0.8, 0.97), count)
    peak, half = random.uniform(0, 0.6), (u[1] - u[0]) / 2 * pick({1: 2, random.uniform(0.6, 0.9): 1})
    bell = np.exp(-(np.abs((u - peak) / spread(0.12, 0.4)) ** random.uniform(1, 2)))
    sizes = bell * np.random.gamma(20, 1 / 20, count)
    for place, size in zip(u, sizes / sizes.max() * random.uniform(0.6, 0.98), strict=True):
        if size > 0.008:
            draw_bar(plot, place, half, (0, size), style, 0)
    if chance(0.2):
        plot.canvas.stroke(plot.path(u, bell * 0.7), pick({BLACK: 1, any_colour(): 1}), spread(0.7, 2))


def draw_violins(plot: Plot, axis: Axis, styles: list[Style], abreast: int) -> None:
    ruled = chance(0.6)
    for u, half, series in columns(axis, styles, abreast, random.uniform(0.6, 0.95)):
        low, high = random.uniform(0, 0.3), random.uniform(0.5, 1)
        draw_violin(plot, u, half, (low, high), styles[series])
        for share in (0.3, 0.45, 0.6) if ruled else ():
            plot.rule(u, half * 0.6, low + share * (high - low), BLACK, 0.8)


def draw_boxes(plot: Plot, axis: Axis, styles: list[Style], abreast: int) -> None:
    cap, dash = pick({0: 2.5, 0.5: 4, 1: 1.5, spread(0.15, 0.8): 2}), pick({(): 3, (4, 3): 1})
    heavy, middle = pick({1: 4, 2: 2, 3: 2}), pick({"own": 8, "red": 1, "white": 0.5, "dot": 0.7, "dashed": 0.3})
    outlier, mean = (point_styles(1, True, False, 0.75)[0] for _ in range(2))
    has_outliers, has_mean, has_dots, notched = chance(0.6), chance(0.18), chance(0.15), chance(0.07)
    scale, tops = spread(0.025, 0.18), []
    numbered, crossed, in_violin, uneven = chance(0.15), chance(0.08), chance(0.04), chance(0.35)
    skew = pick({1.4: 3, 6: 1})
    for u, half, series in columns(axis, styles, abreast, random.uniform(0.25 if abreast == 1 else 0.55, 0.88)):
        style = styles[series]
        steps = np.random.gamma(3, scale / 3, 4) * (1.5, 0.8, 0.9, 1.8) * spread(0.3, 1.6) ** uneven + 0.004
        steps *= (0.4, 0.6, 1.2, 1.6) if skew > 2 else 1
        steps *= min(1, 0.92 / steps.sum()) * (np.random.random(4) > (0.05, 0.03, 0.03, 0.05))
        low, q1, median, q3, high = np.cumsum([0.01 + random.random() ** skew * (0.96 - steps.sum()), *steps])
        ink = style.edge if style.edge and style.edge != WHITE else grey(0, 30)
        if in_violin:
            draw_violin(plot, u, half, (low, high), style)
            half *= 0.3
        for end in (low, high) if crossed else ():
            draw_marker(plot.canvas, plot.at(u, end), Style(ink, shape="x", radius=2.2))
        for kind, edge, end in ((Spot.WHISKER_LOW, q1, low), (Spot.WHISKER_HIGH, q3, high)):
            if edge == end:
                plot.spot(kind, u, end, 0, series)
            else:
                plot.whisker(u, (edge, end), half * cap, ink, style.width, series, dash)
        if notched:
            notch = min(median - q1, q3 - median) * 0.6
            side = [(1, q1), (1, median - notch), (0.6, median), (1, median + notch), (1, q3)]
            corners = [plot.at(u + way * share * half, v) for way in (1, -1) for share, v in side[::way]]
            plot.canvas.polygon(corners, style.colour)
            plot.canvas.stroke([*corners, corners[0]], ink, style.width)
        else:
            draw_patch(plot.canvas, plot.span(u, half, q1, q3), style)
        colour = {"red": (230, 20, 20), "white": WHITE if min(style.colour) < 150 else ink}.get(middle, ink)
        colour = WHITE if max(style.colour) < 50 else colour
        if middle == "dot":
            draw_marker(plot.canvas, plot.at(u, median), Style(colour, colour, shape="s", radius=2.5))
        elif middle == "dashed":
            plot.canvas.line(plot.at(u - half, median), plot.at(u + half, median), colour, style.width, (4, 2))
        else:
            plot.rule(u, half * (0.6 if notched else 1), median, colour, min(4, style.width * heavy))
        for kind, v in ((Spot.BOX_LOW, q1), (Spot.MIDDLE, median), (Spot.BOX_HIGH, q3)):
            plot.spot(kind, u, v, half, series)
        if has_mean and middle != "dot":
            draw_marker(plot.canvas, plot.at(u, random.uniform(q1, q3)), mean)
        if has_dots:
            draw_dots(plot, u, half * 0.8, np.random.normal(median, (high - low) / 4, 14), outlier, None)
        elif has_outliers:
            beyond = np.random.exponential(0.08, pick({0: 3, 1: 3, 3: 2, 9: 1})) + 0.015
            draw_dots(plot, u, 0, np.concatenate([high + beyond, low - beyond[: int(chance(0.3))]]), outlier, None)
            for v in high + beyond[:3] if numbered else ():
                plot.canvas.text(str(random.randint(1, 150)), plot.at(u + 4 / plot.breadth, v), plot.font, (0, 0.8))
        tops.append((u, high + 0.02))
    if chance(0.4):
        plot.comparisons(tops)


def draw_swarms(plot: Plot, axis: Axis, styles: list[Style], abreast: int) -> None:
    form, width = pick({"dots": 2, "mean": 2, "mean and error": 3, "points and errors": 3}), spread(0.6, 2)
    scatter, most = pick({0: 1, random.uniform(0.3, 1): 4}), min(30, 200 // (len(axis.places) * abreast) + 3)
    tops = []
    for u, half, series in columns(axis, styles, abreast, random.uniform(0.4, 0.85)):
        v, error = random.uniform(0.15, 0.8), spread(0.03, 0.15)
        if "error" in form:
            for way in (1, -1):
                plot.whisker(u, (v, v + way * error), min(half * 0.4, 0.02), BLACK, width, series)
        if form == "points and errors":
            draw_dots(plot, u, 0, np.array([v]), styles[series], series)
        else:
            values = np.random.normal(v, error, random.randint(3, most))
            draw_dots(plot, u, half * scatter, values, styles[series], series)
        if "mean" in form:
            plot.rule(u, half, v, BLACK, width)
            plot.spot(Spot.MIDDLE, u, v, half)
        tops.append((u, v + 2 * error))
    if chance(0.4):
        plot.comparisons(tops)


def draw_forest(plot: Plot, axis: Axis) -> None:
    pitch, null = 1 / len(axis.places), random.uniform(0.3, 0.7)
    ink, width, cap = grey(0, 50), spread(0.6, 1.6), pitch * 0.15 * chance(0.3)
    face, shape = pick({ink: 3, grey(150, 200): 3, any_colour(): 3}), pick({"s": 6, "o": 2, "d": 1.5})
    largest, weighted = min(9, pitch * plot.breadth * 0.45), chance(0.65)
    plot.canvas.line(plot.at(0, null), plot.at(1, null), ink, width, pick({(): 3, (3, 3): 1}))
    if chance(0.4):
        pooled = null + random.uniform(-0.15, 0.15)
        plot.canvas.line(plot.at(0, pooled), plot.at(1, pooled), (150, 40, 50), width, (4, 3))
    for u in axis.places:
        v, reach = min(max(random.gauss(null, 0.13), 0.08), 0.92), spread(0.025, 0.35)
        low, high = max(0, v - reach), min(1, v + reach)
        if chance(0.7 if u == axis.places[-1] else 0.08):
            tall = min(pitch * 0.4, 10 / plot.breadth)
            corners = [plot.at(u, low), plot.at(u - tall, v), plot.at(u, high), plot.at(u + tall, v)]
            plot.canvas.polygon(corners, pick({WHITE: 1, face: 1}))
            plot.canvas.stroke([*corners, corners[0]], ink, width)
            plot.spot(Spot.WHISKER_LOW, u, low)
            plot.spot(Spot.WHISKER_HIGH, u, high)
        else:
            radius = max(1.3, largest * (random.uniform(0.2, 1) if weighted else 0.5))
            draw_marker(plot.canvas, plot.at(u, v), Style(face, shape=shape, radius=radius, face=face))
            for end in (low, high):
                plot.whisker(u, (v, end), cap, ink, width, 0)
        plot.spot(Spot.MARKER, u, v, series=0)
