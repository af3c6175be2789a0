"""Buttons in place of commands. In a group, only those who installed the app have its commands."""

from gofish_core.text import phrase as _

from ..context import Context
from ..render import controls
from ..render.parts import layout, rows

_PAGES = controls.HELP, controls.STATS, controls.LEADERBOARD, controls.PREFERENCES, controls.FORGET
_LABELS = _("Help"), _("My stats"), _("Leaderboard"), _("Preferences"), _("Forget me")


@controls.MORE.on_tap
async def _more(ctx: Context, table_id: int) -> None:
    table, say, user = await ctx.look(table_id), ctx.words.say, ctx.actor.user
    parts = rows([page.button(say(label)) for page, label in zip(_PAGES, _LABELS, strict=True)])
    if table.mover:
        label = say("End the game") if table.seat_of(user) is None else say("Leave the game")
        ids = {"table_id": table.id, "owner": user, "sure": 0}
        parts += rows([controls.ASK_WAYS_OUT.button(label, **ids)])
    await ctx.open_page(layout(*parts))
