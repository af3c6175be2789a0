"""Finds the messages that a process posted and was killed before it could record."""

import asyncio
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import discord

from .bundle import Bundle
from .failures import FAILURES, classify
from .pacer import Pacer

Found = Callable[[Bundle, list[int]], None]
_AGAIN = 15  # seconds after a failure that may pass


class Strays:
    """It looks among a channel's last hundred messages from before this process started."""

    def __init__(self, client: discord.Client, pacer: Pacer, found: Found) -> None:
        self._client, self._pacer, self._found = client, pacer, found
        self._begun: set[Bundle] = set()

    def search(self, bundle: Bundle, again: bool = False) -> None:
        """Queue a table's search, or move it up the queue."""
        if again or bundle not in self._begun:
            work = partial(self._search, bundle)
            self._pacer.submit(bundle, bundle.channel, bundle.patience(None), work)

    async def _search(self, bundle: Bundle) -> None:
        self._begun.add(bundle)
        channel, strays = self._client.get_partial_messageable(bundle.channel), []
        try:
            async for message in channel.history(before=discord.Object(bundle.strays_before or 0)):
                tables = (id.partition(":")[2] for id in custom_ids(message.components))
                own = message.author == self._client.user and not message.flags.ephemeral
                if own and str(bundle.id) in tables:
                    strays.append(message.id)
        except FAILURES as error:
            if classify(error).may_pass:
                asyncio.get_running_loop().call_later(_AGAIN, self.search, bundle, True)
                return
        self._begun.remove(bundle)
        self._found(bundle, strays)


def custom_ids(components: list[Any]) -> Iterator[str]:
    for part in components:
        if custom_id := getattr(part, "custom_id", None):
            yield custom_id
        yield from custom_ids(getattr(part, "children", []))
