"""Finds tables with PyMuPDF Layout, and writes as much of a Figlens record as scoring needs.

The peer gives no numbers and joins no pages, so that is done here, in its favour.
"""

import json
import re
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pymupdf4llm

LABEL = re.compile(r"\s*(?:table|tabela|tabla|quadro)[\s.-]*(S?\d+)", re.IGNORECASE)

type Box = dict[str, Any]


def text_of(box: Box) -> str:
    return " ".join(span["text"] for line in box.get("textlines") or [] for span in line["spans"])


def gap(a: Box, b: Box) -> float:
    return max(a["x0"] - b["x1"], b["x0"] - a["x1"], a["y0"] - b["y1"], b["y0"] - a["y1"])


def tables_of(path: Path) -> list[dict[str, Any]]:
    tables: dict[str, list[list[str]]] = {}
    number = None
    for page in json.loads(pymupdf4llm.to_json(str(path), use_ocr=False))["pages"]:
        labels = [(box, match[1]) for box in page["boxes"] if (match := LABEL.match(text_of(box)))]
        for box in page["boxes"]:
            if not box.get("table"):
                continue
            if labels:
                nearest = min(labels, key=lambda label: gap(label[0], box))
                labels.remove(nearest)
                number = nearest[1]
            if number:
                rows = tables.setdefault(number, [])
                head = rows[:3]
                rows += [row for row in box["table"]["extract"] or [] if row not in head]
    return [{"number": number, "rows": rows} for number, rows in tables.items()]


def main(out: Path, papers: list[Path]) -> None:
    print(f"PyMuPDF Layout {version('pymupdf-layout')}")
    for paper in papers:
        (out / f"{paper.name}.json").write_text(json.dumps({"tables": tables_of(paper)}))


if __name__ == "__main__":
    main(Path(sys.argv[1]), [Path(argument) for argument in sys.argv[2:]])
