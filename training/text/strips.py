"""Lines as the recogniser sees them. src/stages/text/reading/line-image.ts and recognise.ts do the same in the app."""

import math
import random
import re
from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import NDArray

from training.text.alphabet import CLASS_OF
from training.text.sheet import Floats, Image, Line, Sheet, chance, log_uniform

HEIGHT, INK_HEIGHT, END_MARGIN = 24, 17, 5
STRIDE, FRAME_WIDTH = 4, 2
GAP, GAP_VALUE = 4, -2
"""Lines lie end to end in a strip, with a band between them that is darker than any ground."""
WIDTH, MOST_LINES = 1024, 32
WIDEST, MOST_LETTERS = 360, 56
EASY = re.compile(r"[\d.]*")
"""Marks and plain numbers are plentiful and soon learnt, so some are skipped."""
SAME_UPSIDE_DOWN = set("0689OoHINSsXxZzlnupdbqMW1.,-+=/()[]% ")
Strip = tuple[Floats, NDArray[np.int16]]


def cut_line(image: Image, line: Line, stretch: float) -> Floats:
    """The line set level and standardised, its ink positive."""
    step = line.height / INK_HEIGHT
    width = STRIDE * math.ceil((stretch * line.length / step + 2 * END_MARGIN) / STRIDE)
    cos, sin = step * math.cos(line.angle), step * math.sin(line.angle)
    turn = np.array([[cos / stretch, -sin], [sin / stretch, cos]])
    to_image = np.column_stack([turn, (line.x - 0.5, line.y - 0.5) - turn @ ((width - 1) / 2, (HEIGHT - 1) / 2)])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    colour = cv2.warpAffine(image, to_image, (width, HEIGHT), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    grey = cv2.cvtColor(colour, cv2.COLOR_RGB2GRAY)
    spreads = cv2.meanStdDev(colour)[1]
    mean, spread = (value.item() for value in cv2.meanStdDev(grey))
    if spread < 0.25 * spreads.max():
        grey = np.ascontiguousarray(colour[..., spreads.argmax()])
        mean, spread = (value.item() for value in cv2.meanStdDev(grey))
    values = (grey.astype(np.float32) - np.float32(mean)) / np.float32(max(spread, 4))
    return values if np.vdot(values * values, values) > 0 else -values


def as_located(line: Line) -> Line:
    """The line with errors like the localiser's."""
    error = (0.04 * line.height + 0.2) * (1 if chance(0.87) else 2)
    top, bottom, start, end = (random.gauss(0.1 * error, error) for _ in range(4))
    along, down = 0.7 * (end - start), (bottom - top) / 2
    cos, sin = math.cos(line.angle), math.sin(line.angle)
    level = abs(cos * sin) < 0.01 and chance(0.9)
    return Line(
        line.x + along * cos - down * sin,
        line.y + along * sin + down * cos,
        max(2, line.length + 1.4 * (start + end)) if chance(0.9) else line.length + 0.4 * line.height,
        max(4, line.height + top + bottom),
        line.angle + (0 if level else random.gauss(0, min(0.06, 1.5 * error / line.length))),
        line.text,
    )


def clipped(values: Floats) -> Floats:
    """As if the picture had been cut so tight that it lost the tips of its letters."""
    top, bottom = (round((HEIGHT - INK_HEIGHT) / 2 + random.uniform(-2, most)) for most in (1.5, 3))
    left, right = (END_MARGIN + random.randint(-3, 2) for _ in range(2))
    kept = np.s_[top:-bottom, left:-right]
    result = np.full_like(values, np.median(values))
    result[kept] = values[kept]
    return result


def artwork(sheet: Sheet) -> Iterator[Line]:
    """A few places that hold something other than text."""
    ink = np.argwhere(np.abs(np.diff(sheet.image[::3, ::3, 1].astype(np.int16), axis=1)) > 40) * 3
    spots = np.array([(line.x, line.y, line.length / 2 + line.height) for line in sheet.lines]).reshape(-1, 3)
    for y, x in ink[np.random.randint(len(ink), size=16)].tolist() if len(ink) else []:
        height = log_uniform(7, 30)
        length = height * log_uniform(0.6, 3)
        near_text = (np.hypot(spots[:, 0] - x, spots[:, 1] - y) < spots[:, 2] + length / 2).any()
        if not near_text and not any(a - 9 < x < c + 9 and b - 9 < y < d + 9 for a, b, c, d in sheet.unknown):
            yield Line(x, y, length, height, random.choice((0, 0, -math.pi / 2)), "")


def examples(sheets: Iterator[Sheet]) -> Iterator[tuple[Floats, str]]:
    """Cut lines with their text. Artwork, and lines turned the wrong way, must be read as nothing."""
    for sheet in sheets:
        for line in [*random.sample(sheet.lines, min(len(sheet.lines), 120)), *artwork(sheet)]:
            if line.text is None or (line.text and line.height < 4.5):
                continue
            if EASY.fullmatch(line.text) and chance(0.4):
                continue
            if chance(0.025) and len(set(line.text) - SAME_UPSIDE_DOWN) >= 2:
                line = replace(line, angle=line.angle + math.pi, text="")
            elif chance(0.04) and len(line.text or "") in (2, 3) and line.length < 2 * line.height:
                line = Line(line.x, line.y, line.height, line.length, line.angle + math.pi / 2, "")
            if line.length * INK_HEIGHT / max(4, line.height) < WIDEST and len(line.text or "") <= MOST_LETTERS:
                values = cut_line(sheet.image, as_located(line), random.uniform(0.9, 1.3) if chance(0.25) else 1)
                yield clipped(values) if len(line.text or "") > 2 and chance(0.06) else values, line.text or ""


def packed(lines: Iterator[tuple[Floats, str]]) -> Iterator[Strip]:
    """Strips, each with a row for every line: its first frame, its counts of frames and letters, and its classes."""
    image, text = next(lines)
    while True:
        strip = np.full((HEIGHT, WIDTH), GAP_VALUE, np.float32)
        truth = np.zeros((MOST_LINES, 3 + MOST_LETTERS), np.int16)
        left = GAP
        for row in truth:
            width = image.shape[1]
            if left + width > WIDTH:
                break
            strip[:, left : left + width] = image
            row[: 3 + len(text)] = (left // FRAME_WIDTH, width // FRAME_WIDTH, len(text), *(CLASS_OF[c] for c in text))
            left += width + GAP
            image, text = next(lines)
        yield strip, truth
