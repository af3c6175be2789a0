"""The public message: the lobby, then the game, then the result. It reads no hand."""

from gofish_core import TableView

from ...storage.records import Table
from ...tables import results, timers
from .. import names, phrases, wording
from ..components import (
    BLUE,
    GOLD,
    PRIMARY,
    TEXT_LIMIT,
    Component,
    button,
    card,
    length,
    rows,
    rule,
    tap,
    text,
)
from ..wording import WORDS
from .lobby import lobby_message, rules_line, seat_name
from .story import recent


def table_message(table: Table) -> list[Component]:
    if not table.game:
        return lobby_message(table)
    view = table.game.table
    buttons = [button(phrases.LOG, tap("log", table.id))]
    if table.ending:
        head = [headline(table, view)]
        seats = standings(table, view)
        buttons[:0] = afterwards(table, rematch=True)
    else:
        head = [headline(table, view), deadline_line(table)]
        seats = [seat_line(table, view, seat) for seat in range(len(table.seats))]
        seats[view.turn] = phrases.SEAT_TO_PLAY.format(line=seats[view.turn])
        seats.append(phrases.POND.format(cards=WORDS.cards(view.pond)))
        buttons.insert(0, button(phrases.MY_HAND, tap("hand", table.id), PRIMARY))
        if any(not player.user or player.status in ("left", "removed") for player in table.seats):
            buttons += [button(phrases.JOIN, tap("join", table.id))] if table.guild else []
    footer = rules_line(table, phrases.RULES_FOOTER)
    start = final_asks(table) if table.ending else view.last_turn(view.turn)
    lines = recent(table, view, start, TEXT_LIMIT - length(*head, *seats, footer))
    return card(
        GOLD if table.ending else BLUE,
        text(*lines or [phrases.DEALT if not table.ending else ""]),
        text(*head),
        rule(),
        text(*seats, footer),
        *rows(buttons),
    )


def final_asks(table: Table) -> int:
    """The event from which an ended game is told: the last ask that a person made."""
    return max((player.asks[-1] for player in table.people if player.asks), default=0)


def headline(table: Table, view: TableView, me: int | None = None) -> str:
    if view.winners:
        return phrases.WON.format(outcome=wording.outcome(view, names.in_sentences(table), me))
    if table.ending:
        return phrases.ENDINGS[table.ending]
    if not table.present:
        return phrases.WAITING
    name = names.escape(table.seats[view.turn].name)
    return phrases.YOUR_TURN if view.turn == me else phrases.TURN.format(name=name)


def deadline_line(table: Table) -> str:
    deadline = timers.deadline(table)
    return phrases.DEADLINE.format(when=int(deadline)) if deadline else ""


def seat_line(table: Table, view: TableView, seat: int) -> str:
    laid = view.sets[seat]
    sets = WORDS.sets(len(laid), view.rules.set_size)
    if laid:
        ranks = " ".join(f"`{rank}`" for rank in sorted(laid))
        sets = phrases.SETS_LAID.format(sets=sets, ranks=ranks)
    cards = WORDS.cards(view.hand_sizes[seat])
    name = seat_name(table, table.seats[seat])
    if view.winners and view.rules.ending == "all-sets":  # every hand is empty
        return phrases.SEAT_AT_END.format(name=name, sets=sets)
    return phrases.SEAT[bool(laid or table.ending)].format(name=name, cards=cards, sets=sets)


def standings(table: Table, view: TableView) -> list[str]:
    places = view.places
    lines = [
        phrases.STANDING.format(place=places[seat], line=seat_line(table, view, seat))
        for seat in sorted(range(len(places)), key=places.__getitem__)
    ]
    lines += ["\n" + phrases.RATINGS] if table.rated else []
    for ahead, player in results.finishing_order(table):
        if player.rating:
            before, after = player.rating
            line = phrases.RATING_CHANGE.format(
                name=names.escape(player.name), before=before, after=after, change=after - before
            )
            lines.append(phrases.FORFEITED.format(line=line) if player.quit and ahead else line)
    return lines


def afterwards(table: Table, rematch: bool) -> list[Component]:
    return [
        *([button(phrases.REMATCH, tap("rematch", table.id), PRIMARY)] if rematch else []),
        button(phrases.REPLAY, tap("replay", table.id)),
        button(phrases.REVIEW, tap("review", table.id)),
    ]


def ping_message(table: Table, user: int) -> list[Component]:
    ping = phrases.PING.format(user=user, when=int(timers.deadline(table) or 0))
    return [text(ping), *rows([button(phrases.MY_HAND, tap("hand", table.id), PRIMARY)])]
