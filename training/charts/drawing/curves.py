"""Lines, survival curves and clouds of points."""

import random

import numpy as np

from training.charts.drawing.axes import Axis
from training.charts.drawing.canvas import BLACK, distances_along, points_along
from training.charts.drawing.chance import chance, pick, spread
from training.charts.drawing.plot import Plot
from training.charts.drawing.styles import Style, any_colour, draw_marker, grey
from training.charts.drawing.words import phrase
from training.charts.labels import Ridge, Spot


def heights(form: str, u: np.ndarray, trend: np.ndarray) -> np.ndarray:
    size, base = random.uniform(0.15, 0.95), random.uniform(0, 0.04)
    if form == "walk":
        wander = np.cumsum(np.random.normal(0, spread(0.05, 0.4) / len(u) ** 0.5, len(u)))
        values = np.abs(random.uniform(0.05, 0.85) + trend + wander)
        return np.minimum(values, 1.96 - values).clip(0, 1)
    if form == "peaks":
        bumps = [random.random() * np.exp(-(((u - random.random()) / spread(0.012, 0.25)) ** 2)) for _ in range(3)]
        total = np.sum(bumps, axis=0)
        return base + size * total / max(total.max(), 0.3)
    shapes = {
        "rise": base + size * (1 - np.exp(-u * spread(1, 14))),
        "fall": base + size * np.exp(-u * spread(0.7, 12)),
        "growth": base + size * u ** spread(0.8, 3.5),
        "sigmoid": base + size / (1 + np.exp((random.uniform(0.2, 0.8) - u) * spread(7, 25))),
        "wave": 0.5 + size / 2 * np.sin(u * spread(3, 25) + random.uniform(0, 6)),
        "roc": 1 - (1 - u ** random.uniform(0.4, 1)) ** spread(1, 12),
        "straight": base + (1 - size) * random.random() + size * 0.9 * (u if trend[-1] > 0 else 1 - u),
    }
    return shapes[form]


