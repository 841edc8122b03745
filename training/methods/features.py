"""Hands a network's features to the benchmark, which fits the SVMs, runs the heads and scores them."""

import json
import time
from pathlib import Path
from typing import Any

import torch
from torch import nn

from training.export import write_tensors
from training.methods.panels import Panels

TIMED_RUNS = 5


def write_features(folder: Path, panels: Panels, tensors: dict[str, torch.Tensor], details: dict[str, Any]) -> None:
    """Features have a row for each of `panels.described`. bench/methods/features.ts reads them."""
    folder.mkdir(parents=True, exist_ok=True)
    arrays = {name: tensor.detach().numpy() for name, tensor in tensors.items()}
    description = {
        "fitted": [sample.code for sample in panels.for_svm],
        "validation": [sample.code for sample in panels.validation],
        "scored": [f"{sample.path.parent.name}/{sample.path.name}" for sample in panels.scored],
        "tensors": write_tensors(arrays, folder / "features.bin"),
    }
    (folder / "features.json").write_text(json.dumps(description | details))


@torch.no_grad()
def cost_of(network: nn.Module, picture: torch.Tensor) -> dict[str, float]:
    """Its size as float16, and its processor time for one picture on one thread."""
    network, picture = network.eval(), picture.float()
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    network(picture)
    start = time.thread_time()
    for _ in range(TIMED_RUNS):
        network(picture)
    seconds = (time.thread_time() - start) / TIMED_RUNS
    torch.set_num_threads(threads)
    return {"megabytes": 2 * sum(part.numel() for part in network.parameters()) / 1e6, "milliseconds": 1000 * seconds}
