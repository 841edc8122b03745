"""Flattens the figures that a PDF builds of several pictures, and keeps those pictures' places as the truth."""

import argparse
import ctypes
import hashlib
import json
import re
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

Box = tuple[float, float, float, float]
PIXELS_PER_POINT = (2.1, 2.8, 4.17)
JPEG_QUALITIES = (75, 90, 100, 85)
"""Figures take turns at these, as publishers flatten at 150 to 300 dpi."""
LEAST_PICTURES, MOST_PICTURES, MOST_OBJECTS = 4, 120, 20_000
LEAST_SIDE, LEAST_LENGTH = 3, 12
REACH, LONGEST_LABEL = 14, 110
NON_COMMERCIAL = re.compile(r"non-?\s?commercial|by-nc", re.IGNORECASE)


def clip_of(thing: pdfium.PdfObject, box: Box) -> Box:
    """The part of `box` inside the bounds of the object's own clipping paths."""
    clip = raw.FPDFPageObj_GetClipPath(thing)
    x, y = ctypes.c_float(), ctypes.c_float()
    for path in range(raw.FPDFClipPath_CountPaths(clip)):
        points = []
        for segment in range(raw.FPDFClipPath_CountPathSegments(clip, path)):
            raw.FPDFPathSegment_GetPoint(raw.FPDFClipPath_GetPathSegment(clip, path, segment), x, y)
            points.append((x.value, y.value))
        if points:
            xs, ys = zip(*points, strict=True)
            box = meet(box, (min(xs), min(ys), max(xs), max(ys)))
    return box


def meet(a: Box, b: Box) -> Box:
    return max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])


def objects(page: pdfium.PdfPage) -> Iterator[tuple[int, Box]]:
    """The kind and the box of everything on the page, in points from its top left."""
    left, _, _, top = page.get_bbox()
    forms = {0: (pdfium.PdfMatrix(1, 0, 0, -1, -left, top), (0.0, 0.0, *page.get_size()))}
    for thing in page.get_objects():
        matrix, clip = forms[thing.level]
        own = thing.get_bounds()
        own = clip_of(thing, own) if thing.type in (raw.FPDF_PAGEOBJ_FORM, raw.FPDF_PAGEOBJ_IMAGE) else own
        box = meet(matrix.on_rect(*own), clip) if own[2] >= own[0] and own[3] >= own[1] else (0, 0, -1, -1)
        if thing.type == raw.FPDF_PAGEOBJ_FORM:
            forms[thing.level + 1] = (thing.get_matrix().multiply(matrix), box)
        elif box[2] >= box[0] and box[3] >= box[1]:
            yield thing.type, box


def figures(page: pdfium.PdfPage) -> Iterator[tuple[Box, list[Box]]]:
    """Each cluster of artwork and labels, with the pictures in it."""
    if raw.FPDFPage_CountObjects(page) > MOST_OBJECTS or page.get_rotation():
        return
    if sum(1 for _ in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])) < LEAST_PICTURES:
        return
    things = list(objects(page))
    width, height = map(round, page.get_size())
    mask = np.zeros((height, width), np.uint8)

    def area(box: Box, margin: int) -> np.ndarray:
        x0, y0, x1, y1 = (max(0, round(side + sign * margin)) for side, sign in zip(box, (-1, -1, 1, 1), strict=True))
        return mask[y0:y1, x0:x1]

    for kind, box in things:
        if kind != raw.FPDF_PAGEOBJ_TEXT and box[2] - box[0] < 0.7 * width:
            area(box, REACH)[:] = 1
    labels = [box for kind, box in things if kind == raw.FPDF_PAGEOBJ_TEXT and box[2] - box[0] < LONGEST_LABEL]
    for _ in range(2):
        for box in [box for box in labels if area(box, 2).any()]:
            area(box, 5)[:] = 1
    sizes = [
        (box, sorted((box[2] - box[0], box[3] - box[1]))) for kind, box in things if kind == raw.FPDF_PAGEOBJ_IMAGE
    ]
    pictures = list(dict.fromkeys(box for box, size in sizes if size[0] >= LEAST_SIDE and size[1] >= LEAST_LENGTH))
    for x, y, wide, tall, _ in cv2.connectedComponentsWithStats(mask)[2][1:].tolist():
        figure = (x, y, x + wide, y + tall)
        inside = [box for box in pictures if meet(box, figure) == box]
        if LEAST_PICTURES <= len(inside) <= MOST_PICTURES and not are_slices(inside):
            yield figure, inside


def are_slices(pictures: list[Box]) -> bool:
    """Whether most meet edge to edge, as when a typesetter's program has cut up one picture."""
    boxes = np.array(pictures)
    shared = np.minimum(boxes[:, None, 2:], boxes[:, 2:]) - np.maximum(boxes[:, None, :2], boxes[:, :2])
    touching = (shared.min(2) > -0.15) & (shared.max(2) > LEAST_SIDE)
    return bool((touching.sum(1) > 1).mean() > 0.3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("articles", type=Path, nargs="+")
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    for path in options.articles:
        digest = hashlib.sha256(path.read_bytes()).hexdigest()
        found = []
        with pdfium.PdfDocument(path) as document:
            for number, page in enumerate(document, 1):
                for figure, pictures in figures(page):
                    turn = int(digest[8:12], 16) + number
                    scale, (x0, y0, x1, y1) = PIXELS_PER_POINT[turn % len(PIXELS_PER_POINT)], figure
                    margins = (x0, max(0, page.get_height() - y1), max(0, page.get_width() - x1), y0)
                    name = f"{digest[:8]}-p{number}-{x0}-{y0}.jpg"
                    quality = [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITIES[turn % len(JPEG_QUALITIES)]]
                    cv2.imwrite(str(options.out / name), page.render(scale, crop=margins).to_numpy(), quality)
                    # The renderer rounds the margins up to whole pixels.
                    origin = np.ceil(np.array([x0, y0, x0, y0]) * scale)
                    found.append({"file": name, "tiles": (np.array(pictures) * scale - origin).round(1).tolist()})
            if found:
                ends = " ".join(document[i].get_textpage().get_text_bounded() for i in (0, len(document) - 1))
                article = {"article": path.name, "sha256": digest, "nonCommercial": bool(NON_COMMERCIAL.search(ends))}
                (options.out / f"{digest[:8]}.json").write_text(json.dumps(article | {"figures": found}))


if __name__ == "__main__":
    main()
