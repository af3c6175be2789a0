"""Leaving a game, removing a player, and stopping or resigning."""

from collections.abc import Iterable

from discord import ButtonStyle, app_commands
from discord.app_commands import Choice
from discord.app_commands import locale_str as _

from gofish_core.text import Words

from ...model import Computer, Table
from ..context import Context, Interaction
from ..inputs import Typed, gofish, in_context, player_choices, suggest
from ..render import controls, names
from ..render.controls import Control
from ..render.parts import layout, rows, text

RESIGN = Control("resign:{table_id}:{owner}")


@gofish.command(
    description=_("Leave the table; in a game you forfeit, and a computer takes your seat")
)
@in_context
async def leave(ctx: Context) -> None:
    await ctx.post_table(await ctx.exits.leave(ctx.actor))


@gofish.command(description=_("Remove a player (host or moderator)"))
@app_commands.describe(player=_("Which player"))
@in_context
async def remove(ctx: Context, player: Typed) -> None:
    await ctx.post_table(await ctx.exits.remove(ctx.actor, player))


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
    table, stopped = await ctx.exits.stop(ctx.actor)
    await (ctx.post_table(table) if stopped else _offer_to_resign(ctx, table))


async def _offer_to_resign(ctx: Context, table: Table) -> None:
    words, user = ctx.words, ctx.actor.user
    others = [names.escape(p.name) for p in table.others_playing(table.person(user))]
    question = words.say(
        "Resign from your game with {names} in <#{channel}>? You forfeit it for good.",
        names=words.listed(others),
        channel=table.venue.channel,
    )
    yes = RESIGN.button(words.say("Resign"), ButtonStyle.danger, table_id=table.id, owner=user)
    no = controls.CANCEL.button(words.say("Keep playing"), owner=user)
    await ctx.open_page(layout(text(question), *rows([yes, no])))


@RESIGN.on_tap
async def _resign(ctx: Context, table_id: int) -> None:
    there = await ctx.link_to(await ctx.exits.resign(ctx.actor, table_id))
    await ctx.turn_to_text(ctx.words.say("You resigned. [Go to the table]({link})", link=there))
