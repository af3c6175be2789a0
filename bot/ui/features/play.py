"""Playing: asking, laying, hands and hints."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial

from discord import app_commands
from discord.app_commands import locale_str as _

from gofish_core import GoFishError, Lay, Rank, SeatView
from gofish_core.computer import advice
from gofish_core.text import Words
from gofish_core.text.advice import hint_text
from gofish_core.text.typed import cards_meant, ranks_meant, read_suit

from ...model import Table
from ...refusals import Refusal, Refused
from ...tables import turns
from ...tables.play import MoveOutcome, Tap
from ..context import Context, explain
from ..delivery.slots import Page
from ..inputs import Offers, Typed, gofish, in_context, player_choices, suggesting
from ..render import controls, names

_MOST_OFFERS = 25  # that Discord takes


@app_commands.command(description=_("Ask another player for a rank"))
@app_commands.describe(
    rank=_("2 to 10, J, Q, K or A; in authors, a card such as 7h"), player=_("Which player")
)
@in_context
async def ask(ctx: Context, rank: Typed, player: Typed | None = None) -> None:
    asked = await ctx.play.ask_typed(ctx.actor, ctx.words, rank, player)
    if asked.played:
        await ctx.post_table(asked.table)
        await ctx.add_panel(asked.table)
    else:
        await ctx.post_hand(asked.table, Page(picking=asked.needs_target, suits=asked.needs_suit))


@ask.autocomplete("rank")
@suggesting
def _ranks(words: Words, table: Table, user: int, typed: str) -> Offers:
    view, meant = turns.view_of(table, user), ranks_meant(words, typed)
    ranks = [rank for rank in view.ranks if rank in meant]
    if table.options.rules.exact:
        return _cards(words, view, ranks, typed)
    # The parser takes these names too, as a client may send them.
    return [(words.rank(rank).many.forms[0], str(rank)) for rank in ranks]


def _cards(words: Words, view: SeatView, ranks: list[Rank], typed: str) -> Offers:
    """Ranks, and the cards of a lone one. No rank is offered that would replace a typed suit."""
    if ranks and read_suit(words, typed.replace(" ", "")) is None:
        cards = [] if ranks[1:] else view.cards(ranks[0])
    else:
        legal = (card for rank in view.ranks for card in view.cards(rank))
        ranks, cards = [], cards_meant(words, typed, legal)[:_MOST_OFFERS]
    by_rank = [(words.rank(rank).one.forms[0], str(rank)) for rank in ranks]
    return by_rank + [(words.card(card).forms[0], str(card)) for card in cards]


@ask.autocomplete("player")
@suggesting
def _targets(words: Words, table: Table, user: int, typed: str) -> Offers:
    return player_choices(words, table, turns.view_of(table, user).targets, typed)


@asynccontextmanager
async def _refusal_on_hand(ctx: Context, table_id: int) -> AsyncIterator[None]:
    """A tap on a hand that is refused redraws that hand, with the reason."""
    try:
        yield
    except (Refused, GoFishError) as refusal:
        await ctx.redraw_hand(await ctx.look(table_id), Page(f"⚠️ {explain(ctx.words, refusal)}"))


async def _guarded(ctx: Context, play: Callable[[], Awaitable[MoveOutcome]]) -> MoveOutcome:
    return await ctx.services.double_taps.guard(ctx.interaction, play)


@controls.ASK_RANK.on_tap
async def _ask_rank(ctx: Context, table_id: int, **ask: int) -> None:
    async with _refusal_on_hand(ctx, table_id):
        asked = await _guarded(ctx, partial(ctx.play.ask_tapped, ctx.actor, table_id, Tap(**ask)))
        await ctx.redraw_hand(asked.table)


@controls.SHOW_SUITS.on_tap
async def _show_suits(ctx: Context, table_id: int, move: int, rank_index: int) -> None:
    """A rank's button where an ask names a card. It shows a button for each card."""
    async with _refusal_on_hand(ctx, table_id):
        table = await ctx.look(table_id)
        if rank_index >= len(turns.view_to_move(table, ctx.actor.user, move).ranks):
            raise Refused(Refusal.STALE)
        await ctx.redraw_hand(table, Page(suits=rank_index))


@controls.PICK_TARGET.on_tap
async def _pick_target(ctx: Context, table_id: int, **ask: int) -> None:
    """Finishes an `/ask` that named nobody. The picker then turns into the player's hand."""
    async with _refusal_on_hand(ctx, table_id):
        play = partial(ctx.play.ask_tapped, ctx.actor, table_id, Tap(**ask), picked=True)
        asked = await _guarded(ctx, play)
        await (ctx.post_table if asked.played else ctx.redraw_hand)(asked.table)


@controls.LAY_SET.on_tap
async def _lay_set(ctx: Context, table_id: int, move: int, index: int) -> None:
    async with _refusal_on_hand(ctx, table_id):
        laid = await _guarded(ctx, partial(ctx.play.lay, ctx.actor, table_id, move, index))
        await ctx.redraw_hand(laid.table)


@controls.AIM.on_tap
@controls.AIM_MENU.on_tap
async def _aim(ctx: Context, table_id: int, target: int | None = None) -> None:
    async with _refusal_on_hand(ctx, table_id):
        target = ctx.picked if target is None else target
        await ctx.redraw_hand(await ctx.play.aim(ctx.actor, table_id, target))


@controls.REFRESH.on_tap
async def _refresh(ctx: Context, table_id: int) -> None:
    await ctx.redraw_hand(await ctx.look(table_id))


@gofish.command(description=_("Show your hand to you alone, with buttons to ask"))
@in_context
async def hand(ctx: Context) -> None:
    await _show_hand(ctx, await ctx.look())


@controls.MY_HAND.on_tap
async def _my_hand(ctx: Context, table_id: int) -> None:
    async with ctx.beside_table(table := await ctx.look(table_id)):
        await _show_hand(ctx, table)


async def _show_hand(ctx: Context, table: Table) -> None:
    turns.view_of(table, ctx.actor.user)  # refuses anyone who has no hand
    await ctx.post_hand(table)


@gofish.command(name="table", description=_("Bring the table down to the bottom of the channel"))
@in_context
async def show_table(ctx: Context) -> None:
    table = await ctx.look()
    await (ctx.post_table(table) if table.is_at(ctx.actor) else _show_hand(ctx, table))


@gofish.command(description=_("Get a private hint for your turn"))
@in_context
async def hint(ctx: Context) -> None:
    await ctx.post_hand(*await _hint(ctx, await ctx.look()))


@controls.HINT.on_tap
async def _tap_hint(ctx: Context, table_id: int) -> None:
    async with _refusal_on_hand(ctx, table_id):
        await ctx.redraw_hand(*await _hint(ctx, await ctx.look(table_id)))


async def _hint(ctx: Context, table: Table) -> tuple[Table, Page]:
    """The hand's buttons are aimed at whomever it says to ask."""
    if not turns.hints_allowed(table):
        raise Refused(Refusal.NO_HINTS)
    best, move = advice.hint(view := turns.view_to_move(table, ctx.actor.user)), table.move
    called = names.in_sentences(ctx.words, table, move)
    if not isinstance(best.move, Lay) and view.targets[1:]:
        table = await ctx.play.aim(ctx.actor, table.id, best.move.target)
        turns.view_to_move(table, ctx.actor.user, move)  # refuses if the game has moved on
    return table, Page(f"💡 {hint_text(ctx.words, best, called)}")
