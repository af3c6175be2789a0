"""The daily deal: its command, its result and the line that people share."""

from datetime import UTC, datetime

from discord import ButtonStyle, ui
from discord.app_commands import locale_str as _

from gofish_core import Laid

from ..model import Daily, Table
from ..tables.daily import hard_playing
from ..tables.deadlines import DAY
from ..tables.refusals import Reason, Refused
from .history import LAST, HandLog, Replay, Review
from .interaction import Context, Control, gofish, in_context
from .render import names
from .render.parts import GOLD, Part, card, layout, rows, rule, text


def date_of(daily: Daily) -> str:
    return f"{datetime.fromtimestamp(daily.day * DAY, UTC):%Y-%m-%d}"


@gofish.command(description=_("Play today's deal, the same for everyone, in private"))
@in_context
async def daily(ctx: Context) -> None:
    table = await ctx.bot.dailies.open(ctx.actor, ctx.interaction.id)
    await (ctx.open_page(await result_page(ctx, table)) if table.ending else ctx.post_hand(table))


async def _hards_books(ctx: Context, daily: Daily) -> int:
    known = ctx.bot.hards_books
    if daily not in known:
        *_, known[daily] = await ctx.bot.spare_time.gather(ctx.actor.user, hard_playing(daily))
    return known[daily]


async def _score(ctx: Context, table: Table) -> str:
    assert table.game and table.daily
    return ctx.words.say(
        "**{books}** · the hard computer got {hard}",
        books=ctx.words.sets(len(table.game.sets[0]), 4),
        hard=await _hards_books(ctx, table.daily),
    )


async def result_page(ctx: Context, table: Table) -> ui.LayoutView:
    assert table.game and table.daily
    words, say, user = ctx.words, ctx.words.say, ctx.actor.user
    scores = await ctx.bot.dailies.scores(ctx.actor, table.daily)
    lines = [
        say("### The daily deal of {date}", date=date_of(table.daily)),
        await _score(ctx, table),
    ]
    if table.game.over:
        lines.append(words.count("🔥 Streak: {n} day", "🔥 Streak: {n} days", scores.streak))
    else:
        lines.append(say("You did not finish this deal."))
    parts = [text(*lines)]
    if scores.best:
        ranking = (
            f"**#{s.place}** · {words.sets(s.books, 4)} · {names.escape(s.name)}"
            for s in scores.best
        )
        parts += [rule(), text(say("**Standings here**"), *ranking)]
    over = (table.daily.day + 1) * DAY
    parts.append(text(say("-# Replay, Review and the next deal open <t:{when}:R>.", when=over)))
    own: list[Part] = [
        ShareDaily.button(
            say("Share"), ButtonStyle.primary, table.game.over, table_id=table.id, owner=user
        ),
        HandLog.button(say("Log"), table_id=table.id, owner=user, to=LAST, button=9),
        Replay.button(say("Replay"), table_id=table.id),
        Review.button(say("Review"), table_id=table.id),
    ]
    earlier: list[Part] = []
    if scores.yesterday:
        earlier.append(Replay.button(say("Yesterday's replay"), table_id=scores.yesterday))
        earlier.append(Review.button(say("Yesterday's review"), table_id=scores.yesterday))
    return card(GOLD, *parts, *rows(own), *rows(earlier))


class ShareDaily(Control, id="share_daily:{table_id}:{owner}"):
    """A square for each book in the order laid, which tells nothing of the cards."""

    async def on_tap(self, ctx: Context, table_id: int) -> None:
        table = await ctx.look(table_id)
        if not table.daily or not table.game or not table.game.over:
            raise Refused(Reason.NOT_ENDED)
        marks = "".join("⬜" if e.seat else "🟩" for e in table.game.events if isinstance(e, Laid))
        title = ctx.words.say(
            "🐟 {name}, Go Fish daily {date}",
            name=names.escape(ctx.actor.name),
            date=date_of(table.daily),
        )
        await ctx.share(layout(text(title, await _score(ctx, table), marks)))
