"""Fits the projection that turns a patch into 64 bits, by discriminant analysis of patches that show the same spot."""

import numpy as np
from scipy.linalg import eigh

FREQUENCIES, BITS_PER_PARITY = 8, 16
# Of each parity's 16 directions, the steadiest give a bit each, and blends of the first `KEPT` give the rest.
PLAIN, KEPT = 4, 12
BLOT_SHARE = 0.7


def fit_projection(pairs: list[dict]) -> list[dict]:
    """The axes for one view, steadiest first."""
    a, b = (np.array([pair[side] for pair in pairs], float) for side in "ab")
    is_blot = np.array([pair["isBlot"] for pair in pairs])
    weights = np.where(is_blot, BLOT_SHARE / is_blot.sum(), (1 - BLOT_SHARE) / (~is_blot).sum())
    axes = []
    for parity in range(4):
        terms = [i for i in range(FREQUENCIES**2) if i % 2 + 2 * (i // FREQUENCIES % 2) == parity]
        # Mirroring changes the sign of every other parity, so only this one has a mean.
        mean = weights @ (a + b)[:, terms] / 2 * (parity == 0)
        signal, noise = (a + b)[:, terms] / 2 - mean, (a - b)[:, terms]
        ratios, directions = eigh((signal.T * weights) @ signal, (noise.T * weights) @ noise + np.eye(len(terms)))
        ratios, directions = ratios[::-1][:KEPT], directions[:, ::-1][:, :KEPT]
        blends = np.linalg.qr(np.random.default_rng(parity).normal(size=(KEPT, KEPT)))[0][:, : BITS_PER_PARITY - PLAIN]
        for direction in np.hstack([directions[:, :PLAIN], (directions / ratios**0.25) @ blends]).T:
            spread, error = (np.sqrt(weights @ (part @ direction) ** 2) for part in (signal, noise))
            scaled = np.round(1000 * direction / error)
            axis = {"parity": parity, "weights": scaled.astype(int).tolist(), "mean": round(mean @ scaled)}
            axes.append((spread / error, axis))
    return [axis for _, axis in sorted(axes, key=lambda rated: -rated[0])]
