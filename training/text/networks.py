"""The networks. All are plain dense convolutions, which WASM runs fastest."""

from itertools import pairwise

import torch
from torch import Tensor, nn

from training.text.alphabet import CLASS_COUNT

Pair = tuple[int, int]


def convolution(
    inputs: int, outputs: int, kernel: Pair = (3, 3), stride: Pair = (1, 1), dilation: int = 1
) -> nn.Sequential:
    padding = (dilation * (kernel[0] - 1) // 2, dilation * (kernel[1] - 1) // 2)
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, padding, dilation, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


class Residual(nn.Module):
    def __init__(self, *layers: nn.Module) -> None:
        super().__init__()
        self.branch = nn.Sequential(*layers)

    def forward(self, x: Tensor) -> Tensor:
        return torch.add(x, self.branch(x))


class Localiser(nn.Module):
    """Redraws RGB (0 to 1) as one cell for every 4 x 4 pixels. `targets.py` says what a cell's channels mean."""

    def __init__(self) -> None:
        super().__init__()
        self.down4 = nn.Sequential(
            convolution(3, 16, (4, 4), (2, 2)), convolution(16, 24, stride=(2, 2)), Residual(convolution(24, 24))
        )
        self.down8 = nn.Sequential(convolution(24, 40, stride=(2, 2)), Residual(convolution(40, 40)))
        self.down16 = nn.Sequential(
            convolution(40, 56, stride=(2, 2)),
            Residual(convolution(56, 56)),
            Residual(convolution(56, 56, dilation=2)),
            convolution(56, 40, (1, 1)),
        )
        self.up8 = nn.Sequential(Residual(convolution(40, 40)), convolution(40, 24, (1, 1)))
        self.up4 = nn.Sequential(convolution(24, 24), nn.Conv2d(24, 9, 1))
        self.enlarge = nn.Upsample(scale_factor=2, mode="bilinear")

    def forward(self, picture: Tensor) -> Tensor:
        at4 = self.down4(picture)
        at8 = self.down8(at4)
        at8 = self.up8(at8 + self.enlarge(self.down16(at8)))
        cells: Tensor = self.up4(at4 + self.enlarge(at8))
        return cells


class Recogniser(nn.Module):
    """Turns a strip of lines, 24 pixels high, into CTC logits. Class 0 is the blank.

    Each output column stands for four of the strip's and holds two frames, since `ll` or `ii` needs three.
    """

    def __init__(self) -> None:
        super().__init__()
        width = 144
        self.shapes = nn.Sequential(
            convolution(1, 24, (4, 4), (2, 2)),
            convolution(24, 48, stride=(2, 2)),
            Residual(convolution(48, 48)),
            convolution(48, 80, stride=(2, 1)),
            nn.Conv2d(80, width, (3, 1), bias=False),
            nn.BatchNorm2d(width),
        )
        self.context = nn.Sequential(
            *(
                Residual(
                    convolution(width, width, (1, 3), dilation=dilation),
                    nn.Conv2d(width, width, 1, bias=False),
                    nn.BatchNorm2d(width),
                )
                for dilation in (1, 2, 4, 1)
            )
        )
        self.classes = nn.Conv2d(width, 2 * CLASS_COUNT, 1)

    def forward(self, strip: Tensor) -> Tensor:
        logits: Tensor = self.classes(self.context(self.shapes(strip)))
        return logits


class NormAfterRelu(nn.BatchNorm2d):
    """No convolution can absorb it, so it is exported as a product and a sum."""

    def forward(self, x: Tensor) -> Tensor:
        if self.training:
            return super().forward(x)
        assert self.running_mean is not None and self.running_var is not None
        scale = self.weight / torch.sqrt(self.running_var + self.eps)
        return x * scale[:, None, None] + (self.bias - self.running_mean * scale)[:, None, None]


class FullResolutionLocaliser(nn.Sequential):
    """Almakky's eight convolutions (2020): RGB (0 to 1) to each pixel's logit of lying in text."""

    def __init__(self) -> None:
        widths, kernels = (3, 8, 8, 16, 16, 16, 16, 16, 1), (11, 11, 7, 7, 5, 5, 3, 3)
        layers: list[nn.Module] = []
        for (inputs, outputs), kernel in zip(pairwise(widths), kernels, strict=True):
            layers += [nn.Conv2d(inputs, outputs, kernel, padding=kernel // 2), nn.ReLU(), NormAfterRelu(outputs)]
        super().__init__(*layers[:-2])
