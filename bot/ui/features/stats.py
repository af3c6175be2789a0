"""A player's record, the leaderboard, and being forgotten."""

import asyncio

import discord
from discord import ButtonStyle, app_commands, ui
from discord.app_commands import Choice
from discord.app_commands import locale_str as _

from gofish_core import LEVELS
from gofish_core.text import Words, phrase
from gofish_core.text.rules import level_name

from ...refusals import Refusal, Refused
from ...storage.tallies import Ranked
from ...tables.people import Leaderboard, Stats
from ..context import Context
from ..delivery.answer import Picture
from ..inputs import gofish, in_context
from ..render import controls, names
from ..render.chart import draw_chart
from ..render.parts import GOLD, Part, card, layout, picture, rows, rule, text

_CHART = "rating.png"
# Each is for all time, then for this month.
_TITLE = phrase("### 🏆 Ratings, all time"), phrase("### 🏆 Ratings this month")
_NOT_ON_BOARD = (
    phrase("-# You have no rated game here yet."),
    phrase("-# You have no rated game here this month."),
)
_EMPTY_BOARD = (
    phrase("Nobody is ranked yet. Type `/gofish start` and play a friend."),
    phrase("Nobody is ranked this month yet."),
)
_HASH_KEPT = phrase(
    "-# If you had today's daily deal or an unaccepted challenge, a keyed hash of your id stays "
    "for about a day, so that their limits still hold."
)
_UNRANKED = phrase("-# Off the leaderboard until the next rated game.")
_SELF_UNRANKED = phrase("-# You are off the leaderboard until your next rated game.")


@gofish.command(description=_("Show a player's record in this server"))
@app_commands.describe(user=_("Whose record; yours if left out"))
@in_context
@controls.STATS.on_tap
async def stats(ctx: Context, user: discord.User | None = None) -> None:
    whose = user or ctx.interaction.user
    found = await ctx.people.stats(ctx.actor, whose.id)
    found = found._replace(name=names.clean(whose.display_name, ctx.words))
    share = share_stats.button(ctx.words.say("Share"), owner=ctx.actor.user, user=whose.id)
    await ctx.open_page(*await _stats(ctx, found, rows([share] * ctx.actor.venue.has_company)))


@controls.Control("share_stats:{owner}:{user}")
async def share_stats(ctx: Context, user: int) -> None:
    found = await ctx.people.stats(ctx.actor, user)
    if not found.name:
        raise Refused(Refusal.OLD_BUTTON)
    await ctx.share(*await _stats(ctx, found._replace(head_to_head=(0, 0, 0)), []))


async def _stats(
    ctx: Context, found: Stats, buttons: list[Part]
) -> tuple[ui.LayoutView, Picture | None]:
    png = await asyncio.to_thread(draw_chart, found.tally.ratings) if found.tally.ratings else None
    parts = _stats_parts(ctx.words, found) + (buttons if found.tally.games else [])
    return card(GOLD, *parts), Picture(_CHART, png) if png else None


def _stats_parts(words: Words, found: Stats) -> list[Part]:
    name, tally, say = names.escape(found.name), found.tally, words.say
    if not tally.games:
        none = phrase("{name} has not finished a game here yet. Type `/gofish start` to play one.")
        return [text(say(none, name=name))]
    games, wins = tally.games, tally.wins
    totals = phrase("**Games** {games:,} · **Wins** {wins:,} ({rate:.0%})\n**Sets** {sets:,}")
    lines = [
        say("### {name}'s Go Fish record", name=name),
        say(totals, games=games, wins=wins, sets=tally.sets, rate=wins / games),
        words.count(
            "**Catch rate** {rate:.0%} of {n:,} ask",
            "**Catch rate** {rate:.0%} of {n:,} asks",
            tally.asks,
            rate=tally.catches / (tally.asks or 1),
        ),
        say("**Streak** {now} now, {best} at best", now=tally.streak, best=tally.best_streak),
    ]
    if tally.ties:
        lines.insert(2, say("**Ties** {n:,}", n=tally.ties))
    for level in filter(tally.levels.__contains__, LEVELS):
        wins, games = tally.levels[level]
        record = phrase("**Against {level}** won {wins:,} of {games:,}")
        lines.append(say(record, level=level_name(words, level), wins=wins, games=games))
    if any(found.head_to_head):
        won, lost, tied = found.head_to_head
        score = phrase("**You against {name}**\n{won:,} won, {lost:,} lost, {tied:,} tied")
        lines.append(say(score, name=name, won=won, lost=lost, tied=tied))
    if not tally.ratings:
        return [text(*lines, say("**Rating** none yet; it takes a game against another person"))]
    points = [rating for _, rating in tally.ratings]
    rating = words.count(
        "**Rating** {rating} after {n:,} rated game",
        "**Rating** {rating} after {n:,} rated games",
        tally.rated,
        rating=words.number(points[-1]),
    )
    span = {"first": points[0], "last": points[-1], "low": min(points), "high": max(points)}
    alt_text = words.count(
        "Rating over {n:,} rated game: {first:,} to {last:,}, lowest {low:,}, highest {high:,}.",
        "Rating over {n:,} rated games: {first:,} to {last:,}, lowest {low:,}, highest {high:,}.",
        len(points) - 1,
        **span,
    )
    lines += [rating, say(_UNRANKED) if found.unranked else ""]
    return [text(*lines), picture(_CHART, alt_text)]


