"""Help, the log, replays and reviews."""

import asyncio

from ...storage.records import Table
from ...tables.refusals import Refused
from ...tables.service import HERE
from ..call import Call
from ..layouts import pages


async def show_help(call: Call) -> None:
    try:
        options = (await call.look(HERE)).options
    except Refused:
        options = await call.use.profiles.server_options(call.actor.guild, {})
    await call.reply.private(pages.help_page(options))


async def log(call: Call, table_id: int) -> None:
    await call.reply.private(pages.log_page(await _dealt(call, table_id), call.actor.user, None))


async def log_page(call: Call, table_id: int, page: int, _: int) -> None:
    await call.reply.update(pages.log_page(await _dealt(call, table_id), call.actor.user, page))


async def replay(call: Call, table_id: int) -> None:
    table, words = (
        await _ended(call, table_id),
        await call.use.profiles.reads_words(call.actor.user),
    )
    await call.reply.private(pages.replay_page(table, 0, call.use.faces, words))


async def replay_step(call: Call, table_id: int, step: int, _: int) -> None:
    table, words = (
        await _ended(call, table_id),
        await call.use.profiles.reads_words(call.actor.user),
    )
    await call.reply.update(pages.replay_page(table, step, call.use.faces, words))


async def review(call: Call, table_id: int) -> None:
    table = await _ended(call, table_id)
    await call.reply.private(await asyncio.to_thread(pages.review_page, table, call.actor.user))


async def _dealt(call: Call, table_id: int) -> Table:
    table = await call.look(table_id)
    if not table.game:
        raise Refused("not_dealt")
    return table


async def _ended(call: Call, table_id: int) -> Table:
    table = await _dealt(call, table_id)
    if not table.ending:
        raise Refused("not_ended")
    return table
