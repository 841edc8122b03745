"""Cuts the vector figures out of articles into DATA/real and DATA/validation, with the text layer as their truth."""

import argparse
import math
import re
import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from training.text.pdf_lines import page_lines
from training.text.sheet import Image, Line, Sheet

Box = tuple[float, float, float, float]
PIXELS_PER_POINT = 3
COARSE_PIXELS_PER_POINT = (1.35, 1.5, 1.7, 2.1)
"""Each figure is also rendered at one of these, since a renderer spaces small type less evenly than shrinking does."""
# A figure is a cluster of artwork with at least these many drawn objects and lines of text.
LEAST_OBJECTS, LEAST_LINES, MOST_OBJECTS_ON_A_PAGE = 5, 6, 30_000
REACH = 12
"""Things within twice this many points of each other belong to one figure."""
LONGEST_LABEL = 190
LEAST_SOUND_SHARE = 0.85
VALIDATION_ONE_IN = 8
CAPTION = re.compile(r"^\W*(F ?I ?G|Fig|Scheme|Extended Data)[\w .]{0,9}\d", re.MULTILINE)


def bounds(line: Line) -> Box:
    corners = cv2.boxPoints(((line.x, line.y), (line.length, line.height), np.degrees(line.angle)))
    (x0, y0), (x1, y1) = corners.min(0).tolist(), corners.max(0).tolist()
    return x0, y0, x1, y1


def artwork(page: pdfium.PdfPage) -> Iterator[tuple[Box, bool]]:
    """The box of each path and picture, and whether it may show text: a picture, or a letter turned to outlines."""
    left, _, _, top = page.get_bbox()
    matrices = {0: pdfium.PdfMatrix(1, 0, 0, -1, -left, top)}
    for thing in page.get_objects():
        if thing.type == raw.FPDF_PAGEOBJ_FORM:
            matrices[thing.level + 1] = thing.get_matrix().multiply(matrices[thing.level])
        elif thing.type != raw.FPDF_PAGEOBJ_TEXT:
            box = matrices[thing.level].on_rect(*thing.get_bounds())
            thin = min(box[2] - box[0], box[3] - box[1]) < 14
            yield box, thing.type == raw.FPDF_PAGEOBJ_IMAGE or (thin and raw.FPDFPath_CountSegments(thing) > 16)


def within(inner: Box, outer: Box) -> bool:
    return inner[0] >= outer[0] and inner[1] >= outer[1] and inner[2] <= outer[2] and inner[3] <= outer[3]


def figure_boxes(size: tuple[float, float], art: list[tuple[Box, bool]], lines: list[Line]) -> Iterator[Box]:
    width, height = map(round, size)
    # Frames, rules and backgrounds would join everything on the page.
    drawn = [box for box, shows in art if shows or (box[2] - box[0] < 0.7 * width and box[3] - box[1] < 0.7 * height)]
    mask = np.zeros((height, width), np.uint8)

    def area(box: Box, margin: int) -> Image:
        x0, y0, x1, y1 = (max(0, round(side + sign * margin)) for side, sign in zip(box, (-1, -1, 1, 1), strict=True))
        return mask[y0:y1, x0:x1]

    for box in drawn:
        area(box, REACH)[:] = 1
    labels = [bounds(line) for line in lines if line.length < LONGEST_LABEL]
    for _ in range(2):
        for box in [box for box in labels if area(box, 2).any()]:
            area(box, 6)[:] = 1
    for x, y, wide, tall, _ in cv2.connectedComponentsWithStats(mask)[2][1:].tolist():
        figure = (x, y, x + wide, y + tall)
        # A table's rules are all flat.
        objects = sum(within(box, figure) and box[3] - box[1] > 1.5 for box in drawn)
        if min(wide, tall) > 70 and objects >= LEAST_OBJECTS and sum(within(b, figure) for b in labels) >= LEAST_LINES:
            yield figure


def is_visible(image: Image, line: Line) -> bool:
    """Whether ink shows in both halves of the line."""
    x0, y0, x1, y1 = (max(0, round(side)) for side in bounds(line))
    patch = image[max(0, y0 - 1) : y1 + 1, max(0, x0 - 1) : x1 + 1]
    halves = np.array_split(patch, 2, axis=int(x1 - x0 > y1 - y0))
    return all(half.size and half.std((0, 1)).max() > 14 for half in halves)


def overprinted(lines: list[Line]) -> list[bool]:
    """For each line, whether another lies on it. Then one of them is hidden, and nothing says which."""
    boxes = np.array([bounds(line) for line in lines]).reshape(-1, 4)
    shared = np.minimum(boxes[:, None, 2:], boxes[:, 2:]) - np.maximum(boxes[:, None, :2], boxes[:, :2])
    areas = shared.clip(0).prod(2)
    square = np.array([abs(np.sin(2 * line.angle)) < 0.1 for line in lines], bool)
    own = areas.diagonal()
    return list(((areas > 0.3 * np.minimum(own[:, None], own)) & square & square[:, None]).sum(1) > 1)


