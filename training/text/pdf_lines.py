"""The lines of a PDF page, with rectangles tight on their ink, in points from the page's top left."""

import ctypes
import math
import re
from dataclasses import dataclass, replace
from itertools import pairwise

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from training.text.alphabet import plain
from training.text.canvas import is_text
from training.text.sheet import Line

# Gaps in ems: wider than the first parts two words, and wider than the second two lines.
WORD_GAP, LINE_GAP = 0.19, 0.65
UNRELIABLE_FONT = re.compile(
    r"symbol|greek|math|pi\b|dings|dingbat|^(.{7})?(cm(sy|ex)|mt(sy|mi)|adv(ps?|t)[0-9])", re.I
)


@dataclass(frozen=True)
class Glyph:
    """Measured along the reading direction (u) and down from it (v)."""

    text: str | None
    angle: float
    em: float
    baseline: float
    pen: tuple[float, float]
    u: tuple[float, float]
    v: tuple[float, float]
    after_space: bool


def _glyph(text: pdfium.PdfTextPage, index: int, character: str, left: float, top: float) -> Glyph:
    matrix, origin_x, origin_y = raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetMatrix(text, index, matrix)
    raw.FPDFText_GetCharOrigin(text, index, origin_x, origin_y)
    size = raw.FPDFText_GetFontSize(text, index)
    angle = round(math.atan2(-matrix.b * size, matrix.a * size), 2)
    em, cos, sin = abs(size) * math.hypot(matrix.c, matrix.d), math.cos(angle), math.sin(angle)
    if abs(cos * sin) < 0.005:
        cos, sin = round(cos), round(sin)
        angle = math.atan2(sin, cos)

    def turned(x: float, y: float) -> tuple[float, float]:
        return (x - left) * cos + (top - y) * sin, (top - y) * cos - (x - left) * sin

    start, baseline = turned(origin_x.value, origin_y.value)
    x0, y0, x1, y1 = text.get_charbox(index)
    u, v = turned((x0 + x1) / 2, (y0 + y1) / 2)
    if cos * sin == 0:
        long, tall = (x1 - x0, y1 - y0) if cos else (y1 - y0, x1 - x0)
        # The loose box spans the advance. Ink alone would leave a false gap after a narrow 1.
        cell = text.get_charbox(index, loose=True)
        end = max(turned(*cell[:2])[0], turned(*cell[2:])[0])
    else:
        # Only the upright hull of a slanted glyph is given, but most glyphs stand on the baseline.
        tall = max(0.1 * em, 2 * (baseline - v)) if character not in "gjpqy()[]-−–=+" else 0.7 * em
        long = max(0.1 * em, (x1 - x0 + y1 - y0) / (abs(cos) + abs(sin)) - tall)
        end = max(u + long / 2, 2 * u - start, start + 0.5 * em * character.isdigit())
    font = ctypes.create_string_buffer(128)
    raw.FPDFText_GetFontInfo(text, index, font, len(font), None)
    doubted = character.isascii() and UNRELIABLE_FONT.search(font.value.decode("latin1"))
    known = None if doubted or raw.FPDFText_HasUnicodeMapError(text, index) else plain(character)
    pen = (start, end)
    spaced = index > 0 and raw.FPDFText_GetUnicode(text, index - 1) in (0x20, 0xA0, 0x2009)
    return Glyph(known, angle, em, baseline, pen, (u - long / 2, u + long / 2), (v - tall / 2, v + tall / 2), spaced)


def _follows(run: list[Glyph], glyph: Glyph) -> bool:
    last = run[-1]
    em = max(last.em, glyph.em)
    shift = 0.15 if abs(last.em - glyph.em) < 0.05 * em else 0.55
    gap = (glyph.pen[0] - last.pen[1]) / (em or 1)
    near = -0.6 < gap < LINE_GAP and abs(glyph.baseline - last.baseline) < shift * em
    return near and glyph.angle == last.angle and min(last.em, glyph.em) > 0.5 * em


def _line(run: list[Glyph]) -> Line:
    u0, u1 = min(glyph.u[0] for glyph in run), max(glyph.u[1] for glyph in run)
    v0, v1 = min(glyph.v[0] for glyph in run), max(glyph.v[1] for glyph in run)
    gaps = [0.0] + [(b.pen[0] - a.pen[1]) / max(a.em, b.em) for a, b in pairwise(run)]
    spelt = "".join(
        " " * (gap > (0.04 if glyph.after_space else WORD_GAP)) + (glyph.text or "?")
        for gap, glyph in zip(gaps, run, strict=True)
    )
    text = None if any(glyph.text is None for glyph in run) else " ".join(spelt.split()) if is_text(spelt) else ""
    u, v, cos, sin = (u0 + u1) / 2, (v0 + v1) / 2, math.cos(run[0].angle), math.sin(run[0].angle)
    return Line(u * cos - v * sin, u * sin + v * cos, u1 - u0, v1 - v0, run[0].angle, text)


def page_lines(page: pdfium.PdfPage) -> list[Line]:
    text, (left, _, _, top) = page.get_textpage(), page.get_bbox()
    pieces: list[list[Glyph]] = []
    for index in range(text.count_chars()):
        character = "-" if raw.FPDFText_IsHyphen(text, index) else chr(raw.FPDFText_GetUnicode(text, index))
        if not character.isspace():
            glyph = _glyph(text, index, character, left, top)
            last = pieces[-1][-1] if pieces else None
            if last and (last.u, last.v) == (glyph.u, glyph.v):
                # The letters of a ligature share one box.
                pieces[-1][-1] = replace(last, text=last.text and glyph.text and last.text + glyph.text)
            elif last and _follows(pieces[-1], glyph):
                pieces[-1].append(glyph)
            elif glyph.em > 0:
                pieces.append([glyph])
    # Drawing programs often write the parts of a line out of order.
    runs: list[list[Glyph]] = []
    for piece in sorted(pieces, key=lambda piece: piece[0].pen[0]):
        run = next((run for run in runs if piece[0].pen[0] > run[-1].pen[0] and _follows(run, piece[0])), None)
        if run:
            run += piece
        else:
            runs.append(piece)
    return [line for line in map(_line, runs) if line.length > 0 and line.height > 0]
