"""Leaving a game, removing a player, and stopping or resigning."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from discord import app_commands
from discord.app_commands import locale_str as _

from gofish_core.text import Words

from ...model import Computer, Presence, Table
from ...refusals import Refused
from ...tables.exits import Question
from ..context import Context, explain
from ..inputs import Offers, Typed, gofish, in_context, player_choices, suggesting
from ..render import controls
from ..render.ways_out import offer_lines, question_page


@gofish.command(
    description=_("Leave the table. Alone with computers you lose; with people you are asked first")
)
@in_context
async def leave(ctx: Context) -> None:
    await _answer(ctx, await ctx.exits.leave(ctx.actor), ctx.post_table)


@gofish.command(description=_("Remove a player (host or moderator)"))
@app_commands.describe(player=_("Which player"))
@in_context
async def remove(ctx: Context, player: Typed) -> None:
    await _answer(ctx, await ctx.exits.remove(ctx.actor, player), ctx.post_table)


@remove.autocomplete("player")
@suggesting
def _removable(words: Words, table: Table, user: int, typed: str) -> Offers:
    fixed = (p for p in table.seats if isinstance(p, Computer) or p.presence is Presence.REMOVED)
    kept = [table.person(user), *(fixed if table.game else ())]
    seats = [seat for seat, player in enumerate(table.seats) if player not in kept]
    return player_choices(words, table, seats, typed)


@gofish.command(
    description=_("End the game. Alone with computers you lose; with people you are asked first")
)
@in_context
async def stop(ctx: Context) -> None:
    await _answer(ctx, await ctx.exits.stop(ctx.actor), ctx.post_table)


@controls.LEAVE.on_tap
async def _leave_lobby(ctx: Context, table_id: int) -> None:
    await _answer(ctx, await ctx.exits.stand_up(ctx.actor, table_id), ctx.redraw_table)


@controls.DECLINE.on_tap
async def _decline(ctx: Context, table_id: int) -> None:
    await _answer(ctx, await ctx.exits.stand_up(ctx.actor, table_id), ctx.post_table)


async def _answer(
    ctx: Context, done: Table | Question, show: Callable[[Table], Awaitable[None]]
) -> None:
    if isinstance(done, Question):
        await ctx.open_page(question_page(ctx.words, done, ctx.actor.user))
    else:
        await show(done)


@controls.Control("resign:{table_id}:{owner}")  # as 0.2.0 posted it
@controls.ASK_WAYS_OUT.on_tap
async def _ask(ctx: Context, table_id: int, **_: int) -> None:
    async with _refusal_on_page(ctx):
        question = await ctx.exits.ask(ctx.actor, table_id)
        await ctx.turn_page(question_page(ctx.words, question, ctx.actor.user))


@controls.WAY_OUT.on_tap
async def _take(ctx: Context, table_id: int, **offered: int) -> None:
    words, user = ctx.words, ctx.actor.user
    async with _refusal_on_page(ctx):
        done = await ctx.exits.take(ctx.actor, table_id, **offered)
        if isinstance(done, Question):
            note = words.say("⚠️ The outcome has changed, so nothing was done. Choose again.")
            return await ctx.turn_page(question_page(words, done, user, note))
        table, offer = done
        await ctx.turn_to_text(f"✅ {offer_lines(words, table, offer, user)[0]}")
        await ctx.post_table(table)
    return None


@asynccontextmanager
async def _refusal_on_page(ctx: Context) -> AsyncIterator[None]:
    """The reason replaces the page, whose offers no longer hold."""
    try:
        yield
    except Refused as refusal:
        await ctx.turn_to_text(explain(ctx.words, refusal))
