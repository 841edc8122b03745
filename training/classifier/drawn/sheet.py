"""A blank panel with a typeface, and made-up words and colours to fill it with."""

import colorsys
import random
from functools import cache
from pathlib import Path

import matplotlib
from PIL import Image, ImageDraw, ImageFont

Colour = tuple[int, int, int]

FONTS = Path(matplotlib.get_data_path()) / "fonts/ttf"
PROSE_FONTS = ["DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "DejaVuSerif.ttf", "STIXGeneral.ttf", "cmss10.ttf"]
FIXED_FONTS = ["DejaVuSansMono.ttf", "DejaVuSansMono-Bold.ttf", "cmtt10.ttf"]


@cache
def load_font(name: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONTS / name, size, layout_engine=ImageFont.Layout.BASIC)


def word() -> str:
    syllables = (random.choice("bcdfglmnprstv") + random.choice("aeiou") for _ in range(random.randint(1, 4)))
    return "".join(syllables)


def phrase(most: int = 3) -> str:
    return " ".join(word() for _ in range(random.randint(1, most))).capitalize()


def strong_colour() -> Colour:
    return _colour(random.choice([0, 0.6, 0.9]), random.uniform(0.3, 0.9))


def pale_colour() -> Colour:
    return _colour(random.choice([0, 0.15, 0.4]), random.uniform(0.85, 1))


def _colour(saturation: float, value: float) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb(random.random(), saturation, value)
    return int(255 * red), int(255 * green), int(255 * blue)


class Sheet:
    def __init__(self, width: float, height: float, fonts: list[str] = PROSE_FONTS, size: int = 14) -> None:
        self.width, self.height = int(width), int(height)
        self.picture = Image.new("RGB", (self.width, self.height), "white")
        self.pen = ImageDraw.Draw(self.picture)
        self.font = load_font(random.choice(fonts), size)

    def write(self, x: float, y: float, text: str, anchor: str = "lm", colour: Colour = (0, 0, 0)) -> None:
        self.pen.text((x, y), text, colour, self.font, anchor)
