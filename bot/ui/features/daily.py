"""The daily deal: its command, its result and the line that people share."""

from discord import ButtonStyle, ui
from discord.app_commands import locale_str as _

from gofish_core import Laid

from ...model import Table
from ...refusals import Refusal, Refused
from ...tables.occasions.daily import Dailies, Daily
from ..context import RESULT_PAGES, Context
from ..inputs import gofish, in_context
from ..render import controls, names
from ..render.log import log_button
from ..render.parts import GOLD, Part, card, layout, rows, rule, text
from ..render.table import afterwards

_hards_books: dict[Daily, int] = {}  # on each day's deal


@gofish.command(description=_("Play today's deal, the same for everyone, in private"))
@in_context
async def daily(ctx: Context) -> None:
    table = await Dailies(ctx.store).open(ctx.actor, ctx.interaction.id)
    await (ctx.open_page(await result_page(ctx, table)) if table.ending else ctx.post_hand(table))


async def _score(ctx: Context, table: Table, deal: Daily) -> str:
    assert table.game
    if deal not in _hards_books:
        *_, _hards_books[deal] = await ctx.work_through(deal.hard_playing())
    books, hard = ctx.words.sets(len(table.game.sets[0]), 4), _hards_books[deal]
    return ctx.words.say("**{books}** · the hard computer got {hard}", books=books, hard=hard)


async def result_page(ctx: Context, table: Table) -> ui.LayoutView:
    words, say, user, deal = ctx.words, ctx.words.say, ctx.actor.user, table.occasion
    assert table.game and isinstance(deal, Daily)
    scores = await Dailies(ctx.store).scores(ctx.actor, deal)
    lines = [say("### The daily deal of {date}", date=deal.date), await _score(ctx, table, deal)]
    if table.game.over:
        lines.append(words.count("🔥 Streak: {n} day", "🔥 Streak: {n} days", scores.streak))
    else:
        lines.append(say("You did not finish this deal."))
    parts, over = [text(*lines)], deal.secret_until
    if scores.best:
        ranking = (
            f"**#{s.place}** · {words.sets(s.books, 4)} · {names.escape(s.name)}"
            for s in scores.best
        )
        parts += [rule(), text(say("**Standings here**"), *ranking)]
    parts.append(text(say("-# Replay, Review and the next deal open <t:{when}:R>.", when=over)))
    ids = {"table_id": table.id, "owner": user}
    share = share_daily.button(say("Share"), ButtonStyle.primary, table.game.over, **ids)
    own = [share, log_button(words, **ids), *afterwards(words, table.public, rematch=False)]
    earlier: list[Part] = []
    if scores.yesterday:
        earlier.append(controls.REPLAY.button(say("Yesterday's replay"), table_id=scores.yesterday))
        earlier.append(controls.REVIEW.button(say("Yesterday's review"), table_id=scores.yesterday))
    return card(GOLD, *parts, *rows(own), *rows(earlier))


RESULT_PAGES[Daily] = result_page


@controls.Control("share_daily:{table_id}:{owner}")
async def share_daily(ctx: Context, table_id: int) -> None:
    """A square for each book in the order laid, which tells nothing of the cards."""
    table = await ctx.look(table_id)
    if not isinstance(deal := table.occasion, Daily) or not table.game or not table.game.over:
        raise Refused(Refusal.NOT_ENDED)
    marks = "".join("⬜" if e.seat else "🟩" for e in table.game.events if isinstance(e, Laid))
    title = ctx.words.say(
        "🐟 {name}, Go Fish daily {date}", name=names.escape(ctx.actor.name), date=deal.date
    )
    await ctx.share(layout(text(title, await _score(ctx, table, deal), marks)))
