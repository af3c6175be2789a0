"""A rating over time, as a small picture that reads on either theme."""

import io
from datetime import UTC, datetime
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

_WIDTH, _HEIGHT = 640, 280
_LEFT, _RIGHT, _TOP, _BOTTOM = 112, 620, 28, 220
_PAPER, _GRID, _INK, _LINE = range(4)
_PALETTE = bytes.fromhex("1b2838 3b4b5e dfe6ee f1b434")
_FONT = ImageFont.load_default(30)


@lru_cache(64)
def _label(text: str) -> Image.Image:
    mask = Image.new("1", (round(_FONT.getlength(text)) + 2, 36))
    ImageDraw.Draw(mask).text((0, 0), text, 1, _FONT)
    return mask


def draw_chart(ratings: list[tuple[int, int]]) -> bytes:
    """One step for each game, from two or more (time, rating) points."""
    image = Image.new("P", (_WIDTH, _HEIGHT), _PAPER)
    image.putpalette(_PALETTE)
    pen = ImageDraw.Draw(image)
    values = [rating for _, rating in ratings]
    low, high = min(values) // 20 * 20, max(values) // 20 * 20 + 20

    def height(value: float) -> int:
        return round(_BOTTOM - (value - low) / (high - low) * (_BOTTOM - _TOP))

    for value in (low, (low + high) // 2, high):
        pen.line([(_LEFT, height(value)), (_RIGHT, height(value))], _GRID)
        label = _label(str(value))
        image.paste(_INK, (_LEFT - 10 - label.width, height(value) - 18), label)
    first, last = (
        _label(f"{datetime.fromtimestamp(ratings[end][0], UTC):%Y-%m-%d}") for end in (0, -1)
    )
    image.paste(_INK, (_LEFT, _BOTTOM + 16), first)
    image.paste(_INK, (_RIGHT - last.width, _BOTTOM + 16), last)
    step = (_RIGHT - _LEFT) / (len(values) - 1)
    points = [(_LEFT + index * step, height(value)) for index, value in enumerate(values)]
    pen.line(points, _LINE, 4)
    x, y = points[-1]
    pen.ellipse((x - 6, y - 6, x + 6, y + 6), _LINE)
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=1)
    return png.getvalue()
