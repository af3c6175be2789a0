"""Buttons in place of commands. In a group, only those who installed the app have its commands."""

from discord import ButtonStyle

from gofish_core.text import phrase as _

from ..context import Context
from ..render import controls
from ..render.parts import layout, rows, text

_PAGES = controls.HELP, controls.STATS, controls.LEADERBOARD, controls.PREFERENCES, controls.FORGET
_LABELS = _("Help"), _("My stats"), _("Leaderboard"), _("Preferences"), _("Forget me")


@controls.MORE.on_tap
async def _more(ctx: Context, table_id: int) -> None:
    table, say, user = await ctx.look(table_id), ctx.words.say, ctx.actor.user
    parts = rows([page.button(say(label)) for page, label in zip(_PAGES, _LABELS, strict=True)])
    if table.mover and table.seat_of(user) is not None:
        parts += rows([leave.button(say("Leave the game"), table_id=table.id, owner=user, sure=0)])
    await ctx.open_page(layout(*parts))


@controls.Control("quit:{table_id}:{owner}:{sure}")
async def leave(ctx: Context, table_id: int, sure: int) -> None:
    say, user = ctx.words.say, ctx.actor.user
    if sure:
        table = await ctx.exits.leave(ctx.actor, table_id)
        await ctx.turn_to_text(say("You left the game."))
        return await ctx.post_table(table)
    question = say("Leave this game? You forfeit it, and a computer takes your seat.")
    yes = leave.button(say("Leave"), ButtonStyle.danger, table_id=table_id, owner=user, sure=1)
    no = controls.CANCEL.button(say("Keep playing"), owner=user)
    return await ctx.turn_page(layout(text(question), *rows([no, yes])))
