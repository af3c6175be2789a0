"""Cards in a message: application emojis once they are uploaded, and text until then."""

import asyncio
import logging
from collections.abc import Iterable
from functools import partial
from itertools import groupby
from pathlib import Path

import discord

from gofish_core import Card
from gofish_core.cards import CARDS
from gofish_core.text import Words

from .delivery.failures import FAILURES, Failure, classify, describe
from .delivery.pacer import Pacer, Patience

log = logging.getLogger(__name__)
_RETRY = 300


def emoji_name(card: Card) -> str:
    """A screen reader says this name, so it is words."""
    return f"{card.rank.name}_of_{card.suit.name}".lower()


def picture(card: Card) -> Path:
    return Path(__file__).with_name("cards") / f"{emoji_name(card)}.png"


class CardEmojis:
    def __init__(self) -> None:
        self.ids: dict[Card, int] = {}  # empty until all 52 are there
        # In a code span, Discord does not turn a suit into a dark emoji.
        self._text = {card: f"`{card}`" for card in CARDS}

    def show(self, words: Words, cards: Iterable[Card]) -> str:
        """Cards in order, with those of one rank together."""
        if words.spelled:
            return words.series(map(words.card, cards))
        gap, ranks = "" if self.ids else " ", groupby(cards, lambda card: card.rank)
        return "\u2002 ".join(gap.join(self._text[card] for card in rank) for _, rank in ranks)

    def use(self, ids: dict[Card, int]) -> None:
        self.ids = ids
        self._text = {card: f"<:{emoji_name(card)}:{id}>" for card, id in ids.items()}

    async def load(self, client: discord.Client, pacer: Pacer, upload: bool) -> None:
        """Find the emojis. One process uploads any that are missing, and the others wait."""
        while not self.ids:
            try:
                listed = await pacer.call("emoji", Patience.SPARE, client.fetch_application_emojis)
                found = {emoji.name: emoji.id for emoji in listed}
                for card in CARDS if upload else ():
                    if (name := emoji_name(card)) not in found:
                        image = picture(card).read_bytes()
                        add = partial(client.create_application_emoji, name=name, image=image)
                        found[name] = (await pacer.call("emoji", Patience.SPARE, add)).id
            except FAILURES as error:
                log.warning("Cards show as text: the upload failed (%s).", describe(error))
                if classify(error) is Failure.OTHER:
                    return
                found = {}
            if all(emoji_name(card) in found for card in CARDS):
                self.use({card: found[emoji_name(card)] for card in CARDS})
            else:
                await asyncio.sleep(_RETRY)
