"""Opening a table, taking a seat, dealing and rematches."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

import discord
from discord import ButtonStyle, app_commands
from discord.app_commands import locale_str as _

from gofish_core import GoFishError
from gofish_core.text import phrase

from ...model import Venue
from ...refusals import Refusal, Refused
from ...storage.errors import StorageError
from ...tables.dealing import Choices
from ...tables.lobby import Lobby
from ..context import Context, explain
from ..delivery.failures import FAILURES, Failure, classify
from ..delivery.pacer import Patience
from ..inputs import gofish, in_context
from ..render import controls
from ..render.controls import Control, Handler
from ..render.options import MENUS, choices_of, given
from ..render.parts import layout, rows, text

Computers = app_commands.Range[int, 0, 9]
_SLOW_THREAD = 3  # seconds
_BUSY = phrase("There is already a table here: [go to it]({link}), or type `/gofish table`.")
_DISCORD_FAILED = phrase("Discord failed to make the thread. Try again in a moment.")
_NO_THREAD = {
    Failure.PASSING: _DISCORD_FAILED,
    Failure.CUT_OFF: _DISCORD_FAILED,
    Failure.TOO_MANY_THREADS: phrase("This server has as many open threads as Discord allows."),
    Failure.AUTOMOD: phrase("This server's AutoMod blocked the thread's name."),
}
_NO_PERMISSION = phrase("I could not make a thread. I need Create Public Threads in this channel.")


@gofish.command(description=_("Open a table in this channel, or play the computer in a DM"))
@app_commands.describe(
    rules=_("The rules to play by"),
    computers=_("How many computer players to seat"),
    level=_("How well the computers play"),
)
@app_commands.choices(rules=choices_of("rules"), level=choices_of("level"))
@in_context
async def start(
    ctx: Context, rules: str | None = None, computers: Computers = 0, level: str | None = None
) -> None:
    choices = given(rules=rules, level=level, computers=computers)
    try:
        table = await ctx.lobby.start(ctx.actor, ctx.interaction.id, choices)
    except Refused as refusal:
        if refusal.reason is not Refusal.BUSY:
            raise
        link = await ctx.link_to(await ctx.play.look(ctx.actor, None), checked=True)
        await _offer_thread(ctx, ctx.words.say(_BUSY, link=link), choices)
    else:
        await ctx.post_table(table)
        if lacking := _lacking(ctx):
            await ctx.tell(lacking)


def _lacking(ctx: Context) -> str | None:
    """What would keep the bot from updating a table here by itself."""
    interaction, server = ctx.interaction, ctx.actor.venue.server
    channel, may = interaction.channel, interaction.app_permissions
    guild, invite = server and interaction.client.get_guild(server), ctx.services.drawer.invite
    if not server or not (guild or interaction.is_guild_integration()):
        return None
    if not guild:
        return ctx.words.say(
            "Only my commands were added to this server, so games here have no timers or DMs. "
            "Someone with Manage Server can [add me]({invite}).",
            invite=invite,
        )
    in_thread = isinstance(channel, discord.Thread)
    speaks = may.send_messages_in_threads if in_thread else may.send_messages
    if not may.view_channel or not speaks:
        return ctx.words.say(
            "To keep a table up to date I need View Channel and Send Messages here, and in a "
            "thread Send Messages in Threads. [My invite link]({invite}) asks for them.",
            invite=invite,
        )
    private = channel and channel.type is discord.ChannelType.private_thread
    if private and not guild.get_thread(interaction.channel_id or 0):
        return ctx.words.say("Mention me in this private thread, so that I can update the table.")
    return None


async def _offer_thread(ctx: Context, why: str, choices: Choices) -> None:
    """Say why not here, and offer a table in a thread where the bot may make one."""
    interaction, may = ctx.interaction, ctx.interaction.app_permissions
    allowed = may.view_channel and may.create_public_threads and may.send_messages_in_threads
    in_text = interaction.channel and interaction.channel.type is discord.ChannelType.text
    if not in_text or not ctx.actor.venue.home or not allowed:
        return await ctx.tell(why)
    ids = {"table_id": interaction.id, "owner": ctx.actor.user, "computers": choices["computers"]}
    ids |= {key: [None, *MENUS[key]].index(choices.get(key)) for key in ("rules", "level")}
    offer = new_thread.button(ctx.words.say("New table in a thread"), ButtonStyle.primary, **ids)
    return await ctx.open_page(layout(text(why), *rows([offer])))


@Control("thread:{table_id}:{owner}:{computers}:{rules}:{level}")
async def new_thread(ctx: Context, table_id: int, computers: int, **chosen: int) -> None:
    """`rules` and `level` count from 1 in their menus; 0 is the server's default."""
    values = {key: dict(enumerate(MENUS[key], 1)).get(number) for key, number in chosen.items()}
    choices = given(computers=computers, **values)
    if ctx.actor.user in ctx.services.threads_opening:  # the limits do not count its table yet
        raise Refused(Refusal.THREAD_OPENING)
    ctx.services.threads_opening.add(ctx.actor.user)
    try:
        await ctx.lobby.check_may_start(ctx.actor, table_id, choices)
        await ctx.turn_to_text(ctx.words.say("Opening a thread…"))
        outcome = await _start_in_thread(ctx, table_id, choices)
    finally:
        ctx.services.threads_opening.discard(ctx.actor.user)
    await ctx.turn_to_text(outcome)


