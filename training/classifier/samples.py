"""Finds the panels in folders of class folders, and sets some aside for validation."""

import csv
import re
import zlib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

TAXONOMY = Path(__file__).parents[2] / "src/record/taxonomy.ts"
CODES: list[str] = re.findall(r"^  ([DG]\w{3}): '", TAXONOMY.read_text(), re.MULTILINE)
GROUPS: list[str] = re.findall(r"^  ([DG]\w?): '", TAXONOMY.read_text(), re.MULTILINE)
# Articles that one of the test sets draws on.
EXCLUDED_ARTICLES = set(Path(__file__).with_name("excluded-articles.txt").read_text().splitlines())
PICTURE_SUFFIXES = {".jpg", ".jpeg", ".png", ".webp"}
# Of the panels that are drawn or cut for training.
LONGEST_SIDE = 256
# More of one collection teaches its camera and its watermark, not its class.
MOST_FROM_ONE_COLLECTION = 90
HELD_OUT_ARTICLES = 0.1
HELD_OUT_SOURCES = 0.25
LARGEST_HELD_OUT_SOURCE = 60


@dataclass(frozen=True)
class Sample:
    path: Path
    code: str | None
    """None for a panel that only the teacher labels."""
    article: str
    source: str
    kind: str
    """`paper`, `textbook`, `domain` (a single-purpose collection) or `drawn`."""

    def open(self) -> Image.Image:
        return Image.open(self.path).convert("RGB")


def picture_paths(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix.lower() in PICTURE_SUFFIXES)


def read_folder(folder: Path) -> list[Sample]:
    """A `labels.csv` in or beside the folder may give each file's group, source_repo and kind."""
    rows: dict[str, dict[str, str]] = {}
    for table in (folder.parent / "labels.csv", folder / "labels.csv"):
        if table.exists():
            with table.open(newline="") as lines:
                rows |= {Path(row["file"]).name: row for row in csv.DictReader(lines)}
    samples = []
    for path in picture_paths(folder):
        row = rows.get(path.name, {})
        samples.append(
            Sample(
                path=path,
                code=path.parent.name if path.parent.name in CODES else None,
                article=article_key(row.get("group") or path.stem),
                source=row.get("source_repo") or folder.name,
                kind=row.get("kind") or "paper",
            )
        )
    return [sample for sample in samples if sample.article not in EXCLUDED_ARTICLES]


def article_key(group: str) -> str:
    """DOIs ignore case, and eLife gives each part of an article a DOI of its own."""
    return re.sub(r"(elife\.\d+)\.\d+$", r"\1", group.strip().lower())


def thin_collections(samples: list[Sample]) -> list[Sample]:
    seen: Counter[tuple[str, str | None]] = Counter()
    kept = []
    for sample in sorted(samples, key=lambda sample: lot(sample.path.name)):
        seen[sample.source, sample.code] += sample.kind == "domain"
        if sample.kind != "domain" or seen[sample.source, sample.code] <= MOST_FROM_ONE_COLLECTION:
            kept.append(sample)
    return kept


def split(samples: list[Sample]) -> tuple[list[Sample], dict[str, list[Sample]]]:
    """Training panels, and validation panels from unseen articles and from wholly unseen sources."""
    sizes = Counter(sample.source for sample in samples)
    train: list[Sample] = []
    held: dict[str, list[Sample]] = {"articles": [], "sources": []}
    for sample in samples:
        if sample.kind != "paper":
            train.append(sample)
        elif sizes[sample.source] <= LARGEST_HELD_OUT_SOURCE and lot(sample.source) < HELD_OUT_SOURCES:
            held["sources"].append(sample)
        elif lot(sample.article) < HELD_OUT_ARTICLES:
            held["articles"].append(sample)
        else:
            train.append(sample)
    held_articles = {sample.article for part in held.values() for sample in part}
    return (
        [sample for sample in train if sample.article not in held_articles],
        {name: [sample for sample in part if sample.code] for name, part in held.items()},
    )


def lot(name: str) -> float:
    """A fixed draw from 0 to 1, so that adding panels moves no article across the split."""
    return zlib.crc32(name.encode()) / 2**32
