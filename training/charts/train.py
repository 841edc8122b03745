"""Trains the chart network further, on charts drawn as it goes. Run it again to go on from its checkpoint."""

import argparse
import random
import time
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader, IterableDataset

from training.charts.drawing.chance import pick
from training.charts.drawing.scene import draw_scene
from training.charts.loss import losses
from training.charts.network import ChartNetwork
from training.precision import quick_precision
from training.text.muon import Muon
from training.text.shipped import layers_of

# Scenes to a batch, width and height. Small scenes teach more for each pixel; large ones are as the app's.
BATCHES = {(4, 320, 256): 4, (4, 384, 224): 2, (4, 288, 288): 1.5, (2, 512, 384): 2, (2, 640, 320): 0.5}
HEAD_RATE = 0.001
"""The last layers get this much more, since they have to grow to give sharp peaks."""
SHIPPED = Path("public/models/charts")
Batch = dict[str, Tensor]


class Drawn(IterableDataset[Batch]):
    def __init__(self, times: int) -> None:
        self.times = times

    def __iter__(self) -> Iterator[Batch]:
        cv2.setNumThreads(0)
        while True:
            count, width, height = pick(BATCHES)
            scenes = [draw_scene(width, height) for _ in range(count * self.times)]
            yield {name: torch.from_numpy(np.stack([scene[name] for scene in scenes])) for name in scenes[0]}


def recoloured(pixels: Tensor) -> Tensor:
    """Swaps the colour channels about, and dims the ink and the paper."""
    floor, loss = torch.rand(2, len(pixels), 1, 1, 1, device=pixels.device)
    swap = torch.eye(3, device=pixels.device)[random.sample(range(3), 3)]
    picture = (pixels.float() @ swap).mul_((1 - 0.2 * floor**4 - 0.1 * loss**6) / 255).add_(0.2 * floor**4)
    return picture.permute(0, 3, 1, 2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("--seconds", type=float, required=True, help="by the clock, over all runs")
    parser.add_argument("--pace", type=float, default=0.3, help="multiplies the learning rates")
    parser.add_argument("--batch", type=int, default=1, help="multiplies the size of a batch")
    parser.add_argument("--drawers", type=int, default=0, help="processes that draw")
    options = parser.parse_args()
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    loader = DataLoader(Drawn(options.batch), batch_size=None, num_workers=options.drawers)
    batches = ({name: part.to(device) for name, part in batch.items()} for batch in loader)
    network = ChartNetwork()
    layers = (module for module in network.modules() if isinstance(module, nn.Conv2d))
    for layer, (weight, bias) in zip(layers, layers_of(SHIPPED), strict=True):
        layer.load_state_dict({"weight": weight, "bias": bias})
    network.to(device, memory_format=torch.channels_last)
    optimiser = Muon(network, options.pace)
    heads = torch.optim.Adam([*network.fine.parameters(), *network.coarse.parameters()], betas=(0.9, 0.98))
    start, seen = time.time(), 0
    if options.checkpoint.exists():
        saved = torch.load(options.checkpoint)
        network.load_state_dict(saved["network"])
        start, seen = start - saved["seconds"], saved["seen"]

    def save() -> None:
        torch.save({"network": network.state_dict(), "seconds": time.time() - start, "seen": seen}, options.checkpoint)

    recent = torch.zeros(4, device=device)
    while (left := 1 - (time.time() - start) / options.seconds) > 0:
        batch = next(batches)
        with quick_precision():
            fine, coarse = network(recoloured(batch["pixels"]))
        parts = losses(fine, coarse, batch)
        network.zero_grad()
        parts.sum().backward()
        optimiser.step(left)
        heads.param_groups[0]["lr"] = HEAD_RATE * left * min(1, optimiser.steps / 100)
        heads.step()
        seen += len(fine)
        recent.lerp_(parts.detach(), max(0.005, 1 / optimiser.steps))
        if optimiser.steps % 250 == 0:
            print(f"{seen} charts: marks, styles, areas and roles {recent.cpu().numpy().round(3)}", flush=True)
            save()
    save()


if __name__ == "__main__":
    main()
