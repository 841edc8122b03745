"""The panels that every training command works on, and the options that name them."""

import argparse
from pathlib import Path

from training.classifier.drawn.draw import drawn_samples
from training.classifier.samples import Sample, read_folder, split, thin_collections


def panel_options(description: str | None, out: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("folders", nargs="+", type=Path, help="a sub-folder not named for a class is unlabelled")
    parser.add_argument("--work", type=Path, default=Path("out/classifier"), help="for caches and the checkpoint")
    parser.add_argument("--out", type=Path, default=Path(out), help="where the result goes")
    return parser


def gather(options: argparse.Namespace) -> tuple[list[Sample], list[Sample], dict[str, list[Sample]]]:
    """Real training panels, drawn ones, and the two parts of the validation set."""
    real, held = split(thin_collections([sample for folder in options.folders for sample in read_folder(folder)]))
    return real, drawn_samples(options.work / "drawn"), held
