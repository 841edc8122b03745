"""The kinds of compound figure that are composed for training."""

import random

import numpy as np

from training.panels.composed.canvas import BLACK, WHITE, Canvas, chance
from training.panels.composed.layouts import divide, grid, grouped, nested
from training.panels.composed.stock import Artwork, Stock
from training.panels.figure import Box, Figure, Panel, covering

CORNERS = [(0, 0)] * 5 + [(0, 1), (0, 1), (1, 0), (1, 1), (1, 1)]


def dense(stock: Stock) -> Figure:
    """Panels of every kind and size, each with a letter at its top left."""
    count = random.choice([2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 16])
    shape = random.uniform(0.65, 1.5) if count > 5 else np.exp(random.uniform(-0.7, 0.9))
    canvas = Canvas(520 * shape**0.5, 520 / shape**0.5)
    canvas.letter_size = min(canvas.letter_size, random.choice([11, 12, 14, 16]) if count > 5 else 24)
    gutter, size = random.choice([3, 5, 7, 10, 14, 20]), canvas.letter_size
    # How far the artwork keeps from the letter, rightwards and downwards.
    indent = random.choice([(size, 0), (size, 0), (0, size), (size, size), (size / 2, size / 2), (0, 0)])
    own_letters, titles, frames = chance(0.4), random.choice([0, 0, 0, 0.3, 1]), chance(0.04)
    for slots in grouped(nested(canvas.room, count, gutter), gutter, random.choice([0.1, 0.25, 0.4])):
        panel, article = canvas.new_panel(), None
        for slot in slots:
            left, top, right, bottom = slot
            is_first = not panel.parts
            if is_first and own_letters and chance(0.8):
                art = stock.lettered.pick(right - left, bottom - top)
                canvas.fit(art, slot, panel, (0, 0))
                article = art.article
                continue
            if is_first and any(indent):
                letter = canvas.letter(panel, left + random.uniform(-2, 2), top + random.uniform(-4, 3), (0, 0))
                if chance(titles):
                    title = canvas.words(right - letter[2] - 6)
                    panel.parts.append(canvas.write(title, letter[2] + 6, letter[3], (0, 1)))
                    top += max(0, size - indent[1])
            if is_first or abs(left - slots[0][0]) < 1:
                left += indent[0] * random.uniform(0.6, 1.5)
            if is_first or abs(top - slots[0][1]) < 1:
                top += indent[1] * random.uniform(0.6, 1.3)
            # Artwork overhangs its slot, or falls short of it.
            right, bottom = (edge + random.choice([0, 0, 0, -12, -5, gutter]) for edge in (right, bottom))
            slot = (left, top, max(right, left + 24), max(bottom, top + 24))
            if chance(0.14):
                tiled(canvas, stock, slot, panel)
            else:
                art = stock.bare.pick(slot[2] - left, slot[3] - top, article)
                canvas.fit(art, slot, panel, (random.choice([0, 0.5]), random.choice([0, 0, 0.5])))
                article = art.article
        if not panel.letter:
            letter_in_corner(canvas, panel, panel.parts[0], (0, 0), patch=False)
        if frames and len(slots) == 1:
            canvas.frame(slots[0])
            panel.parts.append(slots[0])
    return canvas.trimmed()


def letter_in_corner(canvas: Canvas, panel: Panel, box: Box, corner: tuple[int, int], patch: bool) -> None:
    x, y = box[2 * corner[0]] + 4 - 8 * corner[0], box[1 + 2 * corner[1]] + 4 - 8 * corner[1]
    is_dark = canvas.figure.picture[covering((x - 3, y - 3, x + 3, y + 3))].mean() < 140
    canvas.letter(panel, x, y, corner, WHITE if is_dark and not patch else BLACK, patch)


def view_of(art: Artwork, box: Box) -> Artwork:
    """Another crop, side or stain of the same photograph."""
    height, width = art.picture.shape[:2]
    scale = min(width / (box[2] - box[0]), height / (box[3] - box[1])) * random.uniform(0.75, 1)
    wide, high = (max(2, int(side * scale)) for side in (box[2] - box[0], box[3] - box[1]))
    x, y = random.randint(0, max(0, width - wide)), random.randint(0, max(0, height - high))
    picture = art.picture[y : y + high, x : x + wide][:, :: random.choice([1, -1])]
    if chance(0.3) and picture[::8, ::8].mean() < 70:
        picture = picture * np.array(random.choice([(1, 0, 0), (0, 1, 0), (0, 0, 1)]), np.uint8)
    return Artwork(np.ascontiguousarray(picture), art.article)


