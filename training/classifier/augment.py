"""Varies a training panel in the ways that papers and the panel splitter do."""

import random
from collections.abc import Callable

from PIL import Image, ImageEnhance, ImageOps

from training.classifier.drawn.sheet import Sheet, phrase

# Smaller than at run time: crops enlarge what they show, and a step costs a quarter less.
TRAINING_SIDE = 192
PICTURES = ("DM", "DR", "DV", "D3DR", "GNCP")


def augment(picture: Image.Image, code: str, sibling: Callable[[], Image.Image]) -> Image.Image:
    """`sibling` gives another panel of the same class and article, for tile grids."""
    is_picture = code.startswith(PICTURES)
    if code.startswith("DM"):
        picture = picture.rotate(90 * random.randrange(4), expand=True)
    if random.random() < (0.5 if is_picture or code in ("GGEL", "GHDR") else 0.1):
        picture = ImageOps.mirror(picture)
    if random.random() < 0.12 and (is_picture or code in ("GFIG", "GGEL")):
        picture = _tile(picture, sibling, labelled=is_picture)
    else:
        picture = _crop(picture, 0.65 if is_picture else 0.75)
        if random.random() < 0.25:
            picture = _letter(picture)
    resampling = random.choice([Image.Resampling.BILINEAR, Image.Resampling.BICUBIC, Image.Resampling.LANCZOS])
    picture = picture.resize((TRAINING_SIDE, TRAINING_SIDE), resampling)
    if random.random() < 0.08 and code not in ("DRCO", "DMFL"):
        picture = picture.convert("L").convert("RGB")
    if is_picture:
        enhancer = random.choice([ImageEnhance.Brightness, ImageEnhance.Contrast, ImageEnhance.Color])
        picture = enhancer(picture).enhance(random.uniform(0.7, 1.3))
    if code in ("DMFL", "D3DR", "GFIG", "GSYS", "GFLO", "GGEN", "GCHE") and random.random() < 0.5:
        picture = Image.merge("RGB", random.sample(picture.split(), 3))
    return picture


def _crop(picture: Image.Image, least: float) -> Image.Image:
    width, height = (max(1, round(side * min(1, random.uniform(least, 1.1)))) for side in picture.size)
    left, top = random.randint(0, picture.width - width), random.randint(0, picture.height - height)
    return picture.crop((left, top, left + width, top + height))


def _letter(picture: Image.Image) -> Image.Image:
    left, top, bottom = (random.choice([0, random.randint(4, 34)]) for _ in range(3))
    sheet = Sheet(picture.width + left, picture.height + top + bottom, size=random.randint(11, 24))
    sheet.picture.paste(picture, (left, top))
    label = random.choice(["{}", "{}", "({})", "{})"]).format(random.choice("ABCDEFabcdef"))
    x, y = (sheet.width / 2, sheet.height - 12) if bottom > 16 else (2, 12)
    sheet.write(x, y, label, colour=(0, 0, 0) if left or top or bottom > 16 else (255, 255, 255))
    return sheet.picture


def _tile(picture: Image.Image, sibling: Callable[[], Image.Image], labelled: bool) -> Image.Image:
    columns, rows = random.choice(
        [(2, 1), (1, 2), (2, 2), (3, 1), (3, 2), (4, 2), (3, 3), (4, 4)][: 8 if labelled else 4]
    )
    width, height, gutter = 300 // columns, 300 // rows, random.randint(1, 8)
    margin = random.choice([0, 24, 36]) if labelled else 0
    sheet = Sheet(300 + margin, 300 + margin, size=12)
    choices = [picture, sibling()]
    for column in range(columns):
        sheet.write(margin + (column + 0.5) * width, margin - 10, phrase(1), "mm")
        for row in range(rows):
            tile = _crop(random.choice(choices), 0.6 if labelled else 1).resize((width - gutter, height - gutter))
            sheet.picture.paste(tile, (margin + column * width, margin + row * height))
    return sheet.picture
