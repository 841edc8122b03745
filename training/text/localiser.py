"""Trains the localiser and writes it to public/models/localiser."""

from collections.abc import Iterator
from functools import partial
from itertools import starmap
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, pixel_shuffle, smooth_l1_loss

from training.export import export_model
from training.text.fit import fit, option_parser
from training.text.muon import Muon
from training.text.networks import Localiser
from training.text.pool import batches
from training.text.sheet import endless_sheets
from training.text.targets import SIDE, Example, example, windows

REAL_SHARE = 0.3
SHAPE_WEIGHTS = torch.tensor([2, 0.8, 0.8, 0.4, 0.4])[:, None, None]


def examples(data: Path) -> Iterator[Example]:
    return starmap(example, windows(endless_sheets(data, REAL_SHARE), SIDE))


def as_input(images: Tensor) -> Tensor:
    return images.permute(0, 3, 1, 2) / 255


def cell_loss(cells: Tensor, cores: Tensor, weights: Tensor, shapes: Tensor) -> Tensor:
    logits = pixel_shuffle(cells[:, :4], 2)[:, 0]
    drawing = binary_cross_entropy_with_logits(logits, cores, weights)
    errors = smooth_l1_loss(cells[:, 4:], shapes[:, :5], reduction="none", beta=0.1)
    return 10 * drawing + 4 * (errors * SHAPE_WEIGHTS * shapes[:, 5:]).sum(1).mean()


def main() -> None:
    options = option_parser(__doc__, batch=5).parse_args()
    network = Localiser()
    losses = (
        cell_loss(network(as_input(images)).float(), *(part.float() for part in truth))
        for images, *truth in batches(partial(examples, options.data), options.batch, options.workers)
    )
    fit(network, losses, Muon(network).step, options.data / "localiser.pt", options.minutes)
    known = torch.from_numpy(next(examples(options.data))[0][None, :64, :64])
    export_model(network, as_input(known), Path("public/models/localiser"))


if __name__ == "__main__":
    main()
