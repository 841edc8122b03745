"""The two networks. Both are plain dense convolutions, which WASM runs fastest."""

import torch
from torch import Tensor, nn

from training.text.alphabet import ALPHABET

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
    """Turns a strip of lines, 24 pixels high, into CTC logits for every fourth column. Class 0 is the blank."""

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
        self.classes = nn.Conv2d(width, 1 + len(ALPHABET), 1)

    def forward(self, strip: Tensor) -> Tensor:
        logits: Tensor = self.classes(self.context(self.shapes(strip)))
        return logits