def photographs(stock: Stock, box: Box) -> list[Artwork]:
    size = (box[2] - box[0], box[3] - box[1])
    first = stock.photographs.pick(*size)
    return [first, *(stock.photographs.pick(*size, first.article or None) for _ in range(random.choice([0, 0, 2, 4])))]


def headings(canvas: Canvas, rows: list[list[Box]], above: bool, beside: bool) -> tuple[list[Box], list[Box]]:
    tops = [(canvas.words(box[2] - box[0]), (box[0] + box[2]) / 2, box[1] - 3, (0.5, 1)) for box in rows[0] if above]
    firsts = [row[0] for row in rows if beside]
    sides = [(np.rot90(canvas.words(box[3] - box[1])), box[0] - 3, (box[1] + box[3]) / 2, (1, 0.5)) for box in firsts]
    return [canvas.write(*it) for it in tops], [canvas.write(*it) for it in sides]


def tiled(canvas: Canvas, stock: Stock, slot: Box, panel: Panel) -> None:
    """One panel that is a grid of photographs."""
    above, beside, side = chance(0.6), chance(0.5), random.uniform(30, 100)
    box = (slot[0] + 12 * beside, slot[1] + 12 * above, slot[2], slot[3])
    counts = (max(1, round(length / side)) for length in (box[2] - box[0], box[3] - box[1]))
    rows = grid(box, next(counts), next(counts), (random.choice([0, 1, 2, 3, 6]),) * 2)
    sources = photographs(stock, rows[0][0])
    for tile in (tile for row in rows for tile in row):
        canvas.put(view_of(random.choice(sources), tile), tile, panel)
    for some in headings(canvas, rows, above, beside):
        panel.parts += some


def regular(shapes: list[tuple[int, int]], shape: float, paper: int = WHITE) -> tuple[Canvas, int, int]:
    columns, rows = random.choice(shapes)
    stretch = np.clip(shape * columns / rows, 0.3, 4) ** 0.5
    return Canvas(500 * stretch, 500 / stretch, paper), columns, rows


FEW = [(2, 1), (2, 1), (1, 2), (2, 2), (2, 2), (2, 2), (3, 1), (1, 3), (3, 2), (2, 3), (2, 4), (3, 3), (4, 2)]


def plate(stock: Stock) -> Figure:
    """Photographs, lettered one by one or by the row."""
    canvas, columns, count = regular(
        [*FEW, (1, 1), (4, 1), (3, 4), (4, 3), (4, 4), (3, 5), (5, 4)],
        random.uniform(0.7, 1.5),
        BLACK if chance(0.12) else WHITE,
    )
    on_paper = canvas.figure.picture[canvas.MARGIN, canvas.MARGIN, 0] == WHITE
    place = random.choice(["inside"] * 6 + ["below", "above", "row"] * int(on_paper))
    gutter, size = random.choice([0, 1, 2, 2, 3, 4, 6, 9, 14]), canvas.letter_size
    rows = grid(canvas.room, columns, count, (gutter, gutter + (size + 8) * (place in ("below", "above"))))
    is_even = place in ("row", "below", "above") or chance(0.7)
    if not is_even:
        rows = [nested(canvas.room, min(12, columns * count + 1), gutter)]
    elif columns * count > 3 and count > 1 and chance(0.15):
        rows[-1] = rows[-1][:-1] or rows[-1]
    tops, sides = headings(canvas, rows, is_even and place != "above" and chance(0.3), is_even and chance(0.25))
    sources, corner, patch = photographs(stock, rows[0][0]), random.choice(CORNERS), chance(0.3)
    is_outside = chance(0.6)
    for number, row in enumerate(rows):
        for tile in row:
            if place != "row" or tile is row[0]:
                panel = canvas.new_panel()
            canvas.put(view_of(random.choice(sources), tile), tile, panel, opaque=True)
            if place == "inside":
                letter_in_corner(canvas, panel, tile, corner, patch)
            elif place == "below":
                canvas.letter(panel, (tile[0] + tile[2]) / 2, tile[3] + 4, (0.5, 0))
            elif place == "above":
                canvas.letter(panel, tile[0] + (tile[2] - tile[0]) * corner[0] / 2, tile[1] - 3, (corner[0] / 2, 1))
            if chance(0.5 / (columns * count) ** 1.5):
                inset(canvas, sources[0], tile, panel if place != "inside" or chance(0.6) else None, corner)
        if place == "row":
            if is_outside:
                canvas.letter(panel, row[0][0] - 4 - 10 * bool(sides), row[0][1], (1, 0))
            else:
                letter_in_corner(canvas, panel, row[0], (0, 0), patch)
            panel.parts += sides[number : number + 1] + (tops if number == 0 else [])
    return canvas.trimmed()


