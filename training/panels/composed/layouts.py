"""Divides a figure into slots, as authors do."""

import random
from itertools import accumulate, pairwise

from training.panels.composed.canvas import chance
from training.panels.figure import Box, area, union


def divide(box: Box, shares: list[float], across: bool, gutter: float) -> list[Box]:
    start, end = (box[0], box[2]) if across else (box[1], box[3])
    edges = [start + (end + gutter - start) * share / sum(shares) for share in accumulate(shares, initial=0)]
    spans = [(low, max(low + 6, high - gutter)) for low, high in pairwise(edges)]
    return [(low, box[1], high, box[3]) if across else (box[0], low, box[2], high) for low, high in spans]


def grid(box: Box, columns: int, rows: int, gutter: tuple[float, float]) -> list[list[Box]]:
    return [divide(row, [1] * columns, True, gutter[0]) for row in divide(box, [1] * rows, False, gutter[1])]


def nested(box: Box, count: int, gutter: float) -> list[Box]:
    """About `count` slots, from rows within columns within rows."""
    if count <= 1:
        return [box]
    shape = (box[2] - box[0]) / (box[3] - box[1])
    across = chance(shape**2.5 / (shape**2.5 + 2))
    parts = min(count, random.choice([2, 2, 3, 3, 4]))
    shares = [1.0] * parts if chance(0.3) else [random.uniform(0.4, 1.3) for _ in range(parts)]
    slots = divide(box, shares, across, gutter * random.uniform(0.5, 1.5))
    if any(min(slot[2] - slot[0], slot[3] - slot[1]) < 40 for slot in slots):
        return [box] if chance(0.3) else nested(box, count, gutter)
    counts = [round(count * area(slot) / area(box) * random.uniform(0.6, 1.4)) for slot in slots]
    return [inner for slot, some in zip(slots, counts, strict=True) for inner in nested(slot, some, gutter)]


def grouped(slots: list[Box], gutter: float, share: float) -> list[list[Box]]:
    """Joins some slots to the one on their left or above, which gives long and L-shaped panels."""
    groups: list[list[Box]] = []
    reach = 1.6 * gutter + 2

    def follows(slot: Box, other: Box) -> bool:
        is_beside = -1 <= slot[0] - other[2] <= reach and abs(slot[1] - other[1]) < 20
        return is_beside or (-1 <= slot[1] - other[3] <= reach and abs(slot[0] - other[0]) < 20)

    def fills(group: list[Box]) -> float:
        return sum(map(area, group)) / area(union(group))

    for slot in slots:
        near = [it for it in groups if any(follows(slot, other) for other in it) and fills([*it, slot]) > 0.55]
        # A rectangle is likelier than an L.
        best = max(near, key=lambda it: fills([*it, slot]) + random.uniform(0, 0.25), default=None)
        if best and chance(share * (1 if fills([*best, slot]) > 0.8 else 0.7)):
            best.append(slot)
        else:
            groups.append([slot])
    return groups
