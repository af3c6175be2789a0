"""Buttons in place of commands. In a group, only those who installed the app have its commands."""

from collections.abc import Awaitable, Callable

from discord import ButtonStyle

from gofish_core.text import Words, phrase

from ..model import AnyTable
from ..tables.refusals import Reason, Refused
from .interaction import Cancel, Context, Control
from .me import show_preferences
from .render.parts import Part, layout, rows, text
from .settings import show_help
from .stats import offer_to_forget, show_leaderboard, show_stats

# Posted buttons count by position: add only at the end.
_PAGES: tuple[tuple[str, Callable[[Context], Awaitable[None]]], ...] = (
    (phrase("Help"), show_help),
    (phrase("My stats"), lambda ctx: show_stats(ctx, ctx.interaction.user)),
    (phrase("Leaderboard"), show_leaderboard),
    (phrase("Preferences"), show_preferences),
    (phrase("Forget me"), offer_to_forget),
)


def more_button(words: Words, table: AnyTable) -> list[Part]:
    return [More.button(words.say("More"), table_id=table.id)] if table.venue.tokens_only else []


class More(Control, id="more:{table_id}"):
    async def on_tap(self, ctx: Context, table_id: int) -> None:
        table, say, user = await ctx.look(table_id), ctx.words.say, ctx.actor.user
        parts = rows([OpenPage.button(say(label), page=n) for n, (label, _) in enumerate(_PAGES)])
        if table.mover and table.seat_of(user) is not None:
            parts += rows(
                [Quit.button(say("Leave the game"), table_id=table.id, owner=user, sure=0)]
            )
        await ctx.open_page(layout(*parts))


class OpenPage(Control, id="page:{page}"):
    async def on_tap(self, ctx: Context, page: int) -> None:
        if page >= len(_PAGES):
            raise Refused(Reason.OLD_BUTTON)
        await _PAGES[page][1](ctx)


class Quit(Control, id="quit:{table_id}:{owner}:{sure}"):
    async def on_tap(self, ctx: Context, table_id: int, sure: int) -> None:
        say, user = ctx.words.say, ctx.actor.user
        if sure:
            table = await ctx.bot.exits.leave(ctx.actor, table_id)
            await ctx.turn_page(layout(text(say("You left the game."))))
            return await ctx.post_table(table)
        question = say("Leave this game? You forfeit it, and a computer takes your seat.")
        yes = Quit.button(say("Leave"), ButtonStyle.danger, table_id=table_id, owner=user, sure=1)
        no = Cancel.button(say("Keep playing"), owner=user)
        return await ctx.turn_page(layout(text(question), *rows([no, yes])))
