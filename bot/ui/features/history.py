"""Looking back at a game: its log, its replay and one's review."""

from discord import ui

from gofish_core.computer.advice import reviewing
from gofish_core.text.advice import moment_text, review_opening

from ...model import Table
from ...refusals import Refusal, Refused
from ..context import Context
from ..delivery.slots import Page
from ..render import controls, names
from ..render.log import LAST, log_parts, page_now
from ..render.parts import BLUE, card, rows, text
from ..render.replay import replay_page
from ..render.story import Story


@controls.LOG.on_tap
async def _log(ctx: Context, table_id: int) -> None:
    """On the public table. A player gets it in their panel, so that they keep only one."""
    table = await _dealt(ctx, table_id)
    if table.seat_of(ctx.actor.user) is None:
        await ctx.open_page(_onlookers_log(ctx, table, LAST))
    else:
        await ctx.post_hand(table, Page(log=page_now(table, LAST)))


@controls.Control("log_page:{table_id}:{to}:{button}")
async def log_page(ctx: Context, table_id: int, to: int, button: int) -> None:
    await ctx.turn_page(_onlookers_log(ctx, await _dealt(ctx, table_id), to))


@controls.HAND_LOG.on_tap
async def _hand_log(ctx: Context, table_id: int, to: int, button: int) -> None:
    table = await _dealt(ctx, table_id)
    await ctx.redraw_hand(table, Page(log=page_now(table, to)))


def _onlookers_log(ctx: Context, table: Table, page: int) -> ui.LayoutView:
    assert table.view
    story = Story(ctx.words, table.public, table.view)
    return card(BLUE, *log_parts(story, page_now(table, page), log_page, ctx.actor.user))


@controls.REPLAY_STEP.on_tap
async def _replay_step(ctx: Context, table_id: int, to: int, button: int) -> None:
    await ctx.turn_page(await _replay_page(ctx, table_id, to))


@controls.REPLAY_JUMP.on_tap
async def _replay_jump(ctx: Context, table_id: int, menu: int) -> None:
    await ctx.turn_page(await _replay_page(ctx, table_id, ctx.picked))


@controls.Control("replay_at:{table_id}:{to}")
@controls.REPLAY.on_tap
async def replay_at(ctx: Context, table_id: int, to: int = 0) -> None:
    await ctx.open_page(await _replay_page(ctx, table_id, to))


async def _replay_page(ctx: Context, table_id: int, step: int) -> ui.LayoutView:
    table = await _ended(ctx, table_id)
    assert table.game
    moments = [game for game, _ in await ctx.work_through(table.game.history())] + [table.game]
    return replay_page(ctx.words, ctx.services.drawer.emojis, table.public, moments, step)


@controls.REVIEW.on_tap
async def _review(ctx: Context, table_id: int) -> None:
    table, words = await _ended(ctx, table_id), ctx.words
    assert table.game
    person = table.person(ctx.actor.user)
    seat, asks = (table.seat_held(person), person.asks) if person and person.asks else (0, [])
    *_, found = await ctx.work_through(reviewing(table.game, seat, set(asks)))
    parts = [text(words.say("### Your game in review"), review_opening(words, found))]
    for moment in found.moments:
        called = names.in_sentences(words, table, moment.event)
        label = words.say("Move {move}", move=moment.number)
        parts.append(text(moment_text(words, moment, called)))
        parts += rows([replay_at.button(label, table_id=table_id, to=moment.number)])
    await ctx.open_page(card(BLUE, *parts))


async def _dealt(ctx: Context, table_id: int) -> Table:
    table = await ctx.look(table_id)
    if not table.game:
        raise Refused(Refusal.NOT_DEALT)
    return table


async def _ended(ctx: Context, table_id: int) -> Table:
    table = await _dealt(ctx, table_id)
    if not table.ending:
        raise Refused(Refusal.NOT_ENDED)
    if table.now < (over := table.occasion.secret_until):
        raise Refused(Refusal.STILL_SECRET, when=over)
    return table
