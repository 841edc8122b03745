"""Trains the localiser and writes it to public/models/localiser."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, pixel_shuffle, smooth_l1_loss

from training.export import export_model
from training.text.fit import fit, parse_options, shuffled
from training.text.networks import Localiser
from training.text.sheet import endless_sheets
from training.text.targets import examples

BATCH = 5
SHAPE_WEIGHTS = torch.tensor([2, 0.8, 0.8, 0.4, 0.4])[:, None, None]


def cell_loss(cells: Tensor, cores: Tensor, weights: Tensor, shapes: Tensor) -> Tensor:
    logits = pixel_shuffle(cells[:, :4], 2)[:, 0]
    drawing = binary_cross_entropy_with_logits(logits, cores, weights)
    errors = smooth_l1_loss(cells[:, 4:], shapes[:, :5], reduction="none", beta=0.1)
    return 10 * drawing + 4 * (errors * SHAPE_WEIGHTS * shapes[:, 5:]).sum(1).mean()


def main() -> None:
    options = parse_options(__doc__, minutes=40)
    windows = shuffled(examples(endless_sheets(options.data, options.real_share)), 300)
    network = Localiser()

    def next_loss() -> Tensor:
        batch = [next(windows) for _ in range(BATCH)]
        images, *truth = (torch.from_numpy(np.stack(part)) for part in zip(*batch, strict=True))
        return cell_loss(network(images.permute(0, 3, 1, 2) / 255), *truth)

    fit(network, next_loss, options.data / "localiser.pt", options.minutes)
    export_model(
        network,
        torch.from_numpy(next(windows)[0][None, :64, :64]).permute(0, 3, 1, 2) / 255,
        Path("public/models/localiser"),
    )


if __name__ == "__main__":
    main()
