"""Text that has the look of a chart's. The network does not read, so it need mean nothing."""

import os
import random
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from training.charts.drawing.chance import chance, pick

EM, LINE_HEIGHT = 40, 48
FONTS = {
    "LiberationSans-Regular": 8, "NimbusSans-Regular": 8, "LiberationSans-Bold": 4, "NimbusSans-Bold": 4,
    "Carlito-Regular": 5, "Carlito-Bold": 2, "LiberationSerif-Regular": 5, "LiberationSerif-Bold": 2,
    "DejaVuSans": 2, "OpenSans-Regular": 2, "OpenSans-Light": 1, "NimbusSans-Italic": 1,
    "NimbusSansNarrow-Regular": 1, "P052-Roman": 1, "LiberationMono-Regular": 0.5,
}  # fmt: skip
WORDS = (  # noqa: SIM905
    "Control WT KO Male Female Day Week Group Time Age Dose cells relative expression level of in and Total Mean rate "
    "survival Percent Number patients activity ratio Concentration Treatment Placebo Baseline High Low Normal tumour "
    "protein mRNA IL-6 TNF p53 CD4+ siRNA Vehicle LPS DMSO PBS Urban Rural Frequency Sensitivity score index Jan Oct "
    "(%) (h) (µM) (mg/L) (years) (n=12) log2 Model Case Other Yes No + - +/+ -/- A B C D I II III O x o T1 S2 vs. "
    "response binding process metabolic Absorbance Wavelength Fold change weight volume <5 >60 10 25 0.5 2008 100"
).split()


def phrase(most: int) -> str:
    text = " ".join(random.choices(WORDS, k=random.randint(1, most)))
    return text.upper() if chance(0.05) and "µ" not in text else text


def category_names(count: int) -> list[str]:
    start, step = random.choice((0, 1, 1, 10, 1995)), random.choice((1, 1, 5, 10))
    form = pick({"word": 4, "phrase": 3, "long": 1.5, "number": 2, "range": 1, "code": 1, "signs": 0.5})
    stem, rows = random.choice(WORDS), random.randint(1, 3)
    forms = {
        "word": lambda _: phrase(1),
        "phrase": lambda _: phrase(2),
        "long": lambda _: phrase(5),
        "number": lambda i: str(start + i * step),
        "range": lambda i: f"{start + i * 5}-{start + i * 5 + 4}",
        "signs": lambda _: "\n".join(random.choices("+-", k=rows)),
        "code": lambda i: f"{stem[:3]}{i + 1}",
    }
    return [forms[form](i) for i in range(count)]


def number_labels(count: int, zero: int) -> list[str]:
    step = random.choice((1, 2, 5, 2.5)) * 10.0 ** pick({-3: 0.3, -2: 1, -1: 3, 0: 4, 1: 4, 2: 1.5, 3: 0.7, 4: 0.3})
    first = -zero if zero or chance(0.7) else random.randint(1, 12)
    digits = len(f"{step:.5f}".rstrip("0").split(".")[1]) + chance(0.12)
    form = pick({f"{{:.{digits}f}}": 12, "{:g}": 4, f"{{:.{digits}f}}%": 1.5, f"{{:,.{digits}f}}": 1, "{:.1E}": 0.3})
    return [form.format((first + i) * step) for i in range(count)]


def power_labels(count: int) -> list[str]:
    first, raised = random.randint(-3, 2), chance(0.5)
    return [f"10^{first + i}" if raised else f"{10.0 ** (first + i):g}" for i in range(count)]


@cache
def _face(font: str, size: int) -> ImageFont.FreeTypeFont:
    folder = Path(os.environ.get("FONTS", "/usr/share/fonts"))
    return ImageFont.truetype(next(folder.rglob(f"{font}.[ot]tf")), size)


@cache
def _glyph(font: str, character: str, raised: bool) -> np.ndarray:
    face = _face(font, EM * 2 // 3 if raised else EM)
    picture = Image.new("L", (max(1, round(face.getlength(character))), LINE_HEIGHT))
    ImageDraw.Draw(picture).text((0, 22 if raised else 38), character, 255, face, anchor="ls")
    return np.array(picture)


def typeset(text: str, font: str, size: float) -> np.ndarray:
    """The ink of centred lines. What follows a caret is raised."""
    lines = []
    for line in text.split("\n"):
        base, _, power = line.partition("^")
        glyphs = [_glyph(font, c, False) for c in base or " "] + [_glyph(font, c, True) for c in power]
        lines.append(np.concatenate(glyphs, axis=1))
    ink = np.zeros((LINE_HEIGHT * len(lines), max(line.shape[1] for line in lines)), np.uint8)
    for i, set_line in enumerate(lines):
        left = (ink.shape[1] - set_line.shape[1]) // 2
        ink[i * LINE_HEIGHT : (i + 1) * LINE_HEIGHT, left : left + set_line.shape[1]] = set_line
    height, width = (max(1, round(side * size / EM)) for side in ink.shape)
    return cv2.resize(ink, (width, height), interpolation=cv2.INTER_LINEAR)


def width_of(text: str, font: str, size: float) -> float:
    return max(sum(_glyph(font, c, False).shape[1] for c in line) for line in text.split("\n")) * size / EM
