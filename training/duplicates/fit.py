"""Fits the projection or the judge to what examples.ts wrote. A new projection needs new examples for the judge."""

import argparse
import csv
import json
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from training.duplicates.projection import fit_projection

STAGE = Path("src/stages/duplicates")
FIGURES = Path(__file__).with_name("figures.csv")
# Places among a region's traits.
FIT, FINE_AGREEMENT, FINE_CELLS, COVERED = 0, 4, 5, 30
# Taken off the logarithm of the odds. A false alarm costs more than a miss, and parts give more chances of one.
CAUTION = {"whole": 1.0, "part": 1.5}


def label_of(region: dict, drawn: set[str]) -> bool | None:
    """Whether the region is a copy, or None where that is not known."""
    kind, traits, (x0, y0, x1, y1) = region["kind"], region["traits"], region["region"]
    if kind in ("stranger", "echo"):
        return False if kind == "stranger" else None
    if any(name.split("#")[0] in drawn for name in region["names"]):
        return None if region["isWhole"] else False
    if kind != "neighbour":
        # A region that has run past the edge of a pasted part is a poor example of a copy.
        return None if kind in ("cloned", "pasted") and traits[FIT] < 3 else True
    # Within a paper, large or richly detailed matches are often real: channels, insets and time series.
    is_large = region["names"][0] != region["names"][1] and traits[COVERED] > -1.2 and x1 - x0 < 2.2 * (y1 - y0)
    return None if is_large or (traits[FINE_CELLS] > 4.5 and traits[FINE_AGREEMENT] > 0.7) else False


def fit_judge(regions: list[dict]) -> dict:
    """Logistic regression. Parts share the weights of whole overlaps, and add corrections of their own."""
    with FIGURES.open() as file:
        drawn = {row["figure"] for row in csv.DictReader(file) if row["content"] == "drawn"}
    labelled = [(region, label) for region in regions if (label := label_of(region, drawn)) is not None]
    traits = np.array([region["traits"] for region, _ in labelled])
    is_part = np.array([[not region["isWhole"]] for region, _ in labelled])
    mean, spread = traits.mean(0), traits.std(0)
    scaled = (traits - mean) / spread
    model = LogisticRegression(alpha=2, max_iter=500)
    model.fit(np.hstack([scaled, is_part * scaled, is_part]), [label for _, label in labelled])
    shared, own, (offset,) = np.split(model.coef_[0], [len(mean), 2 * len(mean)])
    fitted = {"whole": (shared / spread, 0), "part": ((shared + own) / spread, offset)}
    return {
        name: {
            "weights": weights.round(3).tolist(),
            "bias": round(model.intercept_[0] + extra - weights.round(3) @ mean - CAUTION[name], 3),
        }
        for name, (weights, extra) in fitted.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["projection", "judge"])
    parser.add_argument("examples", type=Path)
    options = parser.parse_args()
    examples = json.loads(options.examples.read_text())
    if options.what == "judge":
        path, fitted = "matching/judge.json", fit_judge(examples["regions"])
    else:
        views = dict.fromkeys(pair["view"] for pair in examples["patches"])
        fitted = {
            view: fit_projection([pair for pair in examples["patches"] if pair["view"] == view]) for view in views
        }
        path = "search/projection.json"
    (STAGE / path).write_text(json.dumps(fitted, separators=(",", ":")))


if __name__ == "__main__":
    main()
