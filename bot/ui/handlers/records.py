"""Stats, the leaderboard, and being forgotten."""

import asyncio

import discord

from .. import names, phrases
from ..call import Call
from ..components import DANGER, button, rows, tap, text
from ..layouts import records

_LAST_PAGE = 1_000_000


async def stats(call: Call, user: discord.User | discord.Member | None) -> None:
    user = user or call.interaction.user
    tally, duel = await call.use.profiles.stats(call.actor, user.id)
    png = (records.CHART, await asyncio.to_thread(_chart, tally.ratings)) if tally.ratings else None
    await call.reply.private(records.stats_page(names.clean(user.display_name), tally, duel), png)


def _chart(ratings: list[tuple[int, int]]) -> bytes:
    from ..layouts.chart import draw_chart  # Pillow loads on first use, off the event loop

    return draw_chart(ratings)


async def leaderboard(call: Call, monthly: int, page: int) -> None:
    page = min(page, _LAST_PAGE)
    board = await call.use.profiles.leaderboard(call.actor, bool(monthly), page)
    answer = call.reply.update if call.reply.clicked else call.reply.private
    await answer(records.leaderboard_page(board, bool(monthly), page))


async def forget(call: Call) -> None:
    confirm = button(phrases.FORGET_BUTTON, tap("forget", 0, call.actor.user), DANGER)
    await call.reply.private([text(phrases.FORGET_ASK), *rows([confirm])])


async def confirm_forget(call: Call, _: int) -> None:
    async for table, was_open in call.use.profiles.forget(call.actor.user, phrases.FORGOTTEN):
        call.use.answers.forget(table, was_open)
    await call.reply.update([text(phrases.FORGET_DONE)])
