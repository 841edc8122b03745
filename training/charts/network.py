"""The network that finds a chart's parts: a U-Net of dense convolutions, which WASM runs fastest."""

from torch import Tensor, nn

from training.charts.labels import STYLE_SIZE, Area, Ridge, Role, Spot
from training.text.networks import Residual


def convolution(inputs: int, outputs: int, kernel: int = 3, stride: int = 1, dilation: int = 1) -> nn.Sequential:
    """With no batch norm, which in batches of a few charts takes away what tells one kind from another."""
    padding = dilation * (kernel - 1) // 2
    return nn.Sequential(nn.Conv2d(inputs, outputs, kernel, stride, padding, dilation), nn.ReLU(inplace=True))


def level(inputs: int, width: int, *dilations: int) -> nn.Sequential:
    blocks = (Residual(convolution(width, width, dilation=dilation)) for dilation in dilations)
    return nn.Sequential(convolution(inputs, width, stride=2), *blocks)


def merge(width: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(Residual(convolution(width, width)), convolution(width, outputs, 1))


class ChartNetwork(nn.Module):
    """From RGB (0 to 1), with sides that are multiples of 32, to fine and coarse cells.

    A fine cell holds logits of spots and ridges, then a style. A coarse cell holds logits of areas, then of roles.
    """

    def __init__(self) -> None:
        super().__init__()
        self.down2 = convolution(3, 16, 4, 2)
        self.down4 = level(16, 32, 1)
        self.down8 = level(32, 48, 1)
        self.down16 = level(48, 64, 1)
        self.down32 = level(64, 64, 1, 2)
        self.up16 = merge(64, 48)
        self.up8 = merge(48, 32)
        self.up4 = Residual(convolution(32, 32))
        self.narrow = convolution(32, 16, 1)
        self.up2 = convolution(16, 24)
        self.fine = nn.Conv2d(24, len(Spot) + len(Ridge) + STYLE_SIZE, 1)
        self.coarse = nn.Conv2d(32, len(Area) + len(Role), 1)
        self.enlarge = nn.Upsample(scale_factor=2, mode="bilinear")

    def forward(self, picture: Tensor) -> tuple[Tensor, Tensor]:
        at2 = self.down2(picture)
        at4 = self.down4(at2)
        at8 = self.down8(at4)
        at16 = self.down16(at8)
        at16 = self.up16(at16 + self.enlarge(self.down32(at16)))
        at8 = self.up8(at8 + self.enlarge(at16))
        at4 = self.up4(at4 + self.enlarge(at8))
        return self.fine(self.up2(at2 + self.enlarge(self.narrow(at4)))), self.coarse(at4)
