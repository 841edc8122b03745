"""The characters that the recogniser knows, shared with the app."""

import json
import unicodedata
from pathlib import Path

ALPHABET: str = json.loads((Path(__file__).parents[2] / "src/stages/text/reading/alphabet.json").read_text("utf8"))
CLASS_OF = {character: 1 + index for index, character in enumerate(ALPHABET)}
CLASS_COUNT = 1 + len(ALPHABET)

# Characters that cannot be told apart by their looks share a class.
_ALIKE = str.maketrans("‐‑‒–—−‘’′`“”μ∆ϕ∗⁄∼•⋅◦˚⩽⩾", "------''''\"\"µΔφ*/~··°°≤≥")


def plain(text: str) -> str | None:
    """The text in the alphabet's characters, or None if it needs others."""
    text = unicodedata.normalize("NFKC", text.replace("º", "°").replace("˚", "°")).translate(_ALIKE)
    return text if all(character in CLASS_OF for character in text) else None
