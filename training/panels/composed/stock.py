"""The artwork that figures are composed from: panels cut out of real figures, and photographs."""

import math
import random
from dataclasses import dataclass

import cv2
import numpy as np

from training.panels.figure import Box, Figure, Panel, area, covering, moved, shared_area

INK = 235
SMALLEST_SIDE = 28


@dataclass(eq=False)
class Artwork:
    picture: np.ndarray
    article: str
    letter: Box | None = None
    """Its own, if it keeps it."""


def ink_of(picture: np.ndarray) -> np.ndarray:
    return cv2.inRange(picture, np.full(3, INK), np.full(3, 255)) == 0


def ink_box(picture: np.ndarray) -> Box:
    x, y, width, height = cv2.boundingRect(ink_of(picture).view(np.uint8))
    return x, y, x + width, y + height


def is_one_drawing(picture: np.ndarray) -> bool:
    """No blank band runs through its middle."""
    ink = ink_of(picture)
    return all(line[len(line) // 4 : -len(line) // 4].all() for line in (ink.any(0), ink.any(1)))


def cut(source: Artwork, box: Box) -> Artwork:
    shift = (-int(max(0, box[0])), -int(max(0, box[1])))
    letter = source.letter and moved(source.letter, (1, 1), shift)
    return Artwork(source.picture[covering(box)].copy(), source.article, letter)


def without_letter(art: Artwork) -> Artwork | None:
    """Only a letter that stands on bare paper can be rubbed out."""
    if art.letter is None:
        return art
    left, top, right, bottom = art.letter
    room = covering((left - 2, top - 2, right + 2, bottom + 2))
    if art.picture[room].size == 0 or ink_of(art.picture[room]).mean() > 0.6:
        return None
    picture = art.picture.copy()
    picture[room] = 255
    return cut(Artwork(picture, art.article), ink_box(picture))


def solid_rectangles(art: Artwork) -> list[Artwork]:
    solid = cv2.morphologyEx(ink_of(art.picture).view(np.uint8), cv2.MORPH_OPEN, np.ones((5, 5), np.uint8))
    return [
        cut(art, (x + 2, y + 2, x + width - 2, y + height - 2))
        for x, y, width, height, filled in cv2.connectedComponentsWithStats(solid)[2][1:].tolist()
        if min(width, height) > 2 * SMALLEST_SIDE and filled > 0.97 * width * height
    ]


def is_seamless(picture: np.ndarray) -> bool:
    """Not several photographs side by side."""
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY).astype(np.int16)
    steps = [(np.abs(it[2:] - it[:-2]) > 14).mean(1)[6:-6].max() for it in (grey, grey.T)]
    return bool(max(steps) < 0.7 and grey.std() > 6)


def stands_clear(panel: Panel, figure: Figure) -> bool:
    box = panel.box
    return all(other is panel or shared_area(box, other.box) < 0.01 * area(box) for other in figure.panels)


class Shelf:
    """Artwork to be picked by size, so that type and lines keep about their weight."""

    def __init__(self, items: list[Artwork]) -> None:
        self.items = [it for it in items if min(it.picture.shape[:2]) >= SMALLEST_SIDE]
        self.sizes = np.log([it.picture.shape[1::-1] for it in self.items])
        self.by_article: dict[str, list[int]] = {}
        for i, item in enumerate(self.items):
            if item.article:
                self.by_article.setdefault(item.article, []).append(i)

    def pick(self, width: float, height: float, article: str | None = None) -> Artwork:
        """From `article`, if it has something of that shape."""
        among = np.array([*self.by_article.get(article or "", []), *random.choices(range(len(self.items)), k=40)])
        misfit = self.sizes[among] - (math.log(width), math.log(height))
        cost = 2.5 * np.abs(misfit[:, 0] - misfit[:, 1]) + 0.5 * np.abs(misfit.sum(1))
        cost[:-40] -= np.random.uniform(0.2, 1.2, len(among) - 40)
        return self.items[among[cost.argmin()]]


class Stock:
    def __init__(self, figures: list[tuple[str, Figure]]) -> None:
        lettered, bare = [], []
        for article, figure in figures:
            for panel in figure.panels:
                if stands_clear(panel, figure) and (panel.letter or not figure.named):
                    art = cut(Artwork(figure.picture, article, panel.letter), panel.box)
                    if art.letter and art.letter[0] < 25 and art.letter[1] < 15:
                        lettered.append(art)
                    if (plain := without_letter(art)) and min(plain.picture.shape[:2]) >= SMALLEST_SIDE:
                        bare.append(plain)
        tiles = [tile for art in bare for tile in solid_rectangles(art)]
        self.lettered, self.bare = Shelf(lettered), Shelf(bare)
        self.drawings = Shelf([art for art in bare if is_one_drawing(art.picture)])
        self.photographs = Shelf([art for art in tiles if is_seamless(art.picture)])