def render(page: pdfium.PdfPage, figure: Box, scale: float) -> Image:
    (width, height), (x0, y0, x1, y1) = page.get_size(), figure
    margins = (x0, max(0, height - y1), max(0, width - x1), y0)
    return np.array(page.render(scale, crop=margins, rev_byteorder=True).to_numpy()[..., :3])


def coarse_copy(sheet: Sheet, page: pdfium.PdfPage, figure: Box) -> Sheet:
    scale = COARSE_PIXELS_PER_POINT[len(sheet.lines) % len(COARSE_PIXELS_PER_POINT)]
    # The renderer rounds the margins up to whole pixels.
    left, top = (math.ceil(side * scale) - side * scale for side in figure[:2])
    copy = sheet.scaled(scale / PIXELS_PER_POINT, render(page, figure, scale))
    return replace(copy, lines=[replace(line, x=line.x - left, y=line.y - top) for line in copy.lines])


def cut_figure(page: pdfium.PdfPage, figure: Box, lines: list[Line], doubtful: list[Box]) -> Sheet | None:
    """None where much of the text layer is hidden, as when a whole page is pasted in and clipped."""
    x0, y0, x1, y1 = figure
    image = render(page, figure, PIXELS_PER_POINT)
    sheet = Sheet(image, [], [])
    doubtful = doubtful + [bounds(line) for line in lines if not within(bounds(line), figure)]
    inside = [line for line in lines if within(bounds(line), figure)]
    for line, is_overprinted in zip(inside, overprinted(inside), strict=True):
        placed = replace(line, x=line.x - x0, y=line.y - y0).scaled(PIXELS_PER_POINT)
        if is_overprinted or not is_visible(image, placed):
            doubtful.append(bounds(line))
        else:
            sheet.lines.append(placed)
    if len(sheet.lines) < LEAST_SOUND_SHARE * len(inside):
        return None
    for a, b, c, d in doubtful:
        if a < x1 and c > x0 and b < y1 and d > y0:
            sheet.unknown.append([PIXELS_PER_POINT * side for side in (a - x0 - 1, b - y0 - 1, c - x0 + 1, d - y0 + 1)])
    return sheet


def figures(document: pdfium.PdfDocument) -> Iterator[tuple[int, Sheet, Sheet]]:
    for number, page in enumerate(document, 1):
        if page.get_rotation() or not CAPTION.search(page.get_textpage().get_text_bounded()):
            continue
        art = list(artwork(page))
        if not LEAST_OBJECTS <= len(art) <= MOST_OBJECTS_ON_A_PAGE:
            continue
        lines = page_lines(page)
        for figure in figure_boxes(page.get_size(), art, lines):
            heading = (0, figure[1] - 50, page.get_width(), figure[1] + 40)
            if any((line.text or "").lower().startswith("table") and within(bounds(line), heading) for line in lines):
                continue
            sheet = cut_figure(page, figure, lines, [box for box, may_show_text in art if may_show_text])
            # Prose that wraps round a logo or a few icons is no figure.
            lengths = [line.length / PIXELS_PER_POINT for line in sheet.lines if line.text] if sheet else []
            if sheet and len(lengths) >= LEAST_LINES and np.median(lengths) < LONGEST_LABEL / 2:
                yield number, sheet, coarse_copy(sheet, page, figure)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--articles", type=Path, required=True, help="a folder of PDFs")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    for name in ("real", "validation", "prose"):
        (options.data / name).mkdir(parents=True, exist_ok=True)
    for path in sorted(options.articles.glob("*.pdf")):
        held_out = zlib.crc32(path.stem.encode()) % VALIDATION_ONE_IN == 0
        folder, words = options.data / ("validation" if held_out else "real"), []
        with pdfium.PdfDocument(path) as document:
            for index, (page, sheet, coarse) in enumerate(figures(document)):
                name = f"{path.stem.replace('.', '-')}_p{page}_{index}"
                sheet.save(folder / f"{name}-fine")
                coarse.save(folder / f"{name}-coarse")
                words += [line.text for line in sheet.lines if line.text and not line.text[0].isdigit()]
            if not held_out:
                words.append(document[min(1, len(document) - 1)].get_textpage().get_text_bounded())
                (options.data / "prose" / f"{path.stem}.txt").write_text("\n".join(dict.fromkeys(words)), "utf8")


if __name__ == "__main__":
    main()
