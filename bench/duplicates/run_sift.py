"""The baseline: OpenCV's SIFT, Lowe's ratio test and RANSAC, on every pair of tiles, plain and mirrored."""

import json
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

RATIO, FEWEST_INLIERS, MOST_FEATURES = 0.75, 4, 500
# The default of 0.04 finds next to nothing on a blot.
CONTRAST = 0.01
Features = tuple[np.ndarray, np.ndarray]


def features_of(sift: cv2.SIFT, grey: np.ndarray) -> list[Features]:
    """Of the tile and of its mirror image, both with points in the tile's own pixels."""
    both = []
    for mirrored in (False, True):
        keypoints, descriptors = sift.detectAndCompute(cv2.flip(grey, 1) if mirrored else grey, None)
        points = np.array([keypoint.pt for keypoint in keypoints], np.float32).reshape(-1, 2) + 0.5
        if mirrored:
            points[:, 0] = grey.shape[1] - points[:, 0]
        both.append((points, descriptors))
    return both


def claims_of(a: Features, b: Features, is_same_tile: bool) -> Iterator[dict]:
    if min(len(a[0]), len(b[0])) < FEWEST_INLIERS:
        return
    lengths = [np.einsum("ij,ij->i", side[1], side[1]) for side in (a, b)]
    distances = lengths[0][:, None] + lengths[1] - 2 * a[1] @ b[1].T
    if is_same_tile:
        distances[np.linalg.norm(a[0][:, None] - b[0], axis=2) < 10] = np.inf
    rows, nearest = np.arange(len(distances)), distances.argmin(1)
    first = distances[rows, nearest]
    distances[rows, nearest] = np.inf
    kept = np.flatnonzero(first < RATIO**2 * distances.min(1))
    if len(kept) < FEWEST_INLIERS:
        return
    source, target = a[0][kept], b[0][nearest[kept]]
    matrix, inliers = cv2.estimateAffine2D(source, target, method=cv2.RANSAC, ransacReprojThreshold=3)
    if matrix is None or not np.isfinite(matrix).all():
        return
    most, least = np.linalg.svd(matrix[:, :2], compute_uv=False)
    source, target = source[inliers[:, 0] > 0], target[inliers[:, 0] > 0]
    distinct = min(len(np.unique(points.round(), axis=0)) for points in (source, target))
    if distinct >= FEWEST_INLIERS and most < 3.2 * least and most < 10 and least > 0.1:
        region = [*source.min(0).tolist(), *(source.max(0) + 1).tolist()]
        yield {"region": region, "toB": matrix.T.ravel().tolist(), "score": distinct}


def main(folder: Path) -> None:
    cv2.setNumThreads(1)
    paths = sorted(folder.glob("*.png"), key=lambda path: int(path.stem))
    tiles = [np.asarray(cv2.imread(str(path), cv2.IMREAD_GRAYSCALE)) for path in paths]
    start = time.process_time()
    sift = cv2.SIFT.create(MOST_FEATURES, contrastThreshold=CONTRAST)
    features = [features_of(sift, tile) for tile in tiles]
    claims = [
        {"a": a, "b": b} | claim
        for a in range(len(tiles))
        for b in range(a + 1)
        for side in features[a]
        for claim in claims_of(side, features[b][0], a == b)
    ]
    (folder / "sift.json").write_text(json.dumps({"seconds": time.process_time() - start, "claims": claims}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
