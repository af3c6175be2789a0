"""Opening tables, taking and giving up seats, and stopping."""

from typing import Any

import discord

from ...storage.records import Table
from ...tables import lobby, play, seating
from ...tables.refusals import Refused
from ...tables.service import HERE
from .. import phrases
from ..api import FAILURES
from ..call import Call
from ..components import PRIMARY, button, rows, tap, text
from ..layouts.hand import link
from ..layouts.options import MENUS
from ..pacer import FIRST
from ..screens import TABLE

_START_CHOICES = ("rules", "level")


async def start(call: Call, choices: dict[str, Any], computers: int) -> None:
    try:
        table = await call.use.tables.start(call.actor, call.interaction.id, choices, computers)
    except Refused as refusal:
        if refusal.reason != "busy" or not refusal.table or not _may_open_thread(call.interaction):
            raise
        # Each choice rides on the button as its place in its menu, from 1.
        places = [[None, *MENUS[key]].index(choices.get(key)) for key in _START_CHOICES]
        offer = tap("thread", call.interaction.id, call.actor.user, computers, *places)
        there = link(refusal.table, call.use.answers.link(refusal.table))
        pointer = text(phrases.REFUSALS["busy"].format(link=there))
        await call.reply.private([pointer, *rows([button(phrases.NEW_THREAD, offer, PRIMARY)])])
    else:
        await call.post_table(table)


def _may_open_thread(interaction: discord.Interaction) -> bool:
    needed = discord.Permissions(
        view_channel=True, create_public_threads=True, send_messages_in_threads=True
    )
    in_text = interaction.channel and interaction.channel.type is discord.ChannelType.text
    return bool(in_text) and interaction.app_permissions >= needed


async def start_in_thread(
    call: Call, table_id: int, computers: int, rules: int, level: int
) -> None:
    use, actor = call.use, call.actor
    choices = {
        key: value
        for key, chosen in zip(_START_CHOICES, (rules, level), strict=True)
        for place, value in enumerate(MENUS[key], 1)
        if place == chosen
    }
    if table_id in use.opening:  # a double tap
        return await call.reply.acknowledge()
    use.opening.add(table_id)
    try:
        await use.tables.check_may_start(actor, table_id, choices, computers)
        await call.reply.update([text(phrases.THREAD_OPENING)])
        name = phrases.THREAD_NAME.format(name=actor.name)
        try:
            thread = await use.pacer.call(FIRST, lambda: use.api.open_thread(actor.channel, name))
        except FAILURES:
            await call.reply.update([text(phrases.THREAD_FAILED)])
            return None
        table = await use.tables.start(actor._replace(channel=thread), table_id, choices, computers)
    finally:
        use.opening.discard(table_id)
    use.answers.publish(table)
    await call.reply.update([text(phrases.THREAD_OPENED.format(channel=thread))])
    return None


async def _show(call: Call, table: Table) -> None:
    """A tap redraws the table where it is. A command brings it to the bottom."""
    await (call.redraw(table, TABLE) if call.reply.clicked else call.post_table(table))


async def join(call: Call, table_id: int = HERE) -> None:
    await _show(call, await call.use.tables.join(call.actor, table_id))


async def leave(call: Call, table_id: int = HERE) -> None:
    await _show(call, await call.act(table_id, lambda t: seating.leave(t, call.actor.user)))


async def add_computer(call: Call, table_id: int) -> None:
    def action(table: Table) -> None:
        lobby.check_open(table, call.actor)
        seating.add_computer(table)

    await _show(call, await call.act(table_id, action))


async def deal(call: Call, table_id: int) -> None:
    await _show(call, await call.use.tables.deal(call.actor, table_id))


async def remove(call: Call, name: str) -> None:
    def action(table: Table) -> None:
        seating.remove(table, call.actor, table.seats[seating.named(table, name)])

    await call.post_table(await call.act(HERE, action))


async def stop(call: Call) -> None:
    await call.post_table(await call.act(HERE, lambda table: play.stop(table, call.actor)))


async def rematch(call: Call, table_id: int) -> None:
    await call.post_table(await call.use.tables.rematch(call.actor, table_id, call.interaction.id))