def rounded(u: np.ndarray, v: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A smooth curve through the points, by the four-point rule."""
    for _ in range(2):
        wide = np.pad(np.stack([u, v]), ((0, 0), (1, 1)), "reflect", reflect_type="odd")
        between = (9 * (wide[:, 1:-2] + wide[:, 2:-1]) - wide[:, :-3] - wide[:, 3:]) / 16
        u, v = np.insert(wide[:, 1:-1], np.arange(1, len(u)), between, 1)
    return u, v


def draw_path(plot: Plot, u: np.ndarray, v: np.ndarray, style: Style, series: int) -> np.ndarray:
    path = plot.path(u, v)
    plot.canvas.stroke(path, style.colour, style.width, style.dash)
    plot.canvas.labels.ridge(Ridge.LINE, path)
    for x, y in points_along(path, np.random.random(24) * distances_along(path)[-1]):
        plot.canvas.labels.sample((x, y), series)
    return path


def draw_points(plot: Plot, u: np.ndarray, v: np.ndarray, style: Style, series: int) -> None:
    for place, value in zip(u.tolist(), v.tolist(), strict=True):
        draw_marker(plot.canvas, plot.at(place, value), style)
        plot.spot(Spot.MARKER, place, value, series=series)


def draw_lines(plot: Plot, axis: Axis, styles: list[Style]) -> None:
    is_marked = styles[0].shape is not None
    form = pick(
        {"walk": 7, "peaks": 2, "rise": 2, "fall": 2, "growth": 2, "sigmoid": 1.5, "wave": 0.6, "straight": 0.6}
    )
    first, last = (0, 1) if chance(0.4) else (random.uniform(0, 0.12), random.uniform(0.8, 1))
    if axis.is_category or (is_marked and len(axis.places) > 3 and chance(0.35)):
        u = np.array(axis.places)
    elif is_marked or chance(0.3):
        u = first + (last - first) * np.linspace(0, 1, round(spread(4, 30))) ** pick({1: 3, 1.8: 1})
    else:
        form = "roc" if chance(0.17) else form
        u = np.linspace(0, 1, 80) ** 2 if form == "roc" else np.linspace(first, last, random.randint(60, 240))
    if form == "roc" and chance(0.7):
        plot.canvas.line(plot.at(0, 0), plot.at(1, 1), grey(0, 180), spread(0.5, 1.2), pick({(): 1, (4, 3): 1}))
    trend = np.cumsum(np.random.normal(0, 0.3 / len(u) ** 0.5, len(u))) * chance(0.6)
    noise = spread(0.003, 0.04 if len(u) < 40 else 0.012) * chance(0.45)
    errors = pick({(): 6, (1, -1): 3, (1,): 1}) if len(u) < 20 and (is_marked or chance(0.3)) else ()
    cap, black, banded, named = spread(1.5, 5) / plot.breadth * chance(0.85), chance(0.4), chance(0.06), chance(0.1)
    is_fitted, likeness = is_marked and chance(0.12), random.uniform(0.5, 0.92) * chance(0.4)
    smoothed = len(u) < 40 and chance(0.15)
    filled = form == "peaks" and not is_marked and chance(0.25)
    common, flipped = heights(form, u, trend), form != "roc" and chance(0.12)
    for style in styles:
        series = styles.index(style)
        v = common * likeness + heights(form, u, trend) * (1 - likeness)
        v = 1 - v if flipped else v
        seen = (v + np.random.normal(0, max(noise, 0.02 * is_fitted), len(u))).clip(0, 1)
        part = slice(0, random.randint(len(u) // 2 + 1, len(u)) if chance(0.1) else None)
        places, v, seen = u[part], v[part], seen[part]
        if filled:
            plot.canvas.polygon(plot.path(np.r_[places[0], places, places[-1]], np.r_[0, seen, 0]), style.colour, 0.4)
        if banded:
            edge = [plot.at(a, b + way * 0.05) for way in (1, -1) for a, b in zip(places[::way], v[::way], strict=True)]
            plot.canvas.polygon(edge, style.colour, 0.25)
        for place, value in zip(places, seen, strict=True) if errors else ():
            error = spread(0.02, 0.13)
            for end in (value + way * error for way in errors):
                colour = BLACK if black else style.colour
                plot.whisker(place, (value, max(end, 0)), cap, colour, min(style.width, 1.3), series)
        if form == "roc" and noise:
            places, seen = np.repeat(places[::3], 2)[1:], np.repeat(np.maximum.accumulate(seen[::3]), 2)[:-1]
        curve = (places, v if is_fitted else seen)
        across, up = rounded(*curve) if smoothed else curve
        path = draw_path(plot, across, up, style, series)
        if is_marked:
            draw_points(plot, places, seen, style, series)
        if named:
            x, y = path[random.randrange(len(path) // 2, len(path))]
            plot.canvas.text(phrase(1), (x, y - 4), (*plot.font[:2], style.colour), (0.8, 1))
    if errors and chance(0.3):
        plot.comparisons([(place, value + 0.1) for place, value in zip(places, seen, strict=True)])


def draw_survival(plot: Plot, styles: list[Style]) -> None:
    top, rising, censored = random.choice((1, 0.96, 0.85)), chance(0.15), chance(0.5)
    for style in styles:
        count = round(spread(3, 60))
        times = np.sort(np.random.random(count) ** spread(1, 2)) * random.uniform(0.5, 1)
        levels = top * (1 - np.cumsum([0, *np.random.dirichlet([3] * count)]) * min(1, random.uniform(0.15, 1.2)))
        u = np.array([0, *np.repeat(times, 2), random.uniform(times[-1], 1)])
        v = np.repeat(top - levels if rising else levels, 2)
        draw_path(plot, u, v, style, styles.index(style))
        for time in np.random.uniform(0, u[-1], random.randint(2, 20) * censored):
            x, y = plot.at(time, float(np.interp(time, u, v)))
            plot.canvas.line((x, y - 3.5), (x, y + 3.5 * (top == 1)), style.colour, min(style.width, 1.2))


def draw_cloud(plot: Plot, styles: list[Style]) -> None:
    total, form = spread(5, 320), pick({"cloud": 4, "trend": 3, "curve": 2, "columns": 1, "corner": 1})
    named, fitted, errors = total < 35 and chance(0.35), chance(0.3), total < 30 and chance(0.12)
    ringed = form == "cloud" and chance(0.1)
    shared = np.linspace(0.06, 0.94, min(30, max(4, int(total / len(styles)))))
    for style in styles:
        count, series = max(2, round(total / len(styles) * random.uniform(0.5, 1.3))), styles.index(style)
        u = np.random.normal(random.uniform(0.25, 0.75), spread(0.08, 0.35), count)
        slope = random.uniform(-1, 1) * (form == "trend")
        middle = random.uniform(0.3, 0.7)
        v = middle + slope * (u - 0.5) + np.random.normal(0, spread(0.03 if slope else 0.08, 0.25), count)
        if form == "curve":
            u, v = shared, heights(pick({"rise": 1, "fall": 1, "growth": 1, "straight": 1}), shared, shared)
        elif form == "columns":
            u = np.round(u * 8) / 8
        elif form == "corner":
            u, v = np.random.exponential(0.2, (2, count))
        inside = (u >= 0) & (u <= 1) & (v >= 0) & (v <= 1)
        u, v = u[inside], v[inside]
        for place, value in zip(u, v, strict=True):
            if named:
                x, y = plot.at(place, value)
                plot.canvas.text(phrase(1), (x + style.radius + 2, y), plot.font, (0, random.choice((0.5, 1))))
            error = spread(0.025, 0.1)
            for way in (1, -1) if errors else ():
                plot.whisker(place, (value, value + way * error), 0.008, style.colour, 0.8, series)
            if errors and form == "trend":
                plot.rule(place, spread(0.02, 0.08), value, style.colour, 0.8)
        draw_points(plot, u, v, style, series)
        if ringed:
            turn = np.linspace(0, 2 * np.pi, 40)
            ring = np.stack([np.cos(turn), np.sin(turn + random.uniform(-1, 1))]) * spread(0.1, 0.3) + middle
            plot.canvas.stroke(plot.path(*ring), style.colour, 0.7)
        if fitted and form in ("trend", "cloud"):
            a, b = (plot.at(end, min(max(middle + slope * (end - 0.5), 0), 1)) for end in (0.03, 0.97))
            colour = pick({style.colour: 2, BLACK: 2, any_colour(): 1})
            plot.canvas.line(a, b, colour, style.width, pick({(): 3, (5, 3): 1}))
