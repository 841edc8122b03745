"""Lays real tiles out anew: in the tight grids, ruled stacks and tinted grounds that placements seldom give."""

import argparse
import json
from pathlib import Path
from random import Random

import cv2
import numpy as np

SIDE = 1100
WORDS = ("A", "b", "DAPI", "Merge", "WT", "10 um", "p-ERK", "Actin", "0 h", "Control", "50")
STRIP = 2.5
"""A tile this many times as wide as it is high is a strip."""


def cut_tiles(folder: Path, truth: Path) -> list[list[np.ndarray]]:
    """The tiles of each figure, less their frames."""
    families = []
    for figure in json.loads(truth.read_text())["figures"]:
        image = cv2.imread(str(folder / figure["file"]))
        assert image is not None
        boxes = np.array(figure["tiles"]).reshape(-1, 4).round().astype(int) + np.array([4, 4, -4, -4])
        tiles = [image[y0:y1, x0:x1] for x0, y0, x1, y1 in boxes if min(x1 - x0, y1 - y0) > 10]
        for is_strip in (True, False):
            families.append([tile for tile in tiles if (tile.shape[1] > STRIP * tile.shape[0]) == is_strip])
    return [family for family in families if family]


def write(image: np.ndarray, x: int, y: int, tone: int, rng: Random) -> None:
    cv2.putText(image, rng.choice(WORDS), (x, y), cv2.FONT_HERSHEY_SIMPLEX, rng.uniform(0.4, 0.8), (tone,) * 3, 1)


def picture(tile: np.ndarray, size: tuple[int, int], lift: float, rng: Random) -> np.ndarray:
    """`lift` pales a blot's ground towards the paper."""
    shown = cv2.resize(tile[:, :: rng.choice((1, -1))], size, interpolation=cv2.INTER_AREA)
    if lift and (ground := float(np.median(shown))) > 140:
        shown = cv2.convertScaleAbs(shown, alpha=lift / ground)
    if size[1] > 70:
        if rng.random() < 0.05:
            for x in (size[0] // 3, 2 * size[0] // 3):
                cv2.line(shown, (x, 0), (x, size[1]), (0, 220, 220), 1)
        if rng.random() < 0.1:
            x = rng.randint(size[0] // 4, size[0] // 2)
            cv2.rectangle(shown, (x, size[1] // 3), (x + size[0] // 3, 2 * size[1] // 3), (255, 255, 255), 2)
        ink = 255 if shown.mean() < 140 else 0
        if rng.random() < 0.4:
            write(shown, 4, 20, ink, rng)
        if rng.random() < 0.3:
            cv2.rectangle(shown, (size[0] * 2 // 3, size[1] - 12), (size[0] - 8, size[1] - 9), (ink,) * 3, -1)
    return shown


def draw_grid(image: np.ndarray, left: int, top: int, family: list[np.ndarray], rng: Random) -> list[list[int]]:
    room, shape = SIDE // 2 - 90, family[0].shape
    is_strip = shape[1] > STRIP * shape[0]
    if is_strip and rng.random() < 0.2:
        # Strips on top of each other look like one tall gel.
        family = [np.vstack([cv2.resize(rng.choice(family), (120, 30)) for _ in range(6)])]
        family = [cv2.GaussianBlur(family[0], (1, 0), 0, sigmaY=4)]
        shape = (rng.randint(100, 300), 100)
    wide = rng.randint(70, room if is_strip or rng.random() < 0.3 else room // 2)
    tall = min(room, max(16, round(wide * shape[0] / shape[1] * rng.uniform(0.8, 1.2))))
    frame = rng.choice((0, 1, 1, 2, 3) if is_strip else (0, 0, 0, 1, 2))
    gap = rng.choice((0, 0, 3, 6, 12) if frame else (1, 1, 2, 2, 3, 4, 6, 10, 20))
    lift = rng.choice((0, 0, 235, 245, *((256, 275) if frame else (249,))))
    columns, rows = (rng.randint(1, max(1, room // (side + gap))) for side in (wide, tall))
    if not is_strip and family[0].mean() > 70 and rng.random() < 0.25:
        corner = (left + columns * (wide + gap) - gap - 1, top + rows * (tall + gap) - gap - 1)
        cv2.rectangle(image, (left, top), corner, (0, 0, 0), -1)
    boxes = []
    for y in range(top, top + rows * (tall + gap), tall + gap):
        for x in range(left, left + columns * (wide + gap), wide + gap):
            image[y : y + tall, x : x + wide] = picture(rng.choice(family), (wide, tall), lift, rng)
            boxes.append([x, y, x + wide, y + tall])
        write(image, left - 60, y + tall // 2 + 5, 0, rng)
        if is_strip and rng.random() < 0.4:
            cv2.line(image, (left - 9, y + tall // 3), (left, y + tall // 3), (0, 0, 0), 2)
    for x0, y0, x1, y1 in boxes if frame else []:
        for inset in range(-(frame // 2), frame - frame // 2):
            cv2.rectangle(image, (x0 + inset, y0 + inset), (x1 - inset, y1 - inset), (20, 20, 20), 1)
    return boxes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("figures", type=Path)
    parser.add_argument("truth", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--count", type=int, default=100)
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    rng, families, figures = Random(1), cut_tiles(options.figures, options.truth), []
    for number in range(options.count):
        image = np.full((SIDE, SIDE, 3), 255 if number % 10 else rng.randint(225, 250), np.uint8)
        corners = [(x, y) for x in (70, 70 + SIDE // 2) for y in (40, 40 + SIDE // 2)]
        boxes = np.array([box for x, y in corners for box in draw_grid(image, x, y, rng.choice(families), rng)])
        scale, name = rng.uniform(0.65, 1.4), f"composed-{number}.jpg"
        scaled = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        cv2.imwrite(str(options.out / name), scaled, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(65, 100)])
        figures.append({"file": name, "tiles": (boxes * scale).round(1).tolist()})
    (options.out / "truth.json").write_text(json.dumps({"figures": figures}))


if __name__ == "__main__":
    main()
