"""Makes examples in the background and keeps the latest, so that training never waits and may reuse them."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import cv2
import torch
from torch import Tensor
from torch.utils.data import DataLoader, IterableDataset

POOL_BYTES = 0.5e9
CHUNK = 48

# A worker that is forked after OpenCV has started its threads would wait for them for ever.
cv2.setNumThreads(1)

Examples = Callable[[], Iterator[tuple[Any, ...]]]
"""Starts an endless series of examples, each a tuple of arrays of fixed shapes."""


class _Series(IterableDataset[list[Tensor]]):
    def __init__(self, examples: Examples) -> None:
        self.examples = examples

    def __iter__(self) -> Iterator[list[Tensor]]:
        os.nice(5)
        for example in self.examples():
            yield [part.half() if part.is_floating_point() else part for part in map(torch.tensor, example)]


def batches(examples: Examples, size: int, workers: int) -> Iterator[list[Tensor]]:
    """Random batches from a pool that `workers` processes keep renewing."""
    loader = iter(DataLoader(_Series(examples), CHUNK, num_workers=workers))
    fetcher = ThreadPoolExecutor(1)
    fresh = fetcher.submit(next, loader)
    first = fresh.result()
    room = int(POOL_BYTES / sum(part.nbytes for part in first))
    pool = [part.new_empty((room * CHUNK, *part.shape[1:])) for part in first]
    taken = 0
    while True:
        if fresh.done():
            for store, part in zip(pool, fresh.result(), strict=True):
                store.narrow(0, taken % room * CHUNK, CHUNK).copy_(part)
            taken, fresh = taken + 1, fetcher.submit(next, loader)
        chosen = torch.randint(min(taken, room) * CHUNK, (size,))
        yield [store[chosen] for store in pool]
