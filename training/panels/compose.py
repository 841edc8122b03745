"""Writes the training figures: composed ones, and the real ones that have letters. Each is a JPEG beside its truth."""

import argparse
import json
import random
from pathlib import Path

import cv2
import numpy as np

from training.panels.composed import figures
from training.panels.composed.stock import Stock
from training.panels.figure import Figure
from training.panels.real import read_figures

COMPOSERS = {figures.dense: 0.78, figures.plate: 0.08, figures.charts: 0.14}


def write(figure: Figure, path: Path) -> None:
    cv2.imwrite(str(path.with_suffix(".jpg")), cv2.cvtColor(figure.picture, cv2.COLOR_RGB2BGR))
    path.with_suffix(".json").write_text(json.dumps([vars(panel) for panel in figure.panels]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("figures", type=Path, help="as training.panels.real drew them")
    parser.add_argument("out", type=Path)
    parser.add_argument("--count", type=int, default=2400)
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    real = read_figures(options.figures)
    for number, (_, figure) in enumerate(real):
        if sum(panel.letter is not None for panel in figure.panels) > 1:
            write(figure, options.out / f"real-{number}")
    stock = Stock(real)
    for number in range(options.count):
        random.seed(number)
        np.random.seed(number)
        write(random.choices([*COMPOSERS], [*COMPOSERS.values()])[0](stock), options.out / f"composed-{number}")


if __name__ == "__main__":
    main()
