"""Draws the real figures that figures.jsonl lists, from clones of their repositories."""

import argparse
import json
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pypdfium2
from PIL import Image

from training.panels.figure import Figure, Panel

LIST = Path(__file__).with_name("figures.jsonl")
# Figures are drawn at one resolution, so that their panels can be set side by side.
PIXELS_PER_POINT = 1.3


def listed() -> Iterator[tuple[dict[str, Any], dict[str, Any], str]]:
    """Each article, figure and file name. A figure's boxes are in points from its own corner."""
    for article in map(json.loads, LIST.read_text().splitlines()):
        for figure in article["figures"]:
            left, top = map(round, figure["box"][:2])
            yield article, figure, f"{article['sha256'][:12]}-{figure['page']}-{top}-{left}.webp"


def read_figures(folder: Path) -> list[tuple[str, Figure]]:
    figures = []
    for article, figure, name in listed():
        picture = np.asarray(Image.open(folder / name).convert("RGB"))
        left, top, right, bottom = figure["box"]
        panels = [Panel([box], letter) for box, letter in figure["panels"]]
        in_points = Figure(picture, panels, figure["named"])
        scale = (picture.shape[1] / (right - left), picture.shape[0] / (bottom - top))
        figures.append((article["doi"], in_points.moved(picture, scale, (0, 0))))
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path, help="holds a clone of each repository, as OWNER/NAME")
    parser.add_argument("out", type=Path)
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    for article, figure, name in listed():
        if (options.out / name).exists():
            continue
        show = ["git", "-C", options.clones / article["repository"], "show", f"{article['commit']}:{article['path']}"]
        page = pypdfium2.PdfDocument(subprocess.check_output(show))[figure["page"] - 1]
        (width, height), (left, top, right, bottom) = page.get_size(), figure["box"]
        picture = page.render(2 * PIXELS_PER_POINT, crop=(left, height - bottom, width - right, top)).to_pil()
        picture.reduce(2).save(options.out / name, quality=65, method=2)


if __name__ == "__main__":
    main()
