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
THIN = "\u2009"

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
    ("UniversalisADFStd-Regular", "UniversalisADFStd-Bold", "UniversalisADFStd-Italic"): 2,
    ("GilliusADF-Regular", "GilliusADF-Bold", "GilliusADF-Italic"): 1,
    ("Inter-Regular", "Inter-Bold", "Inter-Italic"): 2,
    ("tahoma", "tahomabd", "LiberationSans-BoldItalic"): 2,
    ("NimbusSansNarrow-Regular", "NimbusSansNarrow-Bold", "NimbusSans-BoldItalic"): 2,
    ("EBGaramond12-Regular", "LiberationSerif-BoldItalic", "EBGaramond12-Italic"): 1.5,
    ("ComicNeue-Bold", "ComicNeue-Bold", "ComicNeue-BoldItalic"): 1,
    ("LiberationMono-Regular", "LiberationMono-Bold", "DejaVuSansMono"): 1.5,
    ("NimbusMonoPS-Regular", "NimbusMonoPS-Bold", "FreeMonoBold"): 1.5,
}
FOLDERS = ("/usr/share/fonts", "/usr/share/wine/fonts")
FALLBACK_FONT = "STIXGeneral-Regular"
# Greek letters and signs are often taken from Symbol, whatever the font around them. It has its own encoding.
SYMBOL_FONT = "StandardSymbolsPS"
SYMBOL_CODES = dict(
    zip("αβγδεζηθικλµμνξπρστυφχψωΓΔΘΛΠΣΦΨΩ±×≤≥°−=+<>", "abgdezhqiklmmnxprstufcywGDQLPSFYW±´£³°-=+<>", strict=True)
)
# Arial is the commonest font of figures, and its 1, unlike its look-alike's, has no foot.
FOOTLESS_ONES = {f"LiberationSans-{cut}": f"NimbusSans-{cut}" for cut in ("Regular", "Bold", "Italic", "BoldItalic")}
MASTER_SIZE = 48


@dataclass(frozen=True)
class Style:
    font: str
    size: float
    hinted: bool = False
    """Fitted to the pixel grid, as in a screenshot."""
    tracking: float = 0
    stretch: float = 1
    weight: float = 0
    """From -1 to 1: how much lighter or bolder than the font's own."""


def random_family() -> tuple[str, str, str]:
    return random.choices(list(FAMILIES), list(FAMILIES.values()))[0]


@cache
def _path(font: str) -> Path:
    found = sorted(path for folder in FOLDERS for path in Path(folder).rglob(f"{font}.[ot]tf"))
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
    face = _face(font if ord(character) in _coverage(font) else FALLBACK_FONT, size)
    mask, (left, top) = face.getmask2(character, "1" if aliased else "L", anchor="ls")
    return (
        np.array(mask, np.uint8).reshape(mask.size[::-1]),
        left,
        top,
        face.getlength(character, "1" if aliased else "L"),
    )


def _stand_ins(font: str) -> dict[str, tuple[str, str]]:
    """For one line, the characters that come from other fonts, with their codes there."""
    borrowed = {character: (SYMBOL_FONT, code) for character, code in SYMBOL_CODES.items()} if chance(0.35) else {}
    if font in FOOTLESS_ONES and chance(0.85):
        borrowed["1"] = (FOOTLESS_ONES[font], "1")
    return borrowed


def typeset(text: str, style: Style) -> tuple[Image, float, float]:
    """The line's ink, cut tight; its baseline's row; and the scale that brings it to the style's size."""
    em = round(style.size) if style.hinted else MASTER_SIZE * (1 if style.size < MASTER_SIZE else 2)
    small = round(em * random.choice((0.6, 0.67, 0.75)))
    levels = {
        NORMAL: (em, 0.0),
        RAISED: (small, -random.uniform(0.3, 0.45)),
        LOWERED: (small, random.uniform(0.1, 0.3)),
    }
    stand_ins = _stand_ins(style.font)
    space = random.uniform(*random.choices(((0.7, 0.95), (0.95, 1.15), (1.15, 2.6)), (1.5, 7.5, 1))[0])
    aliased = style.hinted and style.size % 1 < 0.5
    kerning = random.uniform(0, 0.07) * em
    ink = np.zeros((3 * em, round((len(text) + 2) * em * (1.5 + style.tracking))), np.uint8)
    pen, (size, drop) = float(em), levels[NORMAL]
    for character, following in zip(text, text[1:] + " ", strict=True):
        if character in levels:
            size, drop = levels[character]
            continue
        if character == THIN:
            pen += em * (random.uniform(0.15, 0.21) + 2 * style.tracking)
            continue
        font, code = stand_ins.get(character, (style.font, character))
        bitmap, left, top, advance = _glyph(font, size, code, aliased)
        if character == " ":
            advance = advance * space + style.tracking * em
        else:
            x, y = round(pen) + left, round((1.7 + drop) * em) + top
            under = ink[y : y + bitmap.shape[0], x : x + bitmap.shape[1]]
            np.maximum(under, bitmap, out=under)
        kerned = (character in "TVWYPF" and following in "Aaeoy.,") or (character in "AL" and following in "TVWY")
        pen += advance + style.tracking * em - kerned * kerning
    ink = ink[:, : round(pen) + em]
    if style.weight:
        changed = (cv2.dilate if style.weight > 0 else cv2.erode)(ink, np.ones((2, 2), np.uint8))
        ink = np.asarray(cv2.addWeighted(changed, abs(style.weight), ink, 1 - abs(style.weight), 0), np.uint8)
    x, y, width, height = cv2.boundingRect(ink)
    return ink[y : y + height, x : x + width], 1.7 * em - y, 1 if style.hinted else style.size / em
