"""Trains the recogniser and writes it to public/models/recogniser."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import ctc_loss

from training.export import export_model
from training.text.alphabet import CLASS_COUNT
from training.text.fit import fit, option_parser
from training.text.muon import Muon
from training.text.networks import Recogniser
from training.text.pool import batches
from training.text.sheet import endless_sheets
from training.text.shipped import load_shipped
from training.text.strips import Strip, examples, packed

FOLDER = Path("public/models/recogniser")
REAL_SHARE = 0.27


def strips(data: Path) -> Iterator[Strip]:
    return packed(examples(endless_sheets(data, REAL_SHARE)))


def as_input(strips: Tensor) -> Tensor:
    return strips[..., None].float().permute(0, 3, 1, 2)


def strip_loss(logits: Tensor, truth: Tensor) -> Tensor:
    frames = logits.permute(0, 2, 3, 1).reshape(-1, CLASS_COUNT).float().log_softmax(1)
    strip, place = truth[..., 1].nonzero().T
    lines = truth[strip, place].long()
    firsts, spans, letters = lines[:, :3].T
    firsts = firsts + strip * (len(frames) // len(logits))
    indices = (firsts + torch.arange(int(spans.max()))[:, None]).clamp(max=len(frames) - 1)
    by_line = frames.index_select(0, indices.flatten()).unflatten(0, indices.shape)
    losses = ctc_loss(by_line, lines[:, 3:], spans, letters, reduction="none", zero_infinity=True)
    # Growing slowly past a few nats, so that illegible or wrongly labelled lines do not rule the gradient.
    knee = 4 + 0.3 * letters
    return (knee * torch.log1p(losses / knee)).mean()


def main() -> None:
    parser = option_parser(__doc__, batch=8)
    parser.add_argument("--from-shipped", action="store_true", help="start from the shipped weights, at half the rate")
    options = parser.parse_args()
    sample = as_input(torch.tensor(np.stack([strip for strip, _ in islice(strips(options.data), 0, 160, 5)])))
    network = Recogniser()
    if options.from_shipped:
        load_shipped(network, FOLDER, sample)
    muon = Muon(network, pace=0.5 if options.from_shipped else 1)
    losses = (
        strip_loss(network(as_input(images)), truth)
        for images, truth in batches(partial(strips, options.data), options.batch, options.workers)
    )
    fit(network, losses, muon.step, options.data / "recogniser.pt", options.minutes)
    export_model(network, sample[:1, ..., :128], FOLDER)


if __name__ == "__main__":
    main()
