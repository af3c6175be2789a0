"""The calls to Discord that change one message: through its token, if it has one."""

import hashlib

import discord

from .slots import Drawing, Kind
from .states import Message


async def send(client: discord.Client, message: Message, drawing: Drawing, key: object) -> int:
    """Return its id. If this key was sent lately, Discord gives that message, and no second one."""
    if message.token:
        private = message.slot.kind is Kind.DM_ADVICE
        webhook = message.token.webhook
        return (await webhook.send(**drawing.arguments, ephemeral=private, wait=True)).id
    nonce = hashlib.blake2s(repr(key).encode(), digest_size=12).hexdigest()
    channel = client.get_partial_messageable(message.channel or 0)
    return (await channel.send(**drawing.arguments, nonce=nonce)).id


async def edit(client: discord.Client, message: Message, drawing: Drawing) -> None:
    if message.token and message.id:
        await message.token.webhook.edit_message(message.id, **drawing.arguments)
    else:
        await _on_discord(client, message).edit(**drawing.arguments)


async def delete(client: discord.Client, message: Message) -> None:
    if message.token and message.id:
        await message.token.webhook.delete_message(message.id)
    else:
        await _on_discord(client, message).delete()


def _on_discord(client: discord.Client, message: Message) -> discord.PartialMessage:
    assert message.channel and message.id
    return client.get_partial_messageable(message.channel).get_partial_message(message.id)
