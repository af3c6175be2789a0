"""Retake console.png from the real game: `python -m docs.pictures.console`."""

import re
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageFont

from gofish_core import PRESETS
from gofish_core.console.drawing import Style
from gofish_core.console.setup import Setup
from gofish_core.console.sitting import Sitting
from gofish_core.text import Words

SIZE, ACROSS, DOWN, MARGIN = 20, 12, 23, 24
PAPER, INK = "#1c2128", "#d5dbe3"
CARD_INKS = {"38;5;160;48;5;231": "#d70000", "38;5;16;48;5;231": "black"}


def screen() -> list[str]:
    """The rows of a game after one ask."""
    setup = Setup(PRESETS["classic"].changed(cards=7), computers=2, level="gentle")
    sitting = Sitting(Words(), setup, Style(plain=False, colour=True), Random(2))
    typed = "Coral, do you have any 4s?"
    sitting.output()
    asked = sitting.prompt + typed
    sitting.enter(typed)
    return [asked, *(row for row in sitting.output() if isinstance(row, str)), sitting.prompt]


def main() -> None:
    rows = screen()
    picture = Image.new("RGB", (80 * ACROSS + 2 * MARGIN, len(rows) * DOWN + 2 * MARGIN), PAPER)
    draw = ImageDraw.Draw(picture)
    usual, bold = (ImageFont.truetype(f"DejaVuSansMono{w}.ttf", SIZE) for w in ("", "-Bold"))
    for number, row in enumerate(rows):
        x, y = MARGIN, MARGIN + number * DOWN
        for code, text in re.findall(r"(?:\x1b\[([\d;]+)m)?([^\x1b]*)", row):
            for letter in text:
                if code in CARD_INKS:
                    draw.rectangle((x, y, x + ACROSS - 1, y + DOWN - 1), "white")
                draw.text((x, y), letter, CARD_INKS.get(code, INK), bold if code == "1" else usual)
                x += ACROSS
    picture.save(Path(__file__).with_suffix(".png"), optimize=True)


if __name__ == "__main__":
    main()
