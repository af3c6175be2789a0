"""Opening a table, taking a seat, dealing and rematches."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

import discord
from discord import ButtonStyle, app_commands
from discord.app_commands import locale_str as _

from gofish_core import GoFishError
from gofish_core.text import phrase

from ..model import Venue
from ..storage.errors import StorageError
from ..tables.dealing import Choices
from ..tables.refusals import Reason, Refused
from .delivery.failures import FAILURES, Failure, classify
from .delivery.pacer import Patience
from .interaction import Context, Control, gofish, in_context
from .refusals import explain
from .render import names
from .render.parts import layout, link, rows, text
from .settings import MENUS, choices_of, given

_SLOW_THREAD = 3  # seconds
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
    ctx: Context,
    rules: str | None = None,
    computers: app_commands.Range[int, 0, 9] = 0,
    level: str | None = None,
) -> None:
    choices = given(rules=rules, level=level)
    try:
        table = await ctx.bot.lobby.start(ctx.actor, ctx.interaction.id, choices, computers)
    except Refused as refusal:
        if refusal.reason is not Reason.BUSY:
            raise
        await _offer_thread(ctx, await _pointer(ctx), choices, computers)
    else:
        await ctx.post_table(table)
        if lacking := _lacking(ctx):
            await ctx.tell(lacking)


def _lacking(ctx: Context) -> str | None:
    """What would keep a table here from following its game, once its token has run out."""
    channel, may, server = (
        ctx.interaction.channel,
        ctx.interaction.app_permissions,
        ctx.actor.venue.server,
    )
    if not server or (ctx.actor.venue.tokens_only and not ctx.interaction.is_guild_integration()):
        return None
    guild, in_thread = ctx.bot.get_guild(server), isinstance(channel, discord.Thread)
    if not guild:
        return ctx.words.say(
            "Only my commands were added to this server, so games here have no timers or DMs. "
            "Someone with Manage Server can [add me]({invite}).",
            invite=ctx.bot.drawer.invite,
        )
    if not may.view_channel or not (
        may.send_messages_in_threads if in_thread else may.send_messages
    ):
        return ctx.words.say(
            "To keep a table up to date I need View Channel and Send Messages here, and in a "
            "thread Send Messages in Threads. [My invite link]({invite}) asks for them.",
            invite=ctx.bot.drawer.invite,
        )
    private = channel and channel.type is discord.ChannelType.private_thread
    if private and not guild.get_thread(ctx.actor.venue.channel):
        return ctx.words.say("Mention me in this private thread, so that I can update the table.")
    return None


async def _pointer(ctx: Context) -> str:
    table = await ctx.bot.play.look(ctx.actor, None)
    return ctx.words.say(
        "There is already a table here: [go to it]({link}), or type `/gofish table`.",
        link=link(table, await ctx.bot.delivery.confirmed_id(table)),
    )


async def _offer_thread(ctx: Context, why: str, choices: Choices, computers: int) -> None:
    """Say why not here, and offer a table in a thread where the bot may make one."""
    interaction = ctx.interaction
    needed = discord.Permissions(
        view_channel=True, create_public_threads=True, send_messages_in_threads=True
    )
    in_text = interaction.channel and interaction.channel.type is discord.ChannelType.text
    if not in_text or not ctx.actor.venue.home or not interaction.app_permissions >= needed:
        return await ctx.tell(why)
    offer = NewThread.button(
        ctx.words.say("New table in a thread"),
        ButtonStyle.primary,
        table_id=interaction.id,
        owner=ctx.actor.user,
        computers=computers,
        rules=[None, *MENUS["rules"]].index(choices.get("rules")),
        level=[None, *MENUS["level"]].index(choices.get("level")),
    )
    return await ctx.open_page(layout(text(why), *rows([offer])))


class NewThread(Control, id="thread:{table_id}:{owner}:{computers}:{rules}:{level}"):
    """`rules` and `level` count from 1 in their menus; 0 is the server's default."""

    async def on_tap(self, ctx: Context, table_id: int, computers: int, **chosen: int) -> None:
        choices = {
            key: value
            for key in chosen
            for number, value in enumerate(MENUS[key], 1)
            if number == chosen[key]
        }
        if ctx.actor.user in ctx.bot.threads_opening:  # or the limits would be checked too early
            raise Refused(Reason.THREAD_OPENING)
        ctx.bot.threads_opening.add(ctx.actor.user)
        try:
            await ctx.bot.lobby.check_may_start(ctx.actor, table_id, choices, computers)
            await ctx.turn_page(layout(text(ctx.words.say("Opening a thread…"))))
            outcome = await _start_in_thread(ctx, table_id, choices, computers)
        finally:
            ctx.bot.threads_opening.discard(ctx.actor.user)
        await ctx.turn_page(layout(text(outcome)))


