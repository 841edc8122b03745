"""What the localiser should draw. src/stages/text/locating/heatmap.ts reads it.

A cell of 4 x 4 pixels has nine channels. Four are logits, one for each 2 x 2 quarter, of being in a line's core:
the middle half of its height, so that close lines stay apart. The rest describe that line: the log of its height
over `USUAL_HEIGHT`, the cosine and sine of twice its angle (its axis), and those of the angle (its direction).
"""

import math
import random
from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from training.text.sheet import Floats, Image, Sheet, chance

SIDE = 256
USUAL_HEIGHT = 12
LEAST_HEIGHT = 4
Example = tuple[Image, Floats, Floats, Floats]


def cut_window(image: Image, left: int, top: int, side: int) -> Image:
    part = image[top : top + side, left : left + side]
    return np.asarray(cv2.copyMakeBorder(part, 0, side - len(part), 0, side - part.shape[1], cv2.BORDER_REPLICATE))


def example(sheet: Sheet, left: int, top: int) -> Example:
    """A window's pixels; its cores and their weights, at half size; and each cell's shape with its weight."""
    half = SIDE // 2
    cores, weights = np.zeros((half, half), np.float32), np.ones((half, half), np.float32)
    shapes = np.zeros((6, half // 2, half // 2), np.float32)
    for x0, y0, x1, y1 in sheet.unknown:
        rows, columns = (
            slice(max(0, int(a / 2)), max(0, int(b / 2) + 1)) for a, b in ((y0 - top, y1 - top), (x0 - left, x1 - left))
        )
        weights[rows, columns] = 0
    for line in sheet.lines:
        x, y, cos, sin = line.x - left, line.y - top, math.cos(line.angle), math.sin(line.angle)
        wide = (abs(line.length * cos) + abs(line.height * sin)) / 2 + 4
        tall = (abs(line.length * sin) + abs(line.height * cos)) / 2 + 4
        c0, c1 = max(0, int((x - wide) / 4)), min(half // 2, math.ceil((x + wide) / 4))
        r0, r1 = max(0, int((y - tall) / 4)), min(half // 2, math.ceil((y + tall) / 4))
        if c0 >= c1 or r0 >= r1 or line.text == "":
            continue
        dx, dy = np.arange(4 * c0 + 1, 4 * c1, 2) - x, np.arange(4 * r0 + 1, 4 * r1, 2)[:, None] - y
        past_end = np.abs(dx * cos + dy * sin) - max(line.length / 2, line.height / 4, 1.5)
        past_side = np.abs(dy * cos - dx * sin) - max(line.height / 4, 1.5)
        outside = np.maximum(past_end, past_side)
        core = np.clip(0.5 - outside / 2, 0, 1)
        window = np.s_[2 * r0 : 2 * r1, 2 * c0 : 2 * c1]
        np.maximum(cores[window], core, out=cores[window])
        # A lone digit matters as much as a long title, though it covers far fewer pixels.
        emphasis = min(3, max(0.6, math.sqrt(600 / (line.length * line.height + 1)))) * (line.height >= LEAST_HEIGHT)
        weights[window][outside < 3] = emphasis
        share = core.reshape(r1 - r0, 2, c1 - c0, 2).mean((1, 3)) * emphasis
        cells = shapes[:, r0:r1, c0:c1]
        won = share > cells[5]
        log_height = math.log(max(line.height, 1) / USUAL_HEIGHT)
        cells[:5, won] = np.array([log_height, cos * cos - sin * sin, 2 * cos * sin, cos, sin])[:, None]
        cells[5, won] = share[won]
    return cut_window(sheet.image, left, top, SIDE), cores, weights, shapes


def slanted(sheet: Sheet) -> Sheet:
    """The whole sheet turned, since slanted labels are scarce otherwise."""
    degrees = random.uniform(25, 65) if chance(0.75) else random.uniform(-65, 25)
    height, width = sheet.image.shape[:2]
    turn = cv2.getRotationMatrix2D((width / 2 - 0.5, height / 2 - 0.5), degrees, 1)
    image = np.asarray(cv2.warpAffine(sheet.image, turn, (width, height), borderValue=(255, 255, 255)), np.uint8)

    def moved(x: float, y: float) -> list[float]:
        return list(turn @ (x - 0.5, y - 0.5, 1) + 0.5)

    lines = [
        replace(line, x=x, y=y, angle=line.angle - math.radians(degrees))
        for line in sheet.lines
        for x, y in [moved(line.x, line.y)]
    ]
    corners = [np.array([moved(x, y) for x in box[::2] for y in box[1::2]]) for box in sheet.unknown]
    return Sheet(image, lines, [[*points.min(0), *points.max(0)] for points in corners])


def windows(sheets: Iterator[Sheet], window_side: int) -> Iterator[tuple[Sheet, int, int]]:
    """Square windows on the sheets, by their left and top edges. Many are placed near text."""
    for upright in sheets:
        is_level = sum(line.angle == 0 for line in upright.lines) > 0.7 * len(upright.lines)
        sheet = slanted(upright) if is_level and len(upright.unknown) < 50 and chance(0.14) else upright
        height, width = sheet.image.shape[:2]
        for _ in range(min(6, 1 + height * width // window_side**2)):
            x, y = random.uniform(0, width), random.uniform(0, height)
            if sheet.lines and chance(0.4):
                line = random.choice(sheet.lines)
                x, y = line.x + random.uniform(-100, 100), line.y + random.uniform(-100, 100)
            left, top = (
                max(0, min(int(at) - window_side // 2, side - window_side)) for at, side in ((x, width), (y, height))
            )
            yield sheet, left, top
