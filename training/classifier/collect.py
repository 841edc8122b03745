"""Cuts the panels that a table such as extra-panels.csv lists out of their source repositories, into class folders."""

import argparse
import csv
import io
import subprocess
from itertools import groupby
from pathlib import Path

import pypdfium2
from PIL import Image

from training.classifier.samples import LONGEST_SIDE

WHOLE_PICTURE = "p1 0 0 1 1"
# A panel is drawn larger and then shrunk, as the product does.
DRAWN_SIDE = 2 * LONGEST_SIDE


def cut(source: pypdfium2.PdfDocument | Image.Image, crop: str) -> Image.Image:
    """`crop` is the page, then the left, top, right and bottom as shares of it: `p3 0.1 0.2 0.5 0.6`."""
    number, *edges = (crop or WHOLE_PICTURE).split()
    left, top, right, bottom = map(float, edges)
    if isinstance(source, Image.Image):
        return source.crop((left * source.width, top * source.height, right * source.width, bottom * source.height))
    page = source[int(number[1:]) - 1]
    width, height = page.get_size()
    scale = DRAWN_SIDE / max((right - left) * width, (bottom - top) * height)
    return page.render(scale, crop=(left * width, (1 - bottom) * height, (1 - right) * width, top * height)).to_pil()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("clones", type=Path, help="holds a clone of each repository, as OWNER/NAME")
    parser.add_argument("out", type=Path)
    options = parser.parse_args()

    with options.table.open(newline="") as lines:
        rows = list(csv.DictReader(lines))
    wanted = sorted((row for row in rows if not (options.out / row["file"]).exists()), key=origin)
    for (repository, revision), panels in groupby(wanted, origin):
        content = subprocess.check_output(["git", "-C", options.clones / repository, "show", revision])
        source = pypdfium2.PdfDocument(content) if revision.endswith(".pdf") else Image.open(io.BytesIO(content))
        for row in panels:
            picture = cut(source, row["crop"]).convert("RGB")
            picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            (options.out / row["file"]).parent.mkdir(parents=True, exist_ok=True)
            picture.save(options.out / row["file"], quality=88)
    with (options.out / "labels.csv").open("w", newline="") as lines:
        described = [
            (
                row["file"],
                row["group"],
                row["repository"],
                "textbook" if row["repository"].endswith("-book") else "paper",
            )
            for row in rows
        ]
        csv.writer(lines).writerows([("file", "group", "source_repo", "kind"), *described])


def origin(row: dict[str, str]) -> tuple[str, str]:
    return row["repository"], f"{row['commit']}:{row['path']}"


if __name__ == "__main__":
    main()
