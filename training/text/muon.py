"""Muon for a network's inner convolutions and Adam for the rest. torch.optim.Muon takes only 2-D weights."""

import torch
from torch import Tensor, nn

MATRIX_RATE, OTHER_RATE, WEIGHT_DECAY, MOMENTUM = 0.008, 0.003, 0.02, 0.92
WARM_UP_STEPS = 100
ANNEALED_SHARE = 0.7
"""The rate falls to zero over this last share of the budget."""


def orthogonalised(update: Tensor) -> Tensor:
    """Newton-Schulz iterations push all singular values towards one."""
    matrix = update.flatten(1)
    tall = matrix.shape[0] > matrix.shape[1]
    x = (matrix.T if tall else matrix) / (matrix.norm() + 1e-7)
    for _ in range(4):
        gram = x @ x.T
        x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return (x.T if tall else x).reshape(update.shape)


class Muon:
    def __init__(self, network: nn.Module, pace: float = 1) -> None:
        self.pace = pace
        self.weights = list(network.parameters())
        self.matrices = [weight for weight in self.weights if weight.dim() == 4][1:-1]
        others = [weight for weight in self.weights if all(weight is not matrix for matrix in self.matrices)]
        self.adam = torch.optim.Adam(others, betas=(0.9, 0.98))
        self.velocities = [torch.zeros_like(matrix) for matrix in self.matrices]
        self.steps = 0

    @torch.no_grad()
    def step(self, budget_left: float) -> None:
        self.steps += 1
        pace = self.pace * min(1, self.steps / WARM_UP_STEPS, budget_left / ANNEALED_SHARE)
        nn.utils.clip_grad_norm_(self.weights, 2)
        self.adam.param_groups[0]["lr"] = OTHER_RATE * pace
        self.adam.step()
        for matrix, velocity in zip(self.matrices, self.velocities, strict=True):
            assert matrix.grad is not None
            velocity.lerp_(matrix.grad, 1 - MOMENTUM)
            matrix.mul_(1 - MATRIX_RATE * pace * WEIGHT_DECAY)
            matrix.sub_(orthogonalised(matrix.grad.lerp(velocity, MOMENTUM)), alpha=MATRIX_RATE * pace)
