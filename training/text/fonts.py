"""Sets a line of type from cached glyphs, which is many times faster than asking FreeType for each line."""

import random
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from fontTools.ttLib import TTFont
from PIL import ImageFont

from training.text.sheet import Image, chance

NORMAL, RAISED, LOWERED = "\x01", "\x02", "\x03"
"""Marks inside a string that switch to superscripts, subscripts and back."""

# Regular, bold and italic files of each family, and how often figures use it or its look-alike.
FAMILIES = {
    ("LiberationSans-Regular", "LiberationSans-Bold", "LiberationSans-Italic"): 18,
    ("NimbusSans-Regular", "NimbusSans-Bold", "NimbusSans-Italic"): 14,
    ("FreeSans", "FreeSansBold", "FreeSansBoldOblique"): 6,
    ("LiberationSerif-Regular", "LiberationSerif-Bold", "LiberationSerif-Italic"): 8,
    ("NimbusRoman-Regular", "NimbusRoman-Bold", "NimbusRoman-Italic"): 5,
    ("STIXGeneral-Regular", "STIXGeneral-BoldItalic", "STIXGeneral-Italic"): 2,
    ("Carlito-Regular", "Carlito-Bold", "Carlito-Italic"): 8,
    ("OpenSans-Regular", "OpenSans-Semibold", "OpenSans-Italic"): 5,
    ("PTS55F", "PTS75F", "PTS56F"): 4,
    ("DejaVuSans", "DejaVuSans-Bold", "DejaVuSans-Oblique"): 4,
    ("DejaVuSansCondensed", "DejaVuSansCondensed-Bold", "OpenSans-ExtraBold"): 2,
    ("Roboto-Regular", "Roboto-Medium", "Roboto-Light"): 2,
    ("Lato-Regular", "Lato-Black", "Lato-Light"): 2,
    ("Cabin-Regular", "Cabin-Bold", "Cabin-Italic"): 2,
    ("LiberationSansNarrow-Regular", "LiberationSansNarrow-Bold", "RobotoCondensed-Regular"): 3,
    ("URWGothic-Book", "URWGothic-Demi", "URWBookman-Light"): 1,
    ("Caladea-Regular", "Caladea-Bold", "Caladea-Italic"): 2,
    ("P052-Roman", "P052-Bold", "P052-Italic"): 2,
    ("C059-Roman", "DejaVuSerif-Bold", "PTF55F"): 1,
    ("cmunrm", "cmunbx", "cmunti"): 2,
    ("cmunss", "cmunsx", "cmuntt"): 1,
    ("ComicNeue-Bold", "ComicNeue-Bold", "ComicNeue-BoldItalic"): 1,
    ("LiberationMono-Regular", "LiberationMono-Bold", "DejaVuSansMono"): 1.5,
    ("NimbusMonoPS-Regular", "NimbusMonoPS-Bold", "FreeMonoBold"): 1.5,
}
# Stands in for Symbol, from which Greek letters are often taken whatever the font around them.
SYMBOL_FONT = "STIXGeneral-Regular"
MASTER_SIZE = 48


@dataclass(frozen=True)
class Style:
    font: str
    size: float
    hinted: bool = False
    """Fitted to the pixel grid, as in a screenshot."""
    tracking: float = 0
    stretch: float = 1


def random_family() -> tuple[str, str, str]:
    return random.choices(list(FAMILIES), list(FAMILIES.values()))[0]


@cache
def _path(font: str) -> Path:
    found = sorted(Path("/usr/share/fonts").rglob(f"{font}.[ot]tf"))
    if not found:
        raise FileNotFoundError(f"The font {font} is not installed; docs/text.md lists the packages.")
    return found[-1]


@cache
def _coverage(font: str) -> frozenset[int]:
    return frozenset(TTFont(_path(font), lazy=True).getBestCmap() or ())


@cache
def _face(font: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_path(font), size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _glyph(font: str, size: int, character: str, aliased: bool) -> tuple[Image, int, int, float]:
    """The bitmap, its offset from the pen, and the advance."""
    face = _face(font if ord(character) in _coverage(font) else SYMBOL_FONT, size)
    mask, (left, top) = face.getmask2(character, "1" if aliased else "L", anchor="ls")
    return (
        np.array(mask, np.uint8).reshape(mask.size[::-1]),
        left,
        top,
        face.getlength(character, "1" if aliased else "L"),
    )


def typeset(text: str, style: Style) -> tuple[Image, float, float]:
    """The line's ink, cut tight; its baseline's row; and the scale that brings it to the style's size."""
    em = round(style.size) if style.hinted else MASTER_SIZE * (1 if style.size < MASTER_SIZE else 2)
    small = round(em * random.choice((0.6, 0.67, 0.75)))
    levels = {
        NORMAL: (em, 0.0),
        RAISED: (small, -random.uniform(0.3, 0.45)),
        LOWERED: (small, random.uniform(0.1, 0.3)),
    }
    greek = SYMBOL_FONT if chance(0.4) else style.font
    space = random.uniform(*random.choices(((0.6, 0.9), (0.9, 1.25), (1.25, 2.6)), (2, 7, 1))[0])
    aliased = style.hinted and style.size % 1 < 0.5
    kerning = random.uniform(0, 0.07) * em
    ink = np.zeros((3 * em, round((len(text) + 2) * em * (1.5 + style.tracking))), np.uint8)
    pen, (size, drop) = float(em), levels[NORMAL]
    for character, following in zip(text, text[1:] + " ", strict=True):
        if character in levels:
            size, drop = levels[character]
            continue
        bitmap, left, top, advance = _glyph(greek if "Α" <= character <= "ω" else style.font, size, character, aliased)
        if character == " ":
            advance = advance * space + style.tracking * em
        else:
            x, y = round(pen) + left, round((1.7 + drop) * em) + top
            under = ink[y : y + bitmap.shape[0], x : x + bitmap.shape[1]]
            np.maximum(under, bitmap, out=under)
        kerned = (character in "TVWYPF" and following in "Aaeoy.,") or (character in "AL" and following in "TVWY")
        pen += advance + style.tracking * em - kerned * kerning
    x, y, width, height = cv2.boundingRect(ink[:, : round(pen) + em])
    return ink[y : y + height, x : x + width], 1.7 * em - y, 1 if style.hinted else style.size / em
