"""Exports a checkpoint of the chart network: python -m training.charts.ship CHECKPOINT [FOLDER]"""

import argparse
import random
from pathlib import Path

import numpy as np
import torch

from training.charts.drawing.scene import draw_scene
from training.charts.network import ChartNetwork
from training.export import export_model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("folder", type=Path, nargs="?", default=Path("public/models/charts"))
    options = parser.parse_args()
    network = ChartNetwork()
    network.load_state_dict(torch.load(options.checkpoint, "cpu")["network"])
    random.seed(1)
    np.random.seed(1)
    corner = draw_scene(320, 256)["pixels"][160:224, 32:96]
    export_model(network, torch.from_numpy(corner).permute(2, 0, 1)[None] / 255, options.folder)


if __name__ == "__main__":
    main()
