"""Draw the 52 card faces: `python -m docs.pictures.draw_cards`.

An emoji is shown as small as 22 pixels, so a face is one large rank over one large suit. The
white card reads on the dark theme, and its grey edge on the light one.
"""

import math

from PIL import Image, ImageDraw

from bot.ui.card_emojis import picture
from gofish_core import Card, Suit
from gofish_core.cards import CARDS

SIZE, SCALE = 128, 8
Points = list[tuple[float, float]]


def arc(x: float, y: float, across: float, down: float, start: float, end: float) -> Points:
    """Part of an ellipse, in degrees clockwise from three o'clock."""
    angles = (math.radians(start + (end - start) * step / 40) for step in range(41))
    return [(x + across * math.cos(a), y + down * math.sin(a)) for a in angles]


def turned(strokes: list[Points]) -> list[Points]:
    return [[(-x, 44 - y) for x, y in stroke] for stroke in strokes]


# Each rank as pen strokes, in a box 44 high with x = 0 at its middle.
SIX = [arc(0, 30, 15, 14, 0, 360), arc(7, 29, 22, 29, 180, 280)]
STROKES: dict[str, list[Points]] = {
    "2": [[*arc(0, 13, 15, 13, 190, 395), (-15, 44), (16, 44)]],
    "3": [arc(-1, 10.5, 14, 10.5, 205, 450), arc(-1, 32.5, 16, 11.5, 270, 515)],
    "4": [[(8, 44), (8, 0), (-18, 31), (18, 31)]],
    "5": [[(13, 0), (-11, 0), (-13, 20), *arc(-1, 30, 16, 14, 235, 510)]],
    "6": SIX,
    "7": [[(-16, 0), (16, 0), (-5, 44)]],
    "8": [arc(0, 10, 13, 10, 0, 360), arc(0, 32, 15.5, 12, 0, 360)],
    "9": turned(SIX),
    "10": [[(-31, 7), (-20, 0), (-20, 44)], arc(14, 22, 15, 22, 0, 360)],
    "J": [[(-2, 0), (12, 0), *arc(-1, 31, 13, 13, 0, 165)]],
    "Q": [arc(0, 21, 19, 21, 0, 360), [(4, 29), (21, 46)]],
    "K": [[(-14, 0), (-14, 44)], [(15, 0), (-14, 27)], [(-4, 19), (17, 44)]],
    "A": [[(-19, 44), (0, 0), (19, 44)], [(-12, 31), (12, 31)]],
}

# Each suit as filled shapes, in a box 46 high centred on the origin.
HEART = [*arc(-12.5, -10, 13, 13, 140, 350), *arc(12.5, -10, 13, 13, 190, 400), (0, 23)]
STEM = [(0, 0), (3, 14), (10, 23), (-10, 23), (-3, 14)]
SHAPES: dict[Suit, list[Points]] = {
    Suit.HEARTS: [HEART],
    Suit.DIAMONDS: [[(0, -25), (21, 0), (0, 25), (-21, 0)]],
    Suit.SPADES: [[(x * 0.92, -y * 0.85 - 5) for x, y in HEART], STEM],
    Suit.CLUBS: [
        *(arc(x, y, 11, 11, 0, 360) for x, y in ((0, -13), (-14, 5), (14, 5))),
        arc(0, 0, 6, 6, 0, 360),
        STEM,
    ],
}


def draw(card: Card) -> Image.Image:
    image = Image.new("RGBA", (SIZE * SCALE, SIZE * SCALE), (138, 143, 153, 0))
    pen = ImageDraw.Draw(image)
    ink = "#d21f26" if card.suit in (Suit.HEARTS, Suit.DIAMONDS) else "#16181d"
    edge = [value * SCALE for value in (12, 0, 116, 127.9)]
    pen.rounded_rectangle(edge, 15 * SCALE, "white", "#8a8f99", 3 * SCALE)
    radius = 5.2 * SCALE
    for stroke in STROKES[str(card.rank)]:
        points = [((64 + x) * SCALE, (15 + y) * SCALE) for x, y in stroke]
        pen.line(points, ink, round(2 * radius))
        for x, y in points:
            pen.ellipse((x - radius, y - radius, x + radius, y + radius), ink)
    for shape in SHAPES[card.suit]:
        pen.polygon([((64 + x) * SCALE, (95 + y) * SCALE) for x, y in shape], ink)
    return image.resize((SIZE, SIZE), Image.Resampling.BOX).quantize(48)


if __name__ == "__main__":
    for each in CARDS:
        draw(each).save(picture(each), optimize=True)
