"""Writes a PyTorch network as a TensorFlow.js graph model, with a known answer to check each backend against."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn

from training.graph import Graph, channels_last
from training.translate import Translator


def export_model(module: nn.Module, example: torch.Tensor, folder: Path) -> None:
    """`example` is NCHW and ships as the known input, so keep it small. Batch, height and width stay free."""
    module = module.eval()
    example = example.half().float()
    with torch.no_grad():
        answer = module(example)
        graph = Graph()
        outputs = Translator(torch.export.export(module, (example,)).module(), graph).run(graph.input(example))
    folder.mkdir(parents=True, exist_ok=True)
    names = [f"output_{i}" for i, _ in enumerate(as_tuple(outputs))]
    for name, output in zip(names, as_tuple(outputs), strict=True):
        graph.add("Identity", [output]).name = name
    weights = write_tensors(graph.weights(), folder / "weights.bin")
    model = {
        "format": "graph-model",
        "modelTopology": {"node": [node.to_json() for node in graph.nodes], "versions": {"producer": 1}},
        "weightsManifest": [{"paths": ["weights.bin"], "weights": weights}],
        "userDefinedMetadata": {"outputs": names},
    }
    (folder / "model.json").write_text(json.dumps(model, separators=(",", ":")))
    known = dict(zip(["input", *names], map(channels_last, [example, *as_tuple(answer)]), strict=True))
    (folder / "check.json").write_text(json.dumps(write_tensors(known, folder / "check.bin")))


def as_tuple(value: Any) -> tuple[Any, ...]:
    return tuple(value) if isinstance(value, tuple | list) else (value,)


def write_tensors(tensors: dict[str, np.ndarray], path: Path) -> list[dict[str, Any]]:
    """Stores floats as float16, and returns the manifest that TensorFlow.js reads them with."""
    manifest: list[dict[str, Any]] = []
    with path.open("wb") as file:
        for name, values in tensors.items():
            is_float = values.dtype.kind == "f"
            kind = {"dtype": "float32", "quantization": {"dtype": "float16"}} if is_float else {"dtype": "int32"}
            manifest.append({"name": name, "shape": list(values.shape), **kind})
            file.write(values.astype("<f2" if is_float else "<i4").tobytes())
    return manifest
