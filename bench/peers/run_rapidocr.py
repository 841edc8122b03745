"""Reads pictures with RapidOCR's defaults, and writes as much of a Figlens record as scoring needs."""

import json
import sys
from importlib.metadata import version
from pathlib import Path

from rapidocr import RapidOCR


def main(out: Path, pictures: list[Path]) -> None:
    print(f"RapidOCR {version('rapidocr')}")
    reader = RapidOCR(params={"Global.log_level": "error"})
    for picture in pictures:
        result = reader(picture)
        found = zip(result.txts, result.boxes.tolist(), result.scores, strict=True) if result.txts else ()
        lines = [{"text": text, "quad": quad, "confidence": score, "words": []} for text, quad, score in found]
        (out / f"{picture.name}.json").write_text(json.dumps({"figures": [{"text": lines}]}))


if __name__ == "__main__":
    main(Path(sys.argv[1]), [Path(argument) for argument in sys.argv[2:]])
