"""Finds the messages that a process posted and was killed before it could record."""

from collections.abc import Iterator
from typing import Any

import discord


async def find_strays(
    client: discord.Client, channel: int, table_id: int, before: int
) -> list[int]:
    """The bot's own messages for a table, among the channel's last hundred before an id."""
    history = client.get_partial_messageable(channel).history(before=discord.Object(before))
    return [
        message.id
        async for message in history
        if message.author == client.user
        and not message.flags.ephemeral
        and any(id.partition(":")[2] == str(table_id) for id in custom_ids(message.components))
    ]


def custom_ids(components: list[Any]) -> Iterator[str]:
    for part in components:
        if custom_id := getattr(part, "custom_id", None):
            yield custom_id
        yield from custom_ids(getattr(part, "children", []))