async def _start_in_thread(ctx: Context, table_id: int, choices: Choices, computers: int) -> str:
    channel, actor = ctx.interaction.channel, ctx.actor
    assert isinstance(channel, discord.TextChannel)
    make = partial(
        channel.create_thread,
        name=ctx.words.say("Go Fish with {name}", name=actor.name),
        type=discord.ChannelType.public_thread,
        auto_archive_duration=1440,
    )
    making = asyncio.create_task(ctx.bot.pacer.call(("thread", channel.id), Patience.FIRST, make))
    done, _ = await asyncio.wait([making], timeout=_SLOW_THREAD)
    if not done:
        wait = ctx.words.say("Discord is limiting new threads here. Yours will open shortly.")
        with suppress(*FAILURES):
            await ctx.turn_page(layout(text(wait)))
    try:
        thread = await making
    except FAILURES as error:
        return ctx.words.say(_NO_THREAD.get(classify(error), _NO_PERMISSION))
    actor = actor._replace(venue=Venue(actor.venue.kind, thread.id, actor.venue.server))
    try:
        await ctx.bot.lobby.start_in_thread(actor, table_id, choices, computers)
    except StorageError, GoFishError:
        with suppress(*FAILURES):  # its maker may archive it; only a moderator may delete it
            await ctx.bot.pacer.call(thread.id, Patience.FIRST, partial(thread.edit, archived=True))
        raise
    return ctx.words.say("Your table is in <#{channel}>.", channel=thread.id)


@gofish.command(description=_("Challenge one person to a game for the two of you"))
@app_commands.describe(player=_("Which player"))
@in_context
async def challenge(ctx: Context, player: discord.User) -> None:
    if player.bot:
        raise Refused(Reason.NO_RIVAL)
    name = names.clean(player.display_name, ctx.words)
    await ctx.post_table(
        await ctx.bot.lobby.challenge(ctx.actor, ctx.interaction.id, player.id, name)
    )


@gofish.command(description=_("Join this channel's table, or take over a computer's seat"))
@in_context
async def join(ctx: Context) -> None:
    async with _another_if_full(ctx):
        await ctx.post_table(await ctx.bot.lobby.join(ctx.actor, None))


@asynccontextmanager
async def _another_if_full(ctx: Context) -> AsyncIterator[None]:
    try:
        yield
    except Refused as refusal:
        if refusal.reason not in (Reason.FULL, Reason.NO_COMPUTER_SEAT, Reason.NO_TAKEOVER):
            raise
        await _offer_thread(ctx, explain(ctx.words, refusal), {}, 0)


class Join(Control, id="join:{table_id}"):
    async def on_tap(self, ctx: Context, table_id: int) -> None:
        async with _another_if_full(ctx):
            await ctx.redraw_table(await ctx.bot.lobby.join(ctx.actor, table_id))


class Leave(Control, id="leave:{table_id}"):
    async def on_tap(self, ctx: Context, table_id: int) -> None:
        await ctx.redraw_table(await ctx.bot.lobby.stand_up(ctx.actor, table_id))


class Accept(Control, id="accept:{table_id}"):
    """On the notice of an invitation."""

    async def on_tap(self, ctx: Context, table_id: int) -> None:
        await ctx.post_table(await ctx.bot.lobby.join(ctx.actor, table_id))


class Decline(Control, id="decline:{table_id}"):
    async def on_tap(self, ctx: Context, table_id: int) -> None:
        await ctx.post_table(await ctx.bot.lobby.stand_up(ctx.actor, table_id))


class AddComputer(Control, id="computer:{table_id}"):
    async def on_tap(self, ctx: Context, table_id: int) -> None:
        await ctx.redraw_table(await ctx.bot.lobby.add_computer(ctx.actor, table_id))


class RemoveComputer(Control, id="no_computer:{table_id}"):
    async def on_tap(self, ctx: Context, table_id: int) -> None:
        await ctx.redraw_table(await ctx.bot.lobby.remove_computer(ctx.actor, table_id))


class Deal(Control, id="deal:{table_id}"):
    async def on_tap(self, ctx: Context, table_id: int) -> None:
        await ctx.redraw_table(await ctx.bot.lobby.deal(ctx.actor, table_id))


class Rematch(Control, id="rematch:{table_id}"):
    async def on_tap(self, ctx: Context, table_id: int) -> None:
        await ctx.post_table(await ctx.bot.lobby.rematch(ctx.actor, table_id, ctx.interaction.id))
