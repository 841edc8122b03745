"""Trains the chart network on charts drawn as it goes. Run it again to go on from its checkpoint."""

import argparse
import random
import time
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor

from training.charts.drawing.chance import pick
from training.charts.drawing.scene import draw_scene
from training.charts.loss import losses
from training.charts.network import ChartNetwork
from training.precision import quick_precision
from training.text.muon import Muon

# Scenes to a batch, width and height. Small scenes teach more for each pixel; large ones are as the app's.
BATCHES = {(4, 320, 256): 4, (4, 384, 224): 2, (4, 288, 288): 1.5, (2, 512, 384): 2, (2, 640, 320): 0.5}
PACE = 1.5
HEAD_RATE = 0.01
"""The last layers get this much more, since they have to grow to give sharp peaks."""


def draw_batch() -> dict[str, Tensor]:
    count, width, height = pick(BATCHES)
    scenes = [draw_scene(width, height) for _ in range(count)]
    return {name: torch.from_numpy(np.stack([scene[name] for scene in scenes])) for name in scenes[0]}


def recoloured(pixels: Tensor) -> Tensor:
    """Swaps the colour channels about, and dims the ink and the paper."""
    floor, loss = torch.rand(2, len(pixels), 1, 1, 1)
    picture = pixels[..., random.sample(range(3), 3)] * ((1 - 0.2 * floor**4 - 0.1 * loss**6) / 255) + 0.2 * floor**4
    return picture.contiguous().permute(0, 3, 1, 2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("--steps", type=int, default=6000, help="in all")
    parser.add_argument("--seconds", type=float, default=float("inf"), help="of processor time, for this run")
    options = parser.parse_args()
    cv2.setNumThreads(0)
    network = ChartNetwork().to(memory_format=torch.channels_last)
    optimiser = Muon(network, PACE)
    heads = torch.optim.Adam([*network.fine.parameters(), *network.coarse.parameters()], betas=(0.9, 0.98))
    if options.checkpoint.exists():
        saved = torch.load(options.checkpoint)
        network.load_state_dict(saved["network"])
        optimiser.adam.load_state_dict(saved["adam"])
        optimiser.steps = saved["steps"]

    recent = torch.zeros(4)
    while optimiser.steps < options.steps and time.process_time() < options.seconds:
        batch = draw_batch()
        with quick_precision():
            fine, coarse = network(recoloured(batch["pixels"]))
        parts = losses(fine, coarse, batch)
        network.zero_grad()
        parts.sum().backward()
        left = 1 - optimiser.steps / options.steps
        optimiser.step(left)
        heads.param_groups[0]["lr"] = HEAD_RATE * left**2
        heads.step()
        recent.lerp_(parts.detach(), 0.02)
        if optimiser.steps % 200 == 0:
            print(f"step {optimiser.steps}: marks, styles, areas and roles {recent.numpy().round(3)}", flush=True)
    if optimiser.steps == options.steps:
        # Small batches leave noisy statistics behind, so they are taken afresh over many.
        torch.optim.swa_utils.update_bn((recoloured(draw_batch()["pixels"]) for _ in range(100)), network)
    saved = {"network": network.state_dict(), "adam": optimiser.adam.state_dict(), "steps": optimiser.steps}
    torch.save(saved, options.checkpoint)


if __name__ == "__main__":
    main()
