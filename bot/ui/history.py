"""Looking back at a game: its log, its replay and one's review."""

from discord import ui

from gofish_core.computer.advice import reviewing
from gofish_core.text import Words
from gofish_core.text.advice import moment_text, review_opening

from ..model import Table
from ..tables.deadlines import DAY
from ..tables.refusals import Reason, Refused
from .delivery.slots import Page
from .interaction import Context, Control
from .render import names
from .render.budget import StoryText
from .render.parts import BLUE, Part, card, rows, text
from .render.story import Story

LAST = 9999  # as a page or a move: whichever is last


class Log(Control, id="log:{table_id}"):
    """On the public table. A player gets it in their panel, so that they keep only one."""

    async def on_tap(self, ctx: Context, table_id: int) -> None:
        table = await _dealt(ctx, table_id)
        if table.seat_of(ctx.actor.user) is None:
            await ctx.open_page(_onlookers_log(ctx, table, LAST))
        else:
            await ctx.post_hand(table, Page(log=LAST))


class LogPage(Control, id="log_page:{table_id}:{to}:{button}"):
    async def on_tap(self, ctx: Context, table_id: int, to: int, button: int) -> None:
        await ctx.turn_page(_onlookers_log(ctx, await _dealt(ctx, table_id), to))


class HandLog(Control, id="story:{table_id}:{owner}:{to}:{button}"):
    async def on_tap(self, ctx: Context, table_id: int, to: int, button: int) -> None:
        await ctx.redraw_hand(await _dealt(ctx, table_id), Page(log=to))


def _onlookers_log(ctx: Context, table: Table, page: int) -> ui.LayoutView:
    assert table.view
    story = Story(ctx.words, table.public, table.view)
    return card(BLUE, *log_parts(story, page, LogPage, ctx.actor.user))


def log_parts(story: Story, page: int, turner: type[Control], reader: int) -> list[Part]:
    words, pages = story.words, story.pages
    page = min(page, len(pages) - 1)
    title = words.say("### Log, page {page} of {pages}", page=page + 1, pages=len(pages))
    lines = story.lines(*pages[page]) or [words.say("Nobody has asked yet.")]
    ids = {"table_id": story.table.id, "owner": reader}
    return [StoryText(title, lines), *steps(words, turner, page, len(pages) - 1, **ids)]


def steps(words: Words, control: type[Control], at: int, last: int, **ids: int) -> list[Part]:
    places = [
        (words.say("First"), 0),
        (words.say("Back"), max(0, at - 1)),
        (words.say("Next"), min(last, at + 1)),
        (words.say("Last"), last),
    ]
    # `button` only keeps the ids of two buttons for one page apart.
    buttons = [
        control.button(label, on=to != at, to=to, button=number, **ids)
        for number, (label, to) in enumerate(places)
    ]
    return rows(buttons) if last else []


class Replay(Control, id="replay:{table_id}"):
    async def on_tap(self, ctx: Context, table_id: int) -> None:
        await ctx.open_page(await _replay(ctx, table_id, 0))


class ReplayStep(Control, id="replay_step:{table_id}:{to}:{button}"):
    async def on_tap(self, ctx: Context, table_id: int, to: int, button: int) -> None:
        await ctx.turn_page(await _replay(ctx, table_id, to))


class ReplayJump(Control, id="replay_jump:{table_id}:{menu}"):
    async def on_tap(self, ctx: Context, table_id: int, menu: int) -> None:
        await ctx.turn_page(await _replay(ctx, table_id, self.picked))


class ReplayAt(Control, id="replay_at:{table_id}:{to}"):
    """In a review, which stays open beside it."""

    async def on_tap(self, ctx: Context, table_id: int, to: int) -> None:
        await ctx.open_page(await _replay(ctx, table_id, to))


async def _replay(ctx: Context, table_id: int, step: int) -> ui.LayoutView:
    from .render.replay import replay_page  # it draws this file's controls

    table = await _ended(ctx, table_id)
    assert table.game
    earlier = await ctx.bot.spare_time.gather(ctx.actor.user, table.game.history())
    moments = [game for game, _ in earlier] + [table.game]
    return replay_page(ctx.words, ctx.bot.card_emojis, table.public, moments, step)


class Review(Control, id="review:{table_id}"):
    async def on_tap(self, ctx: Context, table_id: int) -> None:
        table, words = await _ended(ctx, table_id), ctx.words
        assert table.game
        person = table.person(ctx.actor.user)
        seat, asks = (table.seat_held(person), person.asks) if person and person.asks else (0, [])
        *_, found = await ctx.bot.spare_time.gather(
            ctx.actor.user, reviewing(table.game, seat, set(asks))
        )
        parts = [text(words.say("### Your game in review"), review_opening(words, found))]
        for moment in found.moments:
            players = names.holders(table, moment.event)
            called = [names.escape(names.short(words, table, player)) for player in players]
            label = words.say("Move {move}", move=moment.number)
            parts.append(text(moment_text(words, moment, called)))
            parts += rows([ReplayAt.button(label, table_id=table_id, to=moment.number)])
        await ctx.open_page(card(BLUE, *parts))


async def _dealt(ctx: Context, table_id: int) -> Table:
    table = await ctx.look(table_id)
    if not table.game:
        raise Refused(Reason.NOT_DEALT)
    return table


async def _ended(ctx: Context, table_id: int) -> Table:
    table = await _dealt(ctx, table_id)
    if not table.ending:
        raise Refused(Reason.NOT_ENDED)
    if table.daily and table.now < (over := (table.daily.day + 1) * DAY):
        raise Refused(Reason.DAY_NOT_OVER, when=over)
    return table
