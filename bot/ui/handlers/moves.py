"""Asking, laying, and the hand and table that they are done from."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from gofish_core import Ask, IllegalMove, Move, SeatView
from gofish_core.computer.advice import hint as advise
from gofish_core.text.advice import hint_text

from ...storage.records import Table
from ...tables import play, seating
from ...tables.refusals import Refused
from ...tables.service import HERE
from .. import names
from ..call import Call
from ..refusals import explain
from ..wording import WORDS

T = TypeVar("T")


class _NeedsTarget(Refused):
    """A good rank, with several players who could be asked for it."""

    def __init__(self, place: int) -> None:
        super().__init__("no_such_player")
        self.place = place


async def ask(call: Call, rank_text: str, player: str | None) -> None:
    def action(table: Table) -> None:
        view = play.view_to_move(table, call.actor.user)
        try:
            rank = WORDS.typed_rank(rank_text, view)
        except IllegalMove as error:
            raise Refused("illegal", why=str(error)) from None
        move = Ask(seating.named(table, player) if player else view.targets[0], rank)
        if not player and len(view.targets) > 1:
            play.after(table, move)  # refuse a bad rank now, not after asking whom
            raise _NeedsTarget(view.ranks.index(rank))
        play.make(table, view, move)

    try:
        table = await call.act(HERE, action)
    except _NeedsTarget as need:
        assert need.table
        await call.post_hand(need.table, need.place)
        if need.changed:
            call.use.answers.publish(need.table)
    else:
        await call.post_table(table)


async def tap_ask(call: Call, table_id: int, move: int, target: int, place: int) -> None:
    if table := await _tap(call, table_id, move, lambda view: Ask(target, _at(view.ranks, place))):
        await call.redraw(table, call.clicked_hand)


async def tap_pick(call: Call, table_id: int, move: int, target: int, place: int) -> None:
    """Finish an `/ask` from its picker, which then turns into the player's hand."""
    if table := await _tap(call, table_id, move, lambda view: Ask(target, _at(view.ranks, place))):
        await call.post_table(table)


async def tap_lay(call: Call, table_id: int, move: int, place: int) -> None:
    if table := await _tap(call, table_id, move, lambda view: _at(view.legal_lays, place)):
        await call.redraw(table, call.clicked_hand)


async def tap_target(call: Call, table_id: int, target: int) -> None:
    def action(table: Table) -> None:
        view = play.view_of(table, call.actor.user)
        if target not in view.targets:
            raise Refused("stale")
        table.seats[view.seat].target = target

    if table := await _act_or_refresh(call, table_id, action):
        await call.redraw(table, call.clicked_hand)


async def _tap(
    call: Call, table_id: int, move: int, chosen: Callable[[SeatView], Move]
) -> Table | None:
    def action(table: Table) -> None:
        view = play.view_to_move(table, call.actor.user, move)
        play.make(table, view, chosen(view))

    return await _act_or_refresh(call, table_id, action)


async def _act_or_refresh(
    call: Call, table_id: int, action: Callable[[Table], None]
) -> Table | None:
    """A tap on a hand that is refused redraws that hand, with the reason."""
    try:
        return await call.act(table_id, action)
    except Refused as refusal:
        if not refusal.table:
            raise
        if refusal.changed:
            call.use.answers.publish(refusal.table)
        await call.refresh_hand(refusal.table, explain(refusal))
        return None


def _at(choices: Sequence[T], place: int) -> T:
    if place >= len(choices):
        raise Refused("stale")
    return choices[place]


async def refresh(call: Call, table_id: int) -> None:
    await call.refresh_hand(await call.look(table_id))


async def hand(call: Call, table_id: int = HERE) -> None:
    table = await call.look(table_id)
    play.view_of(table, call.actor.user)
    await call.post_hand(table)
    clicked = call.interaction.message
    if clicked and not clicked.flags.ephemeral and table.channel == call.actor.channel:
        call.use.answers.clear_away(table, clicked.id)


async def show_table(call: Call) -> None:
    await call.post_table(await call.look(HERE))


async def hint(call: Call, table_id: int = HERE) -> None:
    table = await call.look(table_id)
    if not play.hints_allowed(table):
        raise Refused("no_hints")
    view = play.view_to_move(table, call.actor.user)
    await call.reply.private(hint_text(WORDS, advise(view), names.in_sentences(table)))


def rank_choices(table: Table, user: int, typed: str) -> list[tuple[str, str]]:
    """The names are ones that the parser takes too, since a client may send either."""
    typed = typed.strip().casefold()
    return [
        (WORDS.rank(rank).many, str(rank))
        for rank in play.view_of(table, user).ranks
        if any(name.casefold().startswith(typed) for name in (WORDS.rank(rank).many, rank.name))
    ]


def target_choices(table: Table, user: int, typed: str) -> list[tuple[str, str]]:
    return _players(table, play.view_of(table, user).targets, typed)


def removal_choices(table: Table, user: int, typed: str) -> list[tuple[str, str]]:
    seats = [s for s, p in enumerate(table.seats) if p.user != user and (p.user or not table.game)]
    return _players(table, seats, typed)


def _players(table: Table, seats: list[int], typed: str) -> list[tuple[str, str]]:
    players = [table.seats[seat] for seat in seats]
    typed = typed.strip().casefold()
    return [(names.label(table, p), p.name) for p in players if typed in p.name.casefold()]
