"""Trains Almakky's eight-layer localiser (2020) and writes it to public/models/full-resolution-localiser."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from training.export import export_model
from training.text.fit import fit, option_parser
from training.text.localiser import as_input
from training.text.networks import FullResolutionLocaliser
from training.text.pool import batches
from training.text.sheet import Image, Sheet, endless_sheets
from training.text.targets import cut_window, windows

LARGEST_SIDE, TILE = 600, 200
GROUND, UNKNOWN, TEXT = 0, 1, 2
# Each phase's share of real figures and of the time.
PHASES = {"pretrained": (0, 0.65), "tuned": (1, 0.35)}
SUBPIXEL_BITS = 3


def within_limit(sheet: Sheet) -> Sheet:
    scale = min(1, LARGEST_SIDE / max(sheet.image.shape))
    image = cv2.resize(sheet.image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return sheet.scaled(scale, np.asarray(image, np.uint8))


def mask_of(sheet: Sheet) -> Image:
    mask = np.full(sheet.image.shape[:2], GROUND, np.uint8)
    for x0, y0, x1, y1 in sheet.unknown:
        cv2.rectangle(mask, (int(x0), int(y0)), (int(x1), int(y1)), UNKNOWN, -1)
    for line in sheet.lines:
        if line.text != "":
            # Filling takes in the outline's own pixels.
            size = (max(1, line.length - 1), max(1, line.height - 1))
            corners = cv2.boxPoints(((line.x - 0.5, line.y - 0.5), size, np.degrees(line.angle)))
            cv2.fillConvexPoly(mask, (corners * 2**SUBPIXEL_BITS).astype(np.int32), TEXT, shift=SUBPIXEL_BITS)
    return mask


def examples(data: Path, real_share: float) -> Iterator[tuple[Image, Image]]:
    for sheet, left, top in windows(map(within_limit, endless_sheets(data, real_share)), TILE):
        yield cut_window(sheet.image, left, top, TILE), cut_window(mask_of(sheet), left, top, TILE)


def main() -> None:
    options = option_parser(__doc__, batch=4).parse_args()
    network = FullResolutionLocaliser()
    adagrad = torch.optim.Adagrad(network.parameters(), lr=0.01)
    for phase, (real_share, time_share) in PHASES.items():
        losses = (
            binary_cross_entropy_with_logits(
                network(as_input(images))[:, 0].float(), (masks == TEXT).float(), (masks != UNKNOWN).float()
            )
            for images, masks in batches(partial(examples, options.data, real_share), options.batch, options.workers)
        )
        checkpoint = options.data / f"full-resolution-{phase}.pt"
        fit(network, losses, lambda _: adagrad.step(), checkpoint, time_share * options.minutes)
    known = torch.from_numpy(next(examples(options.data, 0))[0][None, :48, :48])
    export_model(network, as_input(known), Path("public/models/full-resolution-localiser"))


if __name__ == "__main__":
    main()
