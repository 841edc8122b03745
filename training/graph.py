"""A TensorFlow.js graph under construction."""

import base64
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import torch


@dataclass(eq=False)
class Node:
    name: str
    op: str
    inputs: list[Node]
    attributes: dict[str, Any]
    values: np.ndarray = field(default_factory=lambda: np.zeros(0))
    """Of a constant."""
    shape: tuple[int, ...] = ()
    """As PyTorch has it for the example input."""
    shared: bool = False
    """Whether several operations read it, so that none may be folded into it."""

    def to_json(self) -> dict[str, Any]:
        attributes = {key: encode(value) for key, value in self.attributes.items()}
        return {"name": self.name, "op": self.op, "input": [node.name for node in self.inputs], "attr": attributes}


class Graph:
    def __init__(self) -> None:
        self.nodes: list[Node] = []

    def add(self, op: str, inputs: list[Node], **attributes: Any) -> Node:
        self.nodes.append(Node(f"n{len(self.nodes)}", op, inputs, attributes))
        return self.nodes[-1]

    def input(self, example: torch.Tensor) -> Node:
        shape = {"dim": [{"size": size} for size in (-1, -1, -1, example.shape[1])]}
        node = self.add("Placeholder", [], dtype={"type": "DT_FLOAT"}, shape={"shape": shape})
        node.shape = tuple(example.shape)
        return node

    def constant(self, values: Any) -> Node:
        node = self.add("Const", [])
        node.values = np.asarray(values)
        return node

    def weights(self) -> dict[str, np.ndarray]:
        return {node.name: node.values for node in self.nodes if node.op == "Const"}


def channels_last(tensor: torch.Tensor) -> np.ndarray:
    return (tensor.permute(0, 2, 3, 1) if tensor.ndim == 4 else tensor).detach().numpy()


def encode(value: Any) -> dict[str, Any]:
    """An attribute as protocol-buffer JSON."""
    match value:
        case dict():
            return value
        case bool():
            return {"b": value}
        case int():
            return {"i": value}
        case str():
            return {"s": base64.b64encode(value.encode()).decode()}
        case _:
            kind = next(iter(encode(value[0])))
            return {"list": {kind: [encode(item)[kind] for item in value]}}