@gofish.command(description=_("Show this server's best players"))
@app_commands.describe(period=_("All time, or this month alone"))
@app_commands.choices(
    period=[Choice(name=_("All time"), value="all"), Choice(name=_("This month"), value="month")]
)
@in_context
@controls.LEADERBOARD.on_tap
async def leaderboard(ctx: Context, period: str = "all") -> None:
    board = await ctx.people.leaderboard(ctx.actor, period == "month", 0)
    await ctx.open_page(_leaderboard_page(ctx.words, board))


@controls.Control("board:{monthly}:{page}")
async def turn_board(ctx: Context, monthly: int, page: int) -> None:
    board = await ctx.people.leaderboard(ctx.actor, bool(monthly), page)
    await ctx.turn_page(_leaderboard_page(ctx.words, board))


@controls.Control("share_board:{period}:{page}")
async def share_board(ctx: Context, period: int, page: int) -> None:
    board = await ctx.people.leaderboard(ctx.actor, bool(period), page)
    if not board.rows or period not in (board.period, 1):  # 0.2.0 posted 1 for any month
        raise Refused(Refusal.OLD_PAGE)
    await ctx.share(card(GOLD, _ranking(ctx.words, board._replace(own=None))))


def _row(words: Words, row: Ranked, board: Leaderboard) -> str:
    """The rating comes before the name, so that a long name cannot part a row from it."""
    line = f"**#{row.place}** · {words.number(row.rating)} · {names.escape(row.name)}"
    return words.say("{line} (you)", line=line) if row == board.own else line


def _ranking(words: Words, board: Leaderboard) -> Part:
    return text(words.say(_TITLE[board.monthly]), *(_row(words, row, board) for row in board.rows))


def _leaderboard_page(words: Words, board: Leaderboard) -> ui.LayoutView:
    say, button, monthly, page = words.say, turn_board.button, board.monthly, board.page
    if board.own:
        own = words.count(
            "-# You have {n:,} rated game.", "-# You have {n:,} rated games.", board.own.games
        )
        own = own if board.own in board.rows else f"{_row(words, board.own, board)}\n{own}"
    elif board.unranked:
        own = say(_SELF_UNRANKED)
    else:
        own = say((_NOT_ON_BOARD if board.rows else _EMPTY_BOARD)[monthly])
    other = say("All time") if monthly else say("This month")
    buttons: list[Part] = [button(other, monthly=int(not monthly), page=0)]
    if board.rows:
        buttons.append(share_board.button(say("Share"), period=board.period, page=page))
    turners = [
        button(say("Back"), on=page > 0, monthly=int(monthly), page=max(0, page - 1)),
        button(say("Next"), on=board.more, monthly=int(monthly), page=page + 1),
    ]
    paging = rows(turners) if page or board.more else []
    return card(GOLD, _ranking(words, board), rule(), text(own), *paging, *rows(buttons))


@gofish.command(description=_("Take a player off this server's leaderboard (Manage Server)"))
@app_commands.describe(user=_("Which player"))
@in_context
async def unrank(ctx: Context, user: discord.User) -> None:
    name = names.clean(user.display_name, ctx.words)
    await ctx.people.unrank(ctx.actor, user.id, name)
    done = ctx.words.say(
        "{name} is off the leaderboard until their next rated game, "
        "and off the daily standings until their next deal.",
        name=names.escape(name),
    )
    await ctx.tell(done)


@gofish.command(description=_("Erase your stats, preferences and name"))
@in_context
@controls.FORGET.on_tap
async def forget(ctx: Context) -> None:
    warning = ctx.words.say(
        "This erases your stats, ratings, preferences and name in **every** server. "
        "You leave and forfeit any game you are in, which may end it. It cannot be undone."
    )
    yes = erase.button(ctx.words.say("Erase everything"), ButtonStyle.danger, owner=ctx.actor.user)
    no = controls.CANCEL.button(ctx.words.say("Cancel"), owner=ctx.actor.user)
    await ctx.open_page(layout(text(warning, ctx.words.say(_HASH_KEPT)), *rows([yes, no])))


@controls.Control("forget:0:{owner}")
async def erase(ctx: Context) -> None:
    words = ctx.words
    table_ids, left = await ctx.people.forget(ctx.actor.user)
    await ctx.drop_copies(table_ids)
    done = words.say("Done. You are erased.")
    if left:
        done = words.count(
            "All is erased but {n} game, which a newer version of the bot saved. "
            "Ask whoever hosts the bot to upgrade it, then do this again.",
            "All is erased but {n} games, which a newer version of the bot saved. "
            "Ask whoever hosts the bot to upgrade it, then do this again.",
            left,
        )
    await ctx.turn_to_text(f"{done}\n{words.say(_HASH_KEPT)}")
