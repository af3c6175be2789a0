"""Leaving a game, removing a player, and stopping or resigning."""

from collections.abc import Iterable

from discord import ButtonStyle, app_commands
from discord.app_commands import Choice
from discord.app_commands import locale_str as _

from gofish_core.text import Words

from ..model import Computer, Table
from ..tables.exits import MustResign, Stopped
from .interaction import Cancel, Context, Control, Interaction, Typed, gofish, in_context, suggest
from .play import player_choices
from .render import names
from .render.parts import layout, link, rows, text


@gofish.command(
    description=_("Leave the table; in a game you forfeit, and a computer takes your seat")
)
@in_context
async def leave(ctx: Context) -> None:
    await ctx.post_table(await ctx.bot.exits.leave(ctx.actor))


@gofish.command(description=_("Remove a player (host or moderator)"))
@app_commands.describe(player=_("Which player"))
@in_context
async def remove(ctx: Context, player: Typed) -> None:
    await ctx.post_table(await ctx.bot.exits.remove(ctx.actor, player))


@remove.autocomplete("player")
async def _removable(interaction: Interaction, typed: str) -> list[Choice[str]]:
    def offer(words: Words, table: Table, user: int) -> Iterable[tuple[str, str]]:
        seats = [
            seat
            for seat, player in enumerate(table.seats)
            if player is not table.person(user)
            and not (table.game and isinstance(player, Computer))
        ]
        return player_choices(words, table, seats, typed)

    return await suggest(interaction, offer)


@gofish.command(description=_("End this channel's game; if others are playing it, you resign"))
@in_context
async def stop(ctx: Context) -> None:
    match await ctx.bot.exits.stop(ctx.actor):
        case Stopped(table):
            await ctx.post_table(table)
        case MustResign(table):
            words, user = ctx.words, ctx.actor.user
            others = [names.escape(p.name) for p in table.others_playing(table.person(user))]
            question = words.say(
                "Resign from your game with {names} in <#{channel}>? You forfeit it for good.",
                names=words.listed(others),
                channel=table.venue.channel,
            )
            yes = Resign.button(
                words.say("Resign"), ButtonStyle.danger, table_id=table.id, owner=user
            )
            no = Cancel.button(words.say("Keep playing"), owner=user)
            await ctx.open_page(layout(text(question), *rows([yes, no])))


class Resign(Control, id="resign:{table_id}:{owner}"):
    async def on_tap(self, ctx: Context, table_id: int) -> None:
        table = await ctx.bot.exits.resign(ctx.actor, table_id)
        there = link(table, ctx.bot.delivery.message_id(table))
        done = ctx.words.say("You resigned. [Go to the table]({link})", link=there)
        await ctx.turn_page(layout(text(done)))
        ctx.bot.delivery.lend(ctx.answer, table_id)
