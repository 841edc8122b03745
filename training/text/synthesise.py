"""Draws synthetic figures into DATA/synthetic."""

import argparse
import csv
import os
import random
from dataclasses import replace
from multiprocessing import Process
from pathlib import Path

import cv2
import numpy as np

from training.text.canvas import Canvas
from training.text.phrases import Phrases
from training.text.scenes import Scenes
from training.text.sheet import Sheet, chance

PICTURE_CLASSES = ("DMLI", "DMEL", "DMTR", "DMFL", "D3DR", "DVOR", "DRCT", "DRMR", "GNCP")
PANEL_SIDE_IN_EMS = 20


def draw_sheet(scenes: Scenes) -> Sheet:
    """Four panels in a square."""
    hinted = chance(0.22)
    size = random.uniform(10, 16) if hinted else random.uniform(19, 23)
    side = round(size * PANEL_SIDE_IN_EMS)
    sheet = Sheet(np.zeros((2 * side, 2 * side, 3), np.uint8), [], [])
    for x, y in ((0, 0), (side, 0), (0, side), (side, side)):
        canvas = Canvas(side, side, size * random.uniform(0.85, 1.15), hinted)
        scenes.draw(canvas)
        sheet.image[y : y + side, x : x + side] = canvas.image
        sheet.lines += [replace(line, x=line.x + x, y=line.y + y) for line in canvas.lines]
    return sheet


def draw_sheets(scenes: Scenes, folder: Path, indices: range) -> None:
    cv2.setNumThreads(1)
    for index in indices:
        path = folder / f"{index:05}.json"
        if not path.exists():
            random.seed(index)
            np.random.seed(index)
            draw_sheet(scenes).save(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--panels", type=Path, required=True, help="panels with their labels.csv: pictures and words")
    parser.add_argument("--exclude", type=Path, nargs="*", default=[], help="CSV files whose `doi`s are left out")
    parser.add_argument("--count", type=int, default=8500)
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    options = parser.parse_args()

    def rows(path: Path) -> list[dict[str, str]]:
        return list(csv.DictReader(path.open(encoding="utf8")))

    excluded = {row["doi"].lower() for path in options.exclude for row in rows(path)} - {""}
    panels = [
        row
        for row in rows(options.panels / "labels.csv")
        if row["split"] == "train" and row["group"].lower() not in excluded
    ]
    prose = sorted({row["caption"] for row in panels})
    prose += [path.read_text("utf8") for path in sorted(options.data.glob("prose/*.txt"))]
    pictures = [options.panels / row["file"] for row in panels if row["class"] in PICTURE_CLASSES]
    scenes = Scenes(Phrases(prose), pictures)

    folder = options.data / "synthetic"
    folder.mkdir(parents=True, exist_ok=True)
    for first in range(options.workers):
        Process(target=draw_sheets, args=(scenes, folder, range(first, options.count, options.workers))).start()


if __name__ == "__main__":
    main()
