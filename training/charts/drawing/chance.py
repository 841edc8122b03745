"""Random choices."""

import math
import random
from collections.abc import Mapping


def chance(probability: float) -> bool:
    return random.random() < probability


def pick[T](weights: Mapping[T, float]) -> T:
    return random.choices(list(weights), list(weights.values()))[0]


def spread(low: float, high: float) -> float:
    """Uniform in the logarithm."""
    return low * math.exp(random.random() * math.log(high / low))
