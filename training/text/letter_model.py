"""Counts which character follows which in figures and papers, and writes src/stages/text/reading/letter-model.json.

The table maps each run of up to ORDER characters to the cost, in tenths of a nat, of its last character after
the others. A space starts and ends a line, and every digit counts as 0, so that no number is favoured.
"""

import argparse
import json
import math
import re
from collections import Counter
from pathlib import Path

from training.text.alphabet import plain

ORDER = 4
LEAST_COUNT = 12
FIGURE_WEIGHT = 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    words: Counter[str] = Counter()
    for path in data.glob("prose/*.txt"):
        words.update({plain(word) or "" for word in path.read_text("utf8").split()})
    for path in data.glob("real/*-fine.json"):
        labels = [line[-1] or "" for line in json.loads(path.read_text())["lines"]]
        words.update(dict.fromkeys(" ".join(labels).split(), FIGURE_WEIGHT))

    runs: Counter[str] = Counter()
    for word, count in words.items():
        padded = " " + re.sub("[0-9]", "0", word) + " "
        for end in range(2, len(padded) + 1):
            for start in range(max(0, end - ORDER), end):
                runs[padded[start:end]] += round(count**0.7)
    totals: Counter[str] = Counter()
    for run, count in runs.items():
        totals[run[:-1]] += count
    costs = {run: round(-10 * math.log(n / totals[run[:-1]])) for run, n in sorted(runs.items()) if n >= LEAST_COUNT}
    table = Path("src/stages/text/reading/letter-model.json")
    table.write_text(json.dumps(costs, ensure_ascii=False, separators=(",", ":")), "utf8")


if __name__ == "__main__":
    main()
