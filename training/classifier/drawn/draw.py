"""Fills a folder of class folders with drawn panels."""

import random
from pathlib import Path

import numpy as np

from training.classifier.drawn import charts, traces, typeset
from training.classifier.samples import LONGEST_SIDE, Sample

DRAWERS = {
    "DSEC": (traces.ecg, 80),
    "DSEE": (traces.eeg, 100),
    "DSEM": (traces.emg, 100),
    "GFIG": (charts.chart, 240),
    "GFLO": (typeset.flowchart, 60),
    "GGEN": (typeset.sequence, 100),
    "GMAT": (typeset.formula, 30),
    "GPLI": (typeset.listing, 80),
    "GTAB": (typeset.table, 80),
}


def drawn_samples(folder: Path) -> list[Sample]:
    samples = []
    for code, (draw, count) in DRAWERS.items():
        (folder / code).mkdir(parents=True, exist_ok=True)
        for number in range(count):
            path = folder / code / f"{code}-{number}.jpg"
            if not path.exists():
                random.seed(path.stem)
                np.random.seed(random.getrandbits(32))
                picture = draw()
                picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
                picture.save(path, quality=90)
            samples.append(Sample(path, code, article=path.stem, source="drawn", kind="drawn"))
    return samples
