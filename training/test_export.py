"""An exported network must give in Figlens what it gives in PyTorch. Run with `python -m unittest`."""

import json
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from training.export import export_model
from training.graph import channels_last


class Sampler(nn.Module):
    """Has the kinds of layer that the shipped networks have, and two outputs."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(nn.Conv2d(3, 8, 3, stride=2, padding=1, bias=False), nn.BatchNorm2d(8), nn.ReLU6())
        self.block = nn.Sequential(nn.Conv2d(8, 8, 3, padding=1, groups=8), nn.ReLU(), nn.Conv2d(8, 8, 1))
        self.head = nn.Linear(8, 5)

    def forward(self, picture: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        x = self.stem(picture * 0.5)
        x = x + self.block(x)
        return functional.interpolate(x, scale_factor=2, mode="bilinear"), self.head(x.mean((2, 3))).softmax(1)


class Export(unittest.TestCase):
    def test_gives_the_same_outputs_for_another_size_and_batch(self) -> None:
        torch.manual_seed(0)
        network = Sampler()
        # Batch norm must have something to fold.
        network(4 * torch.rand(4, 3, 16, 16))
        picture = 4 * torch.rand(2, 3, 24, 40)
        given = channels_last(picture)
        with tempfile.TemporaryDirectory() as folder:
            export_model(network, torch.rand(1, 3, 16, 16), Path(folder))
            tensor = json.dumps({"shape": given.shape, "data": given.flatten().tolist()})
            printed = subprocess.check_output(["node", "training/run-model.ts", folder], input=tensor, text=True)
        with torch.no_grad():
            expected = network.eval()(picture)
        for output, wanted in zip(json.loads(printed), expected, strict=True):
            np.testing.assert_allclose(np.reshape(output["data"], output["shape"]), channels_last(wanted), atol=0.01)

    def test_names_an_operator_that_it_lacks(self) -> None:
        with tempfile.TemporaryDirectory() as folder, self.assertRaisesRegex(Exception, "softplus"):
            export_model(nn.Softplus(), torch.rand(1, 3, 4, 4), Path(folder))
