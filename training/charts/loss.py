"""How far the network's cells are from the labels."""

from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from training.charts.labels import FINE, STYLE_SIZE, Area, Ridge, Spot

REACH = 6
"""Cells that a spot may spread each way."""
SAME_STYLE = 4.0
"""The logit that two marks belong to one series is this, less the squared distance between their styles."""


class HeatLoss(torch.autograd.Function):
    """Cross entropy, weighted by the size of the miss. Only its gradient is worked out, which is much quicker."""

    @staticmethod
    def forward(context: Any, logits: Tensor, wanted: Tensor, weights: Tensor) -> Tensor:
        miss = logits.float().sigmoid().sub_(wanted)
        context.gradient = miss.abs().add_(0.05).mul_(miss).mul_(weights / len(logits))
        return torch.dot(context.gradient.flatten(), miss.flatten())

    @staticmethod
    def backward(context: Any, scale: Tensor) -> tuple[Tensor, None, None]:
        return context.gradient.mul_(scale), None, None


def losses(fine: Tensor, coarse: Tensor, labels: dict[str, Tensor]) -> Tensor:
    height, width = fine.shape[2:]
    cells = fine.permute(0, 2, 3, 1)
    wanted = heat_maps(labels["spots"], height, width)
    wanted[..., len(Spot) :] = labels["ridges"].permute(0, 2, 3, 1) / 255
    # Cells that are nearly right count for little, and a crowded chart for little more than a sparse one.
    marks = HeatLoss.apply(cells[..., :-STYLE_SIZE], wanted, (wanted.sum((1, 2), keepdim=True) + 60).rsqrt() / 4)
    coarse = coarse.float().contiguous()
    areas = functional.cross_entropy(coarse[:, : len(Area)], labels["areas"].long())
    roles = functional.cross_entropy(coarse[:, len(Area) :], labels["roles"].long())
    return torch.stack([marks, 2 * style_loss(fine, labels["samples"]), 3 * areas, 4 * roles])


def heat_maps(spots: Tensor, height: int, width: int) -> Tensor:
    spots = spots[:, : int((spots[..., 0] >= 0).sum(1).max()) + 1] if spots.is_cpu else spots
    kind, x, y, wide, tall = (column[..., None, None] for column in spots.unbind(-1))
    steps = torch.arange(-REACH, REACH + 1, device=spots.device)
    column, row = (x / FINE).floor() + steps, (y / FINE).floor() + steps[:, None]
    heat = torch.exp(-((((column + 0.5) * FINE - x) / wide) ** 2 + (((row + 0.5) * FINE - y) / tall) ** 2) / 2)
    inside = (kind >= 0) & (column >= 0) & (column < width) & (row >= 0) & (row < height)
    channels = len(Spot) + len(Ridge)
    size = height * width * channels
    # What is left out is spread over the map as zeros, since writes to one cell would queue on a GPU.
    index = ((row * width + column) * channels + kind).long().flatten(1)
    index = torch.where(inside.flatten(1), index, torch.arange(index.shape[1], device=spots.device) % size)
    maps = torch.zeros(len(spots), size, device=spots.device)
    return maps.scatter_reduce_(1, index, (heat * inside).flatten(1), "amax").view(-1, height, width, channels)


def style_loss(fine: Tensor, samples: Tensor) -> Tensor:
    height, width = fine.shape[2:]
    x, y, chart, series = samples.unbind(-1)
    cell = (y / FINE).long().clamp(0, height - 1) * width + (x / FINE).long().clamp(0, width - 1)
    cells = fine.permute(0, 2, 3, 1).flatten(1, 2)
    styles = cells.gather(1, cell[..., None].expand(-1, -1, cells.shape[2]))[..., -STYLE_SIZE:].float()
    distances = (styles[:, :, None] - styles[:, None]).square().sum(-1)
    same = series[:, :, None] == series[:, None]
    paired = (chart[:, :, None] == chart[:, None]) & (chart[:, None] >= 0)
    errors = functional.binary_cross_entropy_with_logits(SAME_STYLE - distances, same.float(), reduction="none")
    sides = [(errors * pairs).sum((1, 2)) / (pairs.sum((1, 2)) + 20) for pairs in (paired & same, paired & ~same)]
    return (sides[0] + sides[1]).mean()