async def _start_in_thread(ctx: Context, table_id: int, choices: Choices) -> str:
    channel, actor = ctx.interaction.channel, ctx.actor
    assert isinstance(channel, discord.TextChannel)
    make = partial(
        channel.create_thread,
        name=ctx.words.say("Go Fish with {name}", name=actor.name),
        type=discord.ChannelType.public_thread,
        auto_archive_duration=1440,
    )
    pacer = ctx.services.pacer
    making = asyncio.create_task(pacer.call(("thread", channel.id), Patience.FIRST, make))
    done, _ = await asyncio.wait([making], timeout=_SLOW_THREAD)
    if not done:
        wait = ctx.words.say("Discord is limiting new threads here. Yours will open shortly.")
        with suppress(*FAILURES):
            await ctx.turn_to_text(wait)
    try:
        thread = await making
    except FAILURES as error:
        return ctx.words.say(_NO_THREAD.get(classify(error), _NO_PERMISSION))
    actor = actor._replace(venue=Venue(actor.venue.kind, thread.id, actor.venue.server))
    try:
        await ctx.lobby.start(actor, table_id, choices, checked=True)
    except StorageError, GoFishError:
        with suppress(*FAILURES):  # its maker may archive it; only a moderator may delete it
            await pacer.call(thread.id, Patience.FIRST, partial(thread.edit, archived=True))
        raise
    return ctx.words.say("Your table is in <#{channel}>.", channel=thread.id)


@gofish.command(description=_("Join this channel's table, or take over a computer's seat"))
@in_context
async def join(ctx: Context) -> None:
    async with _another_if_full(ctx):
        await ctx.post_table(await ctx.lobby.join(ctx.actor, None))


@asynccontextmanager
async def _another_if_full(ctx: Context) -> AsyncIterator[None]:
    try:
        yield
    except Refused as refusal:
        if refusal.reason not in (Refusal.FULL, Refusal.NO_COMPUTER_SEAT, Refusal.NO_TAKEOVER):
            raise
        await _offer_thread(ctx, explain(ctx.words, refusal), given(computers=0))


@controls.JOIN.on_tap
async def _join(ctx: Context, table_id: int) -> None:
    async with _another_if_full(ctx):
        await ctx.redraw_table(await ctx.lobby.join(ctx.actor, table_id))


def _on_tap(control: Control, use_case: Callable[..., Any], show: Handler) -> None:
    @control.on_tap
    async def handler(ctx: Context, table_id: int) -> None:
        await show(ctx, await use_case(ctx.lobby, ctx.actor, table_id))


_on_tap(controls.ADD_COMPUTER, Lobby.add_computer, Context.redraw_table)
_on_tap(controls.REMOVE_COMPUTER, Lobby.remove_computer, Context.redraw_table)
_on_tap(controls.DEAL, Lobby.deal, Context.redraw_table)
_on_tap(controls.ACCEPT, Lobby.join, Context.post_table)  # it is on an invitation


@controls.REMATCH.on_tap
async def _rematch(ctx: Context, table_id: int) -> None:
    await ctx.post_table(await ctx.lobby.rematch(ctx.actor, table_id, ctx.interaction.id))
