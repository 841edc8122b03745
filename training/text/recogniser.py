"""Trains the recogniser and writes it to public/models/recogniser."""

from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import ctc_loss
from torch.nn.utils.rnn import pad_sequence

from training.export import export_model
from training.text.alphabet import CLASS_OF
from training.text.fit import fit, parse_options, shuffled
from training.text.networks import Recogniser
from training.text.sheet import endless_sheets
from training.text.strips import examples, pack

ROWS, WIDTH = 4, 2048


def strip_loss(logits: Tensor, placed: list[tuple[range, str]]) -> Tensor:
    frames = logits.permute(0, 2, 3, 1).flatten(0, 2).log_softmax(1)
    indices = pad_sequence([torch.arange(span.start, span.stop) for span, _ in placed])
    targets = torch.tensor([CLASS_OF[character] for _, text in placed for character in text])
    spans, letters = torch.tensor([(len(span), len(text)) for span, text in placed]).T
    by_line = frames.index_select(0, indices.flatten()).unflatten(0, indices.shape)
    losses = ctc_loss(by_line, targets, spans, letters, reduction="none", zero_infinity=True)
    # Growing slowly past a few nats, so that illegible or wrongly labelled lines do not rule the gradient.
    knee = 4 + 0.3 * letters
    return (knee * torch.log1p(losses / knee)).mean()


def main() -> None:
    options = parse_options(__doc__, minutes=60)
    lines = shuffled(examples(endless_sheets(options.data, options.real_share)), 4000)
    network = Recogniser()

    def next_loss() -> Tensor:
        strips, placed = pack(lines, ROWS, WIDTH)
        return strip_loss(network(torch.from_numpy(strips).to(memory_format=torch.channels_last)), placed)

    fit(network, next_loss, options.data / "recogniser.pt", options.minutes)
    export_model(network, torch.from_numpy(pack(lines, 1, 256)[0]), Path("public/models/recogniser"))


if __name__ == "__main__":
    main()
