"""Loads an exported network back, to train it further."""

import json
import math
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn


def layers_of(folder: Path) -> list[tuple[Tensor, Tensor]]:
    """Each convolution's kernel and bias, in the order that they run."""
    floats = []
    with (folder / "weights.bin").open("rb") as file:
        for entry in json.loads((folder / "model.json").read_text())["weightsManifest"][0]["weights"]:
            is_float = entry["dtype"] == "float32"
            values = np.fromfile(file, "<f2" if is_float else "<i4", math.prod(entry["shape"]))
            if is_float:
                floats.append(torch.from_numpy(values).float().reshape(entry["shape"]))
    return [(kernel.permute(3, 2, 0, 1), bias) for kernel, bias in zip(floats[::2], floats[1::2], strict=True)]


def _unfold(gain: Tensor, bias: Tensor, norm: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
    """Sets `norm` so that, with the statistics of `inputs`, it multiplies by `gain` and adds `bias`."""
    variance, mean = torch.var_mean(inputs[0], (0, 2, 3))
    weight = gain * (variance + norm.eps).sqrt()
    state = {"running_mean": mean, "running_var": variance, "weight": weight, "bias": bias + gain * mean}
    norm.load_state_dict(state, strict=False)


@torch.no_grad()
def load_shipped(network: nn.Module, folder: Path, batch: Tensor) -> None:
    """The export folded each batch norm into its convolution, so their statistics are taken anew from `batch`."""
    *inner, last = (module for module in network.modules() if isinstance(module, nn.Conv2d))
    norms = [module for module in network.modules() if isinstance(module, nn.BatchNorm2d)]
    *layers, (kernel, bias) = layers_of(folder)
    last.load_state_dict({"weight": kernel, "bias": bias})
    hooks = []
    for convolution, norm, (kernel, bias) in zip(inner, norms, layers, strict=True):
        gain = kernel.flatten(1).norm(dim=1) + 1e-8
        convolution.weight.copy_(kernel / gain[:, None, None, None])
        hooks.append(norm.register_forward_pre_hook(partial(_unfold, gain, bias)))
    network.eval()(batch)
    for hook in hooks:
        hook.remove()