def inset(canvas: Canvas, art: Artwork, tile: Box, owner: Panel | None, taken: tuple[int, int]) -> None:
    """Without an owner, it is a panel with a letter of its own."""
    columns = divide(tile, [1.6, 1] if taken[0] == 0 else [1, 1.6], True, 0)
    box = divide(columns[1 - taken[0]], [1, 0.6, 1], False, 0)[random.choice([0, 2])]
    margin = random.choice([0, 0, 6, 14])
    box = (box[0] + margin, box[1] + margin, box[2] - margin, box[3] - margin)
    if min(box[2] - box[0], box[3] - box[1]) > 26:
        panel = owner or canvas.new_panel()
        canvas.put(view_of(art, box), box, panel, opaque=True)
        if chance(0.7):
            canvas.frame(box)
        if not owner:
            canvas.letter(panel, box[0] + 4, box[1] + 4, (0, 0), patch=True)


def charts(stock: Stock) -> Figure:
    """Drawings of one size, with their letters wherever the journal likes them."""
    canvas, columns, count = regular(FEW, random.uniform(0.9, 1.7))
    place = random.choice(["below"] * 3 + ["inside"] * 3 + ["above", "above", "beside"])
    gutter, size = random.uniform(6, 36), canvas.letter_size
    rows = grid(
        canvas.room,
        columns,
        count,
        (gutter + size * (place == "beside"), gutter + size * (place in ("below", "above"))),
    )
    if count > 1 and columns > 1 and chance(0.25):
        shift = random.choice([0, (rows[0][1][0] - rows[0][0][0]) / 2])
        rows[-1] = [(box[0] + shift, box[1], box[2] + shift, box[3]) for box in rows[-1][:-1]]
    shelf = stock.drawings if chance(0.5) else stock.bare
    room = (rows[0][0][2] - rows[0][0][0], rows[0][0][3] - rows[0][0][1])
    art, is_repeated, has_title = shelf.pick(*room), chance(0.3), chance(0.3)
    spot = (random.choice([0.2, 0.2, 0.5, 0.92, 0.92]), random.choice([0.05, 0.05, 0.05, 0.75]))
    along = random.choice([0.5, 0.5, 0.5, 0, 1])
    for slot in (slot for row in rows for slot in row):
        panel = canvas.new_panel()
        art = art if is_repeated else shelf.pick(*room, art.article)
        left, top, right, bottom = canvas.fit(art, slot, panel, (0.5, 0.5))
        middle = left + along * (right - left) - 30 * (has_title and along > 0)
        if place == "inside":
            canvas.letter(panel, left + spot[0] * (right - left), top + spot[1] * (bottom - top), (0.5, 0), patch=True)
        elif place == "beside":
            canvas.letter(panel, slot[0] - 3, top + along * (bottom - top), (1, along))
        else:
            y, anchor = (slot[3] + 4, (along, 0)) if place == "below" else (slot[1] - 3, (along, 1))
            letter = canvas.letter(panel, middle, y, anchor)
            if has_title:
                panel.parts.append(canvas.write(canvas.words(right - letter[2]), letter[2] + 5, letter[3], (0, 1)))
    if chance(0.12):
        # A legend or an axis title that all share is nobody's.
        canvas.write(canvas.words(200), 300, canvas.room[3] + size + 10, (0.5, 0))
    figure = canvas.trimmed()
    if chance(0.1):
        figure.picture = 255 - figure.picture  # Specimens on one black ground.
    return figure
