"""The daily deal: its command, its result and the line that people share."""

from discord import ButtonStyle, ui
from discord.app_commands import locale_str as _

from gofish_core import Laid
from gofish_core.text import Words

from ...model import Ending, Table
from ...refusals import Refusal, Refused
from ...storage.dailies import Score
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
    if finished := table.ending is Ending.FINISHED:
        lines.append(words.count("🔥 Streak: {n} day", "🔥 Streak: {n} days", scores.streak))
    else:
        lines.append(say("You did not finish this deal in time."))
    parts = [text(*lines)]
    boards = {say("**This deal**"): scores.day, say("**This week**, Monday to Sunday"): scores.week}
    for title, board in boards.items():
        parts += [rule(), text(title, *(_row(words, row, user) for row in board))] if board else []
    parts.append(text(*_what_opens(words, deal, table.now)))
    ids = {"table_id": table.id, "owner": user}
    share = share_daily.button(say("Share"), ButtonStyle.primary, finished, **ids)
    own = [share, log_button(words, **ids), *afterwards(words, table.public, rematch=False)]
    earlier: list[Part] = []
    if scores.yesterday:
        earlier.append(controls.REPLAY.button(say("Yesterday's replay"), table_id=scores.yesterday))
        earlier.append(controls.REVIEW.button(say("Yesterday's review"), table_id=scores.yesterday))
    return card(GOLD, *parts, *rows(own), *rows(earlier))


RESULT_PAGES[Daily] = result_page


def _row(words: Words, score: Score, reader: int) -> str:
    place = f"#{score.place}" if score.place else "–"
    line = f"**{place}** · {words.sets(score.books, 4)} · {names.escape(score.name)}"
    return words.say("{line} (you)", line=line) if score.user == reader else line


def _what_opens(words: Words, deal: Daily, now: float) -> list[str]:
    lines = [words.say("-# `/gofish daily` plays the next deal.")]
    if now < deal.ends:
        lines = [words.say("-# The next deal opens <t:{when}:R>.", when=deal.ends)]
    if now < deal.secret_until:
        lines.append(words.say("-# Replay and Review open <t:{when}:R>.", when=deal.secret_until))
    return lines


@controls.Control("share_daily:{table_id}:{owner}")
async def share_daily(ctx: Context, table_id: int) -> None:
    """A square for each book in the order laid, which tells nothing of the cards."""
    table = await ctx.look(table_id)
    if not isinstance(deal := table.occasion, Daily) or table.ending is not Ending.FINISHED:
        raise Refused(Refusal.NOT_ENDED)
    assert table.game
    marks = "".join("⬜" if e.seat else "🟩" for e in table.game.events if isinstance(e, Laid))
    title = ctx.words.say(
        "🐟 {name}, Go Fish daily {date}", name=names.escape(ctx.actor.name), date=deal.date
    )
    await ctx.share(layout(text(title, await _score(ctx, table, deal), marks)))
