"""ECG, EEG and EMG traces as clinical papers print them."""

import random

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from training.classifier.drawn.sheet import Sheet, phrase

Signal = NDArray[np.float64]

ECG_LEADS = ["I", "II", "III", "aVR", "aVL", "aVF", "V1", "V2", "V3", "V4", "V5", "V6"]
ELECTRODES = ["Fp1", "Fp2", "F3", "F4", "F7", "F8", "C3", "C4", "Cz", "P3", "P4", "T3", "T4", "T5", "O1", "O2"]
MUSCLES = ["TA", "SOL", "VL", "RF", "BF", "FDI", "Biceps", "Triceps", "EMG"]
TIME = np.linspace(0, 1, 900)


def ecg() -> Image.Image:
    sheet = Sheet(700, random.randint(220, 560))
    if random.random() < 0.8:
        tint = random.choice([(245, 170, 170), (250, 200, 190), (190, 190, 190), (240, 180, 130)])
        step = random.randint(3, 6)
        for at in range(0, 700, step):
            for line in ([at, 0, at, 700], [0, at, 700, at]):
                sheet.pen.line(line, tint, 1 if at % (5 * step) else 2)
    beats = np.arange(random.random() / 10, 1, 1 / random.uniform(6, 18))

    def lead() -> Signal:
        r, s, t = random.uniform(0.1, 0.6), random.uniform(0, 0.5), random.uniform(-0.1, 0.2)
        waves = [(-0.018, 0.004, 0.05), (0, 0.0015, r), (0.004, 0.0015, -s), (0.028, 0.007, t)]
        return _noise(60) / 80 + sum(size * _bump(beat + lag, span) for beat in beats for lag, span, size in waves)

    return _stack(sheet, [(name, lead()) for name in ECG_LEADS[: random.choice([1, 2, 3, 4, 6, 12])]])


def eeg() -> Image.Image:
    seizure = _bump(random.random(), random.uniform(0.02, 0.3)) * np.sin(TIME * random.uniform(120, 400)) ** 3
    smoothness, size = random.randint(4, 16), random.uniform(0.08, 0.25)
    channels = [
        (
            "-".join(random.sample(ELECTRODES, 2)),
            size * (_noise(smoothness) + _noise(70) + seizure * random.gauss(0, 3)),
        )
        for _ in range(random.randint(5, 22))
    ]
    sheet = Sheet(700, random.randint(350, 650), size=11)
    if random.random() < 0.5:
        for x in range(70, 700, 63):
            sheet.pen.line([x, 0, x, sheet.height], (190, 200, 190))
    return _stack(sheet, channels)


def emg() -> Image.Image:
    def muscle() -> Signal:
        count = random.randint(1, 7)
        bursts = sum(
            _bump((i + random.uniform(0.3, 0.7)) / count, random.uniform(0.06, 0.2) / count) for i in range(count)
        )
        return _noise(3) * (0.01 + bursts * random.uniform(0.1, 0.22))

    sheet = Sheet(700, random.randint(220, 650))
    sheet.write(350, sheet.height - 10, phrase(), "mm")
    return _stack(sheet, [(name, muscle()) for name in random.sample(MUSCLES, random.randint(1, 6))])


def _bump(middle: float, span: float) -> Signal:
    return np.exp(-(((TIME - middle) / span) ** 2) / 2)


def _noise(smoothness: int) -> Signal:
    noise = np.convolve(np.random.randn(len(TIME)), np.hanning(smoothness), "same")
    return np.asarray(noise / noise.std())


def _stack(sheet: Sheet, channels: list[tuple[str, Signal]]) -> Image.Image:
    row = (sheet.height - 20) / len(channels)
    colour, thickness = random.choice(["black", "black", "navy", "darkred", "darkgreen"]), random.choice([1, 2])
    for i, (name, signal) in enumerate(channels):
        middle = 10 + (i + 0.5) * row
        sheet.write(4, middle, name)
        sheet.pen.line(np.column_stack([60 + 635 * TIME, middle - row * signal]).ravel().tolist(), colour, thickness)
    return sheet.picture
