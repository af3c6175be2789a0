"""Playing: asking, laying, hands and hints."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

from discord import app_commands
from discord.app_commands import Choice
from discord.app_commands import locale_str as _

from gofish_core import GoFishError
from gofish_core.computer import advice
from gofish_core.text import Words
from gofish_core.text.advice import hint_text
from gofish_core.text.typed import ranks_meant, read_suit

from ..model import Table
from ..tables import turns
from ..tables.play import CameBack, NeedsSuit, NeedsTarget, Played
from ..tables.refusals import Reason, Refused
from .delivery.slots import Page
from .interaction import Context, Control, Interaction, Typed, gofish, in_context, suggest
from .refusals import explain
from .render import names


@app_commands.command(description=_("Ask another player for a rank"))
@app_commands.describe(
    rank=_("2 to 10, J, Q, K or A; in authors, a card such as 7h"), player=_("Which player")
)
@in_context
async def ask(ctx: Context, rank: Typed, player: Typed | None = None) -> None:
    match await ctx.bot.play.ask_typed(ctx.actor, ctx.words, rank, player):
        case Played(table):
            await ctx.post_table(table)
            if table.is_at(ctx.actor) and ctx.bot.delivery.lacks_panel(table, ctx.actor.user):
                await ctx.post_hand(table)
        case NeedsTarget(table, rank_index):
            await ctx.post_hand(table, Page(picking=rank_index))
        case NeedsSuit(table, rank_index):
            await ctx.post_hand(table, Page(suits=rank_index))
        case CameBack(table):
            await ctx.post_hand(table)


@ask.autocomplete("rank")
async def _ranks(interaction: Interaction, typed: str) -> list[Choice[str]]:
    def offer(words: Words, table: Table, user: int) -> Iterable[tuple[str, str]]:
        ranks, meant = turns.view_of(table, user).ranks, ranks_meant(words, typed)
        if table.options.rules.exact:  # a suggestion would replace a typed suit, and 7s is a card
            suited = read_suit(words, typed) is not None
            return [
                (words.rank(r).one.forms[0], str(r)) for r in ranks if r in meant and not suited
            ]
        # The parser takes the names too, since a client may send either.
        return [(words.rank(rank).many.forms[0], str(rank)) for rank in ranks if rank in meant]

    return await suggest(interaction, offer)


@ask.autocomplete("player")
async def _targets(interaction: Interaction, typed: str) -> list[Choice[str]]:
    def offer(words: Words, table: Table, user: int) -> Iterable[tuple[str, str]]:
        return player_choices(words, table, turns.view_of(table, user).targets, typed)

    return await suggest(interaction, offer)


def player_choices(
    words: Words, table: Table, seats: list[int], typed: str
) -> list[tuple[str, str]]:
    players, part = [table.seats[seat] for seat in seats], typed.strip().casefold()
    return [(names.label(words, table, p), p.name) for p in players if part in p.name.casefold()]


@asynccontextmanager
async def _refusal_on_hand(ctx: Context, table_id: int) -> AsyncIterator[None]:
    """A tap on a hand that is refused redraws that hand, with the reason."""
    try:
        yield
    except (Refused, GoFishError) as refusal:
        await ctx.redraw_hand(await ctx.look(table_id), Page(f"⚠️ {explain(ctx.words, refusal)}"))


class AskRank(Control, id="ask:{table_id}:{owner}:{move}:{target}:{rank_index}"):
    """`rank_index` is its position among the buttons, which says nothing of the hand."""

    async def on_tap(
        self, ctx: Context, table_id: int, move: int, target: int, rank_index: int
    ) -> None:
        async with _refusal_on_hand(ctx, table_id):
            ctx.bot.rank_taps.check(ctx.interaction)
            await ctx.redraw_hand(
                (await ctx.bot.play.ask_tapped(ctx.actor, table_id, move, target, rank_index)).table
            )


class ShowSuits(Control, id="suits:{table_id}:{owner}:{move}:{rank_index}"):
    """A rank's button where an ask names a card. The cards then appear as `AskRank`s."""

    async def on_tap(self, ctx: Context, table_id: int, move: int, rank_index: int) -> None:
        ctx.bot.rank_taps.note(ctx.interaction)  # a second tap would land on a card
        async with _refusal_on_hand(ctx, table_id):
            table = await ctx.look(table_id)
            if rank_index >= len(turns.view_to_move(table, ctx.actor.user, move).ranks):
                raise Refused(Reason.STALE)
            await ctx.redraw_hand(table, Page(suits=rank_index))


