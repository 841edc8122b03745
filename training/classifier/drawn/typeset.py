"""Panels that are mostly type: tables, formulas, listings, sequences and flowcharts."""

import io
import random

from matplotlib import mathtext
from matplotlib.font_manager import FontProperties
from PIL import Image

from training.classifier.drawn.sheet import FIXED_FONTS, PROSE_FONTS, Sheet, pale_colour, phrase, strong_colour, word

STATEMENTS = [
    "for # in #:",
    "if (# > #) {",
    "# = #(#, #);",
    "return #",
    "}",
    "end",
    "# <- #$#",
    "// # # # #",
    "<#>#</#>",
]
TERMS = [r"\frac{#}{#+#}", r"\sum_{i=1}^{n} #_i", r"\sqrt{#}", "#^{2}", r"\int #\,d#", r"\log(#)", "#_{#}", "e^{-#}"]
SYMBOLS = [*"xyknptRN", r"{\alpha}", r"{\beta}", r"{\sigma}", r"{\lambda}"]


def table() -> Image.Image:
    rows, columns, row, column = (
        random.randint(3, 16),
        random.randint(2, 6),
        random.randint(20, 32),
        random.randint(90, 140),
    )
    sheet = Sheet(columns * column, rows * row + 2)
    ruled, striped, shade = random.random() < 0.4, random.random() < 0.3, pale_colour()
    for y in range(rows):
        if striped and y % 2 == 0:
            sheet.pen.rectangle([0, y * row, sheet.width, (y + 1) * row], shade)
        for x in range(columns):
            cell = f"{random.expovariate(0.05):.{x % 3}f}" + ["", f" ({random.randint(1, 99)})"][x % 2]
            sheet.write(x * column + 6, (y + 0.5) * row, cell if x and y else phrase(2)[:11])
            if ruled:
                sheet.pen.rectangle([x * column, y * row, (x + 1) * column - 1, (y + 1) * row], outline="black")
    for y in (0, 1, rows):
        sheet.pen.line([0, y * row, sheet.width, y * row], "black", 2)
    return sheet.picture


def formula() -> Image.Image:
    terms = "#=" + random.choice(["+", "-", r"\times "]).join(random.choices(TERMS, k=random.randint(1, 4)))
    source = "".join(random.choice(SYMBOLS) if mark == "#" else mark for mark in terms)
    face = FontProperties(size=16, math_fontfamily=random.choice(["cm", "stix", "dejavusans"]))
    file = io.BytesIO()
    mathtext.math_to_image(f"${source}$", file, face, format="png")
    return Image.open(file).convert("RGB")


def listing() -> Image.Image:
    lines = random.randint(7, 28)
    sheet = Sheet(random.randint(340, 520), lines * 18 + 8, FIXED_FONTS * 2 + PROSE_FONTS)
    if random.random() < 0.4:
        sheet.pen.rectangle([0, 0, sheet.width - 1, sheet.height - 1], pale_colour(), "black")
    inks = [(0, 0, 0)] + [strong_colour() for _ in range(random.choice([0, 3]))]
    numbered, depth = random.random() < 0.4, 0
    for line in range(lines):
        depth = min(4, max(0, depth + random.randint(-1, 1)))
        statement = "".join(word() if mark == "#" else mark for mark in random.choice(STATEMENTS))
        sheet.write(4, 13 + line * 18, f"{line + 1}" if numbered else "")
        sheet.write(8 + 24 * (depth + numbered), 13 + line * 18, statement, colour=random.choice(inks))
    return sheet.picture


def sequence() -> Image.Image:
    alphabet = random.choice(["ACGT", "ACDEFGHIKLMNPQRSTVWY"])
    length, species, blocks = random.randint(20, 70), random.randint(2, 9), random.randint(1, 4)
    sheet = Sheet(90 + 9 * length, blocks * (species + 1) * 16, FIXED_FONTS)
    shades = {letter: random.choice([pale_colour(), strong_colour()]) for letter in alphabet}
    if random.random() < 0.5:
        shades = dict.fromkeys(alphabet, random.choice([(0, 0, 0), pale_colour(), strong_colour()]))
    shaded_share = random.choice([0, 0.15, 0.5, 1])
    for block in range(blocks):
        consensus = [(random.choice(alphabet), random.random() < shaded_share) for _ in range(length)]
        for row in range(species):
            y = 14 + (block * (species + 1) + row) * 16
            sheet.write(2, y, phrase(1))
            for column, (common, shaded) in enumerate(consensus):
                letter, x = common if random.random() < 0.8 else random.choice(alphabet + "--"), 84 + 9 * column
                shade = shades[common] if shaded and letter == common else (255, 255, 255)
                sheet.pen.rectangle([x, y - 8, x + 9, y + 8], shade)
                sheet.write(x, y, letter, colour=(0, 0, 0) if sum(shade) > 300 else (255, 255, 255))
    return sheet.picture


def flowchart() -> Image.Image:
    levels, step = random.randint(3, 7), random.randint(75, 110)
    sheet = Sheet(640, levels * step - 20, size=12)
    fill, radius = random.choice([(255, 255, 255), pale_colour()]), random.choice([0, 0, 10])
    above: list[float] = []
    for level in range(levels):
        count, top = random.randint(1, 3) if level else 1, level * step + 2
        middles = [640 * (i + 0.5) / count for i in range(count)]
        for x in middles:
            if above:
                parent = min(above, key=lambda other: abs(other - x))
                sheet.pen.line([parent, top - step + 50, parent, top - 14, x, top - 14, x, top], "black", 2)
                sheet.pen.polygon([x - 5, top - 8, x + 5, top - 8, x, top], "black")
            half = random.randint(75, 100)
            sheet.pen.rounded_rectangle([x - half, top, x + half, top + 50], radius, fill, "black", 2)
            sheet.write(x, top + 16, phrase(4)[:20], "mm")
            sheet.write(x, top + 34, f"{word()} (n = {random.randint(2, 900)})", "mm")
        above = middles
    return sheet.picture
