"""Looking back at a game: its log, its replay and one's review."""

from discord import ui

from gofish_core import Game
from gofish_core.computer.advice import reviewing
from gofish_core.text import Words
from gofish_core.text.advice import review_text
from gofish_core.text.narration import narrate

from ..model import Table
from ..tables import turns
from ..tables.refusals import Reason, Refused
from .card_emojis import CardEmojis
from .interaction import Context, Control
from .render import names
from .render.parts import BLUE, TEXT_LIMIT, Part, card, length, rows, rule, text
from .render.story import pages, story


class Log(Control, id="log:{table_id}"):
    async def on_tap(self, ctx: Context, table_id: int) -> None:
        await ctx.open_page(log_page(ctx.words, await _dealt(ctx, table_id), ctx.actor.user, None))


class LogPage(Control, id="log_page:{table_id}:{to}:{button}"):
    async def on_tap(self, ctx: Context, table_id: int, to: int, button: int) -> None:
        await ctx.turn_page(log_page(ctx.words, await _dealt(ctx, table_id), ctx.actor.user, to))


class Replay(Control, id="replay:{table_id}"):
    async def on_tap(self, ctx: Context, table_id: int) -> None:
        await ctx.open_page(await _replay(ctx, table_id, 0))


class ReplayStep(Control, id="replay_step:{table_id}:{to}:{button}"):
    async def on_tap(self, ctx: Context, table_id: int, to: int, button: int) -> None:
        await ctx.turn_page(await _replay(ctx, table_id, to))


class Review(Control, id="review:{table_id}"):
    async def on_tap(self, ctx: Context, table_id: int) -> None:
        table, words = await _ended(ctx, table_id), ctx.words
        assert table.game
        person = table.person(ctx.actor.user)
        seat, asks = (table.seat_held(person), person.asks) if person and person.asks else (0, [])
        *_, found = await ctx.bot.spare_time.gather(
            ctx.actor.user, reviewing(table.game, seat, set(asks))
        )
        lines = review_text(words, found, names.in_sentences(words, table))
        await ctx.open_page(card(BLUE, text(words.say("### Your game in review"), *lines)))


async def _dealt(ctx: Context, table_id: int) -> Table:
    table = await ctx.look(table_id)
    if not table.game:
        raise Refused(Reason.NOT_DEALT)
    return table


async def _ended(ctx: Context, table_id: int) -> Table:
    table = await _dealt(ctx, table_id)
    if not table.ending:
        raise Refused(Reason.NOT_ENDED)
    return table


async def _replay(ctx: Context, table_id: int, step: int) -> ui.LayoutView:
    table, profile = await _ended(ctx, table_id), await ctx.bot.people.profile(ctx.actor.user)
    assert table.game
    earlier = await ctx.bot.spare_time.gather(ctx.actor.user, table.game.history())
    moments = [game for game, _ in earlier] + [table.game]
    return replay_page(ctx.words, table, moments, step, ctx.bot.card_emojis, profile.in_words)


def log_page(words: Words, table: Table, user: int, page: int | None) -> ui.LayoutView:
    """A page of the whole game; the last, unless one is named."""
    assert table.game
    view = table.game.table if table.seat_of(user) is None else turns.view_of(table, user)
    lines = story(words, table, view, 0) or [words.say("Nobody has asked yet.")]
    book = pages(lines, TEXT_LIMIT - 100)
    last = len(book) - 1
    page = last if page is None else min(page, last)
    title = words.say("### Log, page {page} of {pages}", page=page + 1, pages=len(book))
    return card(BLUE, text(title, *book[page]), *_steps(words, LogPage, table, page, last))


def replay_page(
    words: Words, table: Table, moments: list[Game], step: int, emojis: CardEmojis, in_words: bool
) -> ui.LayoutView:
    """An ended game after this many moves, with every hand face up."""
    assert table.game and table.ending
    last = len(moments) - 1
    step = min(step, last)
    game, called = moments[step], names.in_sentences(words, table)
    hands = []
    for seat, sets in enumerate(game.sets):
        hands += [f"**{called[seat]}** · {words.sets(len(sets), game.rules.set_size)}"]
        hands += [emojis.show(words, game.hand(seat), in_words)]
    hands.append(words.say("Pond: {cards}", cards=words.cards(game.pond)))
    told = narrate(words, game.table, called, len(moments[step - 1].events) if step else 0)
    title = words.say("### Replay, move {move} of {moves}", move=step, moves=last)
    happened = " ".join(told if step else [words.say("The cards as they were dealt."), *told])
    return card(
        BLUE,
        text(title, happened[: (TEXT_LIMIT - length(title, *hands)) // 2]),
        rule(),
        text(*hands),
        *_steps(words, ReplayStep, table, step, last),
    )


def _steps(words: Words, control: type[Control], table: Table, at: int, last: int) -> list[Part]:
    steps = [
        (words.say("First"), 0),
        (words.say("Back"), max(0, at - 1)),
        (words.say("Next"), min(last, at + 1)),
        (words.say("Last"), last),
    ]
    # `button` only keeps the ids of two buttons for one page apart.
    buttons = [
        control.button(label, on=to != at, table_id=table.id, to=to, button=number)
        for number, (label, to) in enumerate(steps)
    ]
    return rows(buttons) if last else []
