"""A sheet being drawn: it writes text, never over other text, and remembers where."""

import math
import random
from dataclasses import replace

import cv2
import numpy as np

from training.text.alphabet import plain
from training.text.fonts import LOWERED, NORMAL, RAISED, Style, random_family, typeset
from training.text.sheet import Image, Line, chance

Colour = tuple[int, int, int]
Point = tuple[float, float]
WHITE, BLACK = (255, 255, 255), (0, 0, 0)
MOST_HIDDEN = 0.09
"""Text is not written where more than this share of the ground has its own shade."""
_UNMARKED = str.maketrans("", "", NORMAL + RAISED + LOWERED)


def random_colour(low: int = 0, high: int = 255) -> Colour:
    if chance(0.25):
        return (random.randint(low, high),) * 3
    red, green, blue = (random.choice((low, high, random.randint(low, high), random.randint(low, high))) for _ in "rgb")
    return red, green, blue


def _luma(colour: tuple[float, ...]) -> float:
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def is_text(characters: str) -> bool:
    """Lone dashes, crosses and stars count as marks."""
    return any(character.isalnum() or character == "%" for character in characters)


class Canvas:
    def __init__(self, width: int, height: int, size: float, hinted: bool) -> None:
        paper = WHITE if chance(0.85) else random_colour(190) if chance(0.7) else random_colour(0, 90)
        self.width, self.height, self.size, self.hinted = width, height, size, hinted
        self.image: Image = np.zeros((height, width, 3), np.uint8)
        cv2.rectangle(self.image, (0, 0), (width, height), paper, -1)
        self.taken: Image = np.zeros((height, width), np.uint8)
        self.lines: list[Line] = []
        self.ink = WHITE if _luma(paper) < 128 else BLACK if chance(0.6) else (random.randint(20, 100),) * 3
        self.family = random_family()
        self.halo_share = 0.0

    def style(self, relative_size: float = 1) -> Style:
        font = random.choices(self.family, (6, 3, 1))[0]
        size = self.size * relative_size * random.uniform(0.88, 1.12)
        if self.hinted:
            return Style(font, max(9, size), hinted=True)
        tracking = random.uniform(-0.04, 0.1) if chance(0.2) else 0
        stretch = random.uniform(0.75, 1.25) if chance(0.25) else 1
        return Style(font, size, False, tracking, stretch, random.uniform(-0.8, 1) if chance(0.35) else 0)

    def point(self) -> Point:
        return random.uniform(0, self.width), random.uniform(0, self.height)

    def write(
        self, text: str, at: Point, style: Style, align: float = 0.5, degrees: float = 0, colour: Colour | None = None
    ) -> Line | None:
        """Writes with `at` halfway up the capitals, `align` of the way along. None if there is no room."""
        ink, baseline, scale = typeset(text, style)
        if ink.size == 0:
            return None
        length, height = ink.shape[1] * scale * style.stretch, ink.shape[0] * scale
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        along, down = (0.5 - align) * length, height / 2 - baseline * scale + 0.35 * style.size
        x, y = at[0] + along * cos - down * sin, at[1] + along * sin + down * cos
        wide, tall = abs(length * cos) + abs(height * sin), abs(length * sin) + abs(height * cos)
        if style.hinted:
            x, y = round(x - wide / 2) + wide / 2, round(y - tall / 2) + tall / 2
        left, top = math.floor(x - wide / 2), math.floor(y - tall / 2)
        right, bottom = math.ceil(x + wide / 2), math.ceil(y + tall / 2)
        if left < 0 or top < 0 or right > self.width or bottom > self.height:
            return None
        taken, under = self.taken[top:bottom, left:right], self.image[top:bottom, left:right]
        footprint = np.zeros_like(taken)
        corners = cv2.boxPoints(((x - left, y - top), (length + 0.3 * style.size, height), degrees))
        cv2.fillConvexPoly(footprint, corners.round().astype(np.int32), 1)
        if (taken & footprint).any():
            return None
        paper, colour = _luma(tuple(cv2.mean(under))), colour or self.ink
        if abs(_luma(colour) - paper) < 50:
            colour = BLACK if paper > random.uniform(70, 170) else WHITE
        lost = np.abs(cv2.cvtColor(under, cv2.COLOR_RGB2GRAY) - np.float32(_luma(colour))) < 38
        if lost.mean() > MOST_HIDDEN:
            return None
        taken |= footprint

        # Placed at twice the size and then halved, so that thin strokes survive.
        fine = 1 if style.hinted else 2
        turn = fine * scale * np.array([[cos * style.stretch, -sin], [sin * style.stretch, cos]])
        shift = fine * np.array([x - left, y - top]) - 0.5 - turn @ (np.array(ink.shape[::-1]) / 2 - 0.5)
        alpha = cv2.warpAffine(ink, np.column_stack([turn, shift]), (fine * (right - left), fine * (bottom - top)))
        alpha = cv2.resize(alpha, (right - left, bottom - top), interpolation=cv2.INTER_AREA)
        if chance(self.halo_share):
            halo = cv2.GaussianBlur(cv2.dilate(alpha, np.ones((3, 3), np.uint8)), (3, 3), 0)[..., None] / np.float32(
                255
            )
            under[:] = under + (np.float32(255 * (_luma(colour) < 128)) - under) * halo
        under[:] = under + (np.array(colour, np.float32) - under) * (alpha[..., None] * np.float32(1 / 255))

        characters = text.translate(_UNMARKED)
        line = Line(x, y, length, height, math.radians(degrees), plain(characters))
        self.lines.append(line if is_text(characters) else replace(line, text=""))
        return line
