"""Fits the trees that tell a tile from the other rectangles of a figure, on the output of describe.ts."""

import argparse
import json
from pathlib import Path

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier

SHIPPED = Path("src/stages/tiles/finding/forest.json")
RIGHT, WRONG = 0.82, 0.74
"""Candidates whose overlap with a true tile lies between these teach nothing."""
COMPOSED_WEIGHT = 0.4

type Tree = float | tuple[int, float, Tree, Tree]


def fit(rows: list[dict]) -> HistGradientBoostingClassifier:
    rows = [row for row in rows if not WRONG < row["overlap"] < RIGHT]
    model = HistGradientBoostingClassifier(
        max_iter=160, max_leaf_nodes=14, max_features=0.25, l2_regularization=3, early_stopping=False, random_state=1
    )
    weights = [COMPOSED_WEIGHT if row["file"].startswith("composed") else 1 for row in rows]
    return model.fit([row["traits"] for row in rows], [row["overlap"] >= RIGHT for row in rows], weights)


def nested(nodes: np.ndarray, at: int = 0) -> Tree:
    node = nodes[at]
    if node["is_leaf"]:
        return round(float(node["value"]), 3)
    threshold = round(float(node["num_threshold"]), 4)
    return int(node["feature_idx"]), threshold, nested(nodes, node["left"]), nested(nodes, node["right"])


def export(model: HistGradientBoostingClassifier) -> None:
    trees = [round(model._baseline_prediction.item(), 3), *(nested(tree.nodes) for (tree,) in model._predictors)]
    SHIPPED.write_text(json.dumps(trees, separators=(",", ":")))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("candidates", type=Path, nargs="+")
    export(fit([json.loads(line) for path in parser.parse_args().candidates for line in path.open()]))


if __name__ == "__main__":
    main()