class PickTarget(Control, id="pick:{table_id}:{owner}:{move}:{target}:{rank_index}"):
    """Finishes an `/ask` that named nobody. The picker then turns into the player's hand."""

    async def on_tap(
        self, ctx: Context, table_id: int, move: int, target: int, rank_index: int
    ) -> None:
        async with _refusal_on_hand(ctx, table_id):
            match await ctx.bot.play.ask_tapped(
                ctx.actor, table_id, move, target, rank_index, picked=True
            ):
                case Played(table):
                    await ctx.post_table(table)
                case CameBack(table):
                    await ctx.redraw_hand(table)


class LaySet(Control, id="lay:{table_id}:{owner}:{move}:{index}"):
    async def on_tap(self, ctx: Context, table_id: int, move: int, index: int) -> None:
        async with _refusal_on_hand(ctx, table_id):
            ctx.bot.rank_taps.check(ctx.interaction)
            await ctx.redraw_hand(await ctx.bot.play.lay(ctx.actor, table_id, move, index))


class Aim(Control, id="target:{table_id}:{owner}:{target}"):
    async def on_tap(self, ctx: Context, table_id: int, target: int) -> None:
        async with _refusal_on_hand(ctx, table_id):
            await ctx.redraw_hand(await ctx.bot.play.aim(ctx.actor, table_id, target))


class AimMenu(Control, id="aim:{table_id}:{owner}"):
    async def on_tap(self, ctx: Context, table_id: int) -> None:
        async with _refusal_on_hand(ctx, table_id):
            await ctx.redraw_hand(await ctx.bot.play.aim(ctx.actor, table_id, self.picked))


class Refresh(Control, id="refresh:{table_id}:{owner}"):
    async def on_tap(self, ctx: Context, table_id: int) -> None:
        await ctx.redraw_hand(await ctx.look(table_id))


@gofish.command(description=_("Show your hand to you alone, with buttons to ask"))
@in_context
async def hand(ctx: Context) -> None:
    await _show_hand(ctx, await ctx.look())


class MyHand(Control, id="hand:{table_id}"):
    async def on_tap(self, ctx: Context, table_id: int) -> None:
        table, tapped = await ctx.look(table_id), ctx.interaction.message
        public = tapped and not tapped.flags.ephemeral and table.is_at(ctx.actor)
        if tapped and public and table.venue.tokens_only and not tapped.content:  # not a notice
            await ctx.redraw_table(table)  # which is the only way to renew its token
        await _show_hand(ctx, table)
        if tapped and public:
            ctx.bot.delivery.clear_away(table, tapped.id)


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
    table = await ctx.look()
    await ctx.post_hand(table, _hint(ctx, table))


class Hint(Control, id="hint:{table_id}"):
    async def on_tap(self, ctx: Context, table_id: int) -> None:
        async with _refusal_on_hand(ctx, table_id):
            table = await ctx.look(table_id)
            await ctx.redraw_hand(table, _hint(ctx, table))


def _hint(ctx: Context, table: Table) -> Page:
    if not turns.hints_allowed(table):
        raise Refused(Reason.NO_HINTS)
    best = advice.hint(turns.view_to_move(table, ctx.actor.user))
    return Page(f"💡 {hint_text(ctx.words, best, names.in_sentences(ctx.words, table))}")
