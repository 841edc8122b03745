"""Degrades DATA/validation into a folder of JPEG figures with a truth.json, for choosing thresholds."""

import argparse
import json
import math
import random
from pathlib import Path

import cv2
import numpy as np

from training.text.sheet import Line, load_sheet, log_uniform

MOST_PER_ARTICLE, MOST_REGIONS = 6, 500


def region(line: Line) -> dict[str, object]:
    along = np.array([math.cos(line.angle), math.sin(line.angle)])
    corners = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * (line.length / 2, line.height / 2)
    quad = corners @ np.array([along, [-along[1], along[0]]]) + (line.x, line.y)
    tags = {"small": line.height < 10, "short": len(line.text or "") < 3, "oriented": along[0] < 0.98}
    return {
        "quad": quad.round(1).tolist(),
        "text": line.text or "",
        "tags": [tag for tag, holds in tags.items() if holds],
        "ignore": not line.text or line.height < 5,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--out", type=Path, required=True)
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    random.seed(0)
    truth: dict[str, object] = {}
    for fine in sorted(options.data.glob("validation/*-fine.json")):
        path = random.choice((fine, fine.with_name(fine.name.replace("-fine", "-coarse"))))
        sheet, article = load_sheet(path), path.stem.rsplit("_", 2)[0]
        if (
            len(sheet.lines) + len(sheet.unknown) > MOST_REGIONS
            or sum(name.startswith(article) for name in truth) >= MOST_PER_ARTICLE
        ):
            continue
        usual = float(np.median([line.height for line in sheet.lines]))
        scale = min(1, log_uniform(8, 16) / usual) if path == fine else 1
        image = cv2.resize(sheet.image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        name = f"{path.stem}.jpg"
        cv2.imwrite(str(options.out / name), image[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, random.randint(60, 90)])
        unknown = [Line((a + c) / 2, (b + d) / 2, c - a, d - b, 0, None) for a, b, c, d in sheet.unknown]
        truth[name] = {"regions": [region(line.scaled(scale)) for line in sheet.lines + unknown]}
    (options.out / "truth.json").write_text(json.dumps(truth))


if __name__ == "__main__":
    main()
