"""Cards in a message: application emojis once they are uploaded, and text until then."""

import asyncio
import logging
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from gofish_core import Card
from gofish_core.cards import CARDS

from .api import FAILURES, Api, Failure, classify, describe
from .pacer import SPARE, Pacer
from .wording import WORDS

log = logging.getLogger(__name__)
_RETRY = 300


def emoji_name(card: Card) -> str:
    """A screen reader says this name, so it is words."""
    return f"{card.rank.name}_of_{card.suit.name}".lower()


def picture(card: Card) -> Path:
    return Path(__file__).with_name("cards") / f"{emoji_name(card)}.png"


class Faces:
    def __init__(self) -> None:
        self.ids: dict[Card, int] = {}  # empty until all 52 are there
        # In a code span, Discord does not turn a suit into a dark emoji.
        self._text = {card: f"`{card}`" for card in CARDS}

    def show(self, cards: Iterable[Card], words: bool) -> str:
        if words:
            return ", ".join(map(WORDS.card, cards))
        return " ".join(map(self._text.__getitem__, cards))

    def use(self, ids: dict[Card, int]) -> None:
        self.ids = ids
        self._text = {card: f"<:{emoji_name(card)}:{id}>" for card, id in ids.items()}

    async def load(self, api: Api, pacer: Pacer, upload: bool) -> None:
        """Find the faces. One process uploads any that are missing, and the others wait."""
        while not self.ids:
            try:
                found = await pacer.call(SPARE, api.emojis)
                for card in CARDS if upload else ():
                    if (name := emoji_name(card)) not in found:
                        add = partial(api.add_emoji, name, picture(card).read_bytes())
                        found[name] = await pacer.call(SPARE, add)
            except FAILURES as error:
                log.warning("Cards show as text: the upload failed (%s).", describe(error))
                if classify(error) is not Failure.PASSING:
                    return
                found = {}
            if all(emoji_name(card) in found for card in CARDS):
                self.use({card: found[emoji_name(card)] for card in CARDS})
            else:
                await asyncio.sleep(_RETRY)
