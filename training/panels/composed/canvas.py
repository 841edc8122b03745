"""A figure being composed: artwork, titles and letters are put on it, and it remembers whose they are."""

import random
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from training.classifier.drawn.sheet import FONTS, phrase
from training.panels.composed.stock import Artwork, ink_box
from training.panels.figure import Box, Figure, Panel, covering, moved

FACES = [
    *(FONTS / name for name in ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "STIXGeneral.ttf", "STIXGeneralBol.ttf")),
    *(FONTS / name for name in ("cmss10.ttf", "cmb10.ttf")),
]
PHRASES = [phrase(2) for _ in range(60)]
WHITE, BLACK = 255, 0


@cache
def lettering(text: str, face: Path, size: int) -> np.ndarray:
    """Its coverage, tight on the ink."""
    font = ImageFont.truetype(face, size, layout_engine=ImageFont.Layout.BASIC)
    left, top, right, bottom = (int(edge) for edge in font.getbbox(text))
    picture = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(picture).text((-left, -top), text, 255, font)
    return np.asarray(picture, np.float32)[..., None] / 255


def chance(share: float) -> bool:
    return random.random() < share


class Canvas:
    MARGIN = 48

    def __init__(self, width: float, height: float, paper: int = WHITE) -> None:
        size = (int(height) + 2 * self.MARGIN, int(width) + 2 * self.MARGIN, 3)
        self.figure = Figure(np.full(size, WHITE, np.uint8))
        self.room: Box = (self.MARGIN, self.MARGIN, self.MARGIN + int(width), self.MARGIN + int(height))
        self.figure.picture[covering(self.room)] = paper
        self.face = random.choice(FACES)
        self.letter_size = random.choice([10, 11, 12, 13, 14, 15, 16, 18, 20, 24])
        self.text_size = random.choice([8, 10, 12])
        self.form = random.choice(["{}"] * 9 + ["({})"] * 4 + ["{})", "{}.", "{}1", "{}'", "{}(i)"])
        self.alphabet = random.choice(["ABCDEFGHIJKL", "abcdefghijkl"])

    def new_panel(self) -> Panel:
        self.figure.panels.append(Panel([]))
        return self.figure.panels[-1]

    def put(self, art: Artwork, box: Box, panel: Panel, opaque: bool = False) -> Box:
        region = self.figure.picture[covering(box)]
        height, width = region.shape[:2]
        scale = (width / art.picture.shape[1], height / art.picture.shape[0])
        source = art.picture
        while source.shape[1] > 1.7 * width and source.shape[0] > 3:
            source = cv2.resize(source, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        picture = cv2.resize(source, (width, height))
        region[:] = picture if opaque else cv2.min(region, picture)
        corner = (int(box[0]), int(box[1]))
        panel.parts.append(box)
        if art.letter:
            panel.letter = moved(art.letter, scale, corner)
        return box

    def fit(self, art: Artwork, slot: Box, panel: Panel, align: tuple[float, float]) -> Box:
        """Stretches it a little towards the slot's shape."""
        room = (max(8, slot[2] - slot[0]), max(8, slot[3] - slot[1]))
        scales = (room[0] / art.picture.shape[1], room[1] / art.picture.shape[0])
        width, height = (side * min(1, 1.3 * min(scales) / scale) for side, scale in zip(room, scales, strict=True))
        x, y = slot[0] + align[0] * (room[0] - width), slot[1] + align[1] * (room[1] - height)
        return self.put(art, (x, y, x + max(width, 4), y + max(height, 4)), panel)

    def write(self, glyphs: np.ndarray, x: float, y: float, anchor: tuple[float, float], ink: int = BLACK) -> Box:
        """`anchor` is the point of the text, as shares of its size, that goes at (x, y)."""
        picture = self.figure.picture
        glyphs = glyphs[: picture.shape[0], : picture.shape[1]]
        height, width = glyphs.shape[:2]
        left = int(np.clip(x - anchor[0] * width, 0, picture.shape[1] - width))
        top = int(np.clip(y - anchor[1] * height, 0, picture.shape[0] - height))
        region = picture[top : top + height, left : left + width]
        region[:] = region * (1 - glyphs) + ink * glyphs
        return left, top, left + width, top + height

    def words(self, longest: float) -> np.ndarray:
        return lettering(random.choice(PHRASES), self.face, self.text_size)[:, : max(4, int(longest))]

    def letter(
        self, panel: Panel, x: float, y: float, anchor: tuple[float, float], ink: int = BLACK, patch: bool = False
    ) -> Box:
        glyphs = lettering(self.form.format(random.choice(self.alphabet)), self.face, self.letter_size)
        if patch:
            self.write(
                np.ones((glyphs.shape[0] + 6, glyphs.shape[1] + 6, 1)),
                x + 6 * anchor[0] - 3,
                y + 6 * anchor[1] - 3,
                anchor,
                WHITE - ink,
            )
        panel.letter = self.write(glyphs, x, y, anchor, ink)
        panel.parts.append(panel.letter)
        return panel.letter

    def frame(self, box: Box) -> None:
        corners = (int(box[0]), int(box[1])), (int(box[2]), int(box[3]))
        cv2.rectangle(self.figure.picture, *corners, (random.choice([0, 0, 120, 254]),) * 3)

    def trimmed(self) -> Figure:
        box = ink_box(self.figure.picture)
        if min(box[2] - box[0], box[3] - box[1]) < 16:
            return self.figure
        return self.figure.moved(self.figure.picture[covering(box)], (1, 1), (-box[0], -box[1]))
