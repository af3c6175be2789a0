"""Leaving a game, removing a player, and stopping or resigning."""

from discord import ButtonStyle, app_commands
from discord.app_commands import locale_str as _

from gofish_core.text import Words

from ...model import Computer, Table
from ..context import Context
from ..inputs import Offers, Typed, gofish, in_context, player_choices, suggesting
from ..render import controls, names
from ..render.parts import layout, rows, text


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
@suggesting
def _removable(words: Words, table: Table, user: int, typed: str) -> Offers:
    kept = [table.person(user), *(p for p in table.seats if table.game and isinstance(p, Computer))]
    seats = [seat for seat, player in enumerate(table.seats) if player not in kept]
    return player_choices(words, table, seats, typed)


@gofish.command(description=_("End this channel's game; if others are playing it, you resign"))
@in_context
async def stop(ctx: Context) -> None:
    table, stopped = await ctx.exits.stop(ctx.actor)
    if stopped:
        return await ctx.post_table(table)
    words, user = ctx.words, ctx.actor.user
    others = [names.escape(p.name) for p in table.others_playing(table.person(user))]
    question = words.say(
        "Resign from your game with {names} in <#{channel}>? You forfeit it for good.",
        names=words.listed(others),
        channel=table.venue.channel,
    )
    yes = resign.button(words.say("Resign"), ButtonStyle.danger, table_id=table.id, owner=user)
    no = controls.CANCEL.button(words.say("Keep playing"), owner=user)
    return await ctx.open_page(layout(text(question), *rows([yes, no])))


@controls.Control("resign:{table_id}:{owner}")
async def resign(ctx: Context, table_id: int) -> None:
    there = await ctx.link_to(await ctx.exits.resign(ctx.actor, table_id))
    await ctx.turn_to_text(ctx.words.say("You resigned. [Go to the table]({link})", link=there))
