"""Refits the last layer on whole, unvaried panels, which are what the product meets."""

import torch
from torch.nn import functional

from training.classifier.fit import KIND_WEIGHTS
from training.classifier.network import SIDE, Classifier, infer, stretched
from training.classifier.samples import Sample
from training.classifier.validate import labels_of

# The price of moving from the trained weights: the best of 0.1, 0.01 and 0.001 on validation.
STIFFNESS = 1e-3
ITERATIONS = 30


def refit_head(network: Classifier, samples: list[Sample]) -> None:
    features = infer(lambda pixels: network.eval()(pixels)[1], stretched(samples, SIDE))
    labels = labels_of(samples)
    weights = torch.tensor([KIND_WEIGHTS[sample.kind] for sample in samples])
    trained = [(part, part.detach().clone()) for part in network.head.parameters()]
    optimiser = torch.optim.LBFGS(network.head.parameters(), max_iter=ITERATIONS, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        mistakes = functional.cross_entropy(network.head(features), labels, reduction="none") @ weights / weights.sum()
        total = mistakes + STIFFNESS * sum((part - start).square().sum() for part, start in trained)
        total.backward()
        return total

    optimiser.step(loss)
