"""The public message before the deal."""

from ...storage.records import Player, Table
from ...tables import lobby, timers
from .. import names, phrases, wording
from ..components import (
    BLUE,
    GREY,
    PRIMARY,
    SUCCESS,
    Component,
    button,
    card,
    rows,
    rule,
    tap,
    text,
)


def seat_name(table: Table, player: Player) -> str:
    """A seat's name with who is playing it, for lists."""
    name = names.escape(names.label(table, player))
    return (phrases.STATUS[player.status] if player.user else phrases.COMPUTER).format(name=name)


def rules_line(table: Table, form: str) -> str:
    rules = table.options.rules
    return form.format(name=wording.rules_name(rules), brief=wording.rules_in_brief(rules))


def lobby_message(table: Table) -> list[Component]:
    if table.ending:
        return card(GREY, text(phrases.LOBBY_CLOSED))
    seats, host = [], ""
    for player in table.seats:
        name = seat_name(table, player)
        if player.user == table.host:
            host, name = name, phrases.HOST.format(name=name)
        seats.append(f"- {name}")
    call = phrases.LOBBY_CALL if len(table.seats) > 1 else phrases.LOBBY_ALONE
    if any(player.status == "invited" for player in table.seats):
        call = phrases.LOBBY_REMATCH
    options = table.options
    return card(
        BLUE,
        text(phrases.LOBBY_TITLE, call.format(host=host)),
        text(phrases.LOBBY_SEATS.format(seats=len(seats), most=options.rules.max_seats), *seats),
        rule(),
        text(
            rules_line(table, phrases.RULES),
            f"{phrases.TIMERS[options.timer]} {phrases.RATED[lobby.why_unrated(table)]}",
            phrases.LOBBY_CLOSES.format(when=int(timers.next_alarm(table) or 0)),
        ),
        *rows(
            [
                button(phrases.JOIN, tap("join", table.id), PRIMARY),
                button(phrases.DEAL, tap("deal", table.id), SUCCESS),
                button(phrases.LEAVE, tap("leave", table.id)),
            ]
        ),
        *rows(
            [
                button(phrases.ADD_COMPUTER, tap("computer", table.id)),
                button(phrases.HOUSE_RULES, tap("rules", table.id)),
            ]
        ),
    )
