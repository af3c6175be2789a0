"""What has happened at a table, told within the room that a message has."""

from gofish_core import Asked, Laid, SeatView, TableView

from ...storage.records import Table
from .. import names, phrases, wording
from ..components import length

_SHORT_NAME = 8
_FEW = 6  # lines; more are set in small type, so that the buttons stay near on a phone


def story(table: Table, view: TableView | SeatView, start: int) -> list[str]:
    """The asks from event `start` on, with who came and went between them."""
    public = view.table if isinstance(view, SeatView) else view
    called = names.in_sentences(table)
    lines = wording.narrate(view, called, start)
    told = len(lines)

    def asks_from(event: int) -> int:
        return min(told, sum(isinstance(later, Asked) for later in public.events[event:]))

    for player in reversed(table.former):  # what came before a takeover keeps the earlier name
        if player.until > start:
            called[player.seat] = names.escape(names.short(table, player))
            view = public if isinstance(view, SeatView) and view.seat == player.seat else view
            earlier = told - asks_from(player.until)
            lines[:earlier] = wording.narrate(view, called, start)[:earlier]
    for notice in table.notices:
        if notice.at >= start and (person := table.person(notice.user)):
            line = phrases.NOTICES[notice.kind].format(name=names.escape(person.name))
            lines.insert(len(lines) - asks_from(notice.at), line)
    return lines


def recent(table: Table, view: TableView | SeatView, start: int, room: int) -> list[str]:
    """`story` if it fits, else the same asks in shorthand, else the last of those."""
    lines = story(table, view, start)
    lines = [("- " if len(lines) <= _FEW else "-# ") + line for line in lines]
    if length(*lines) <= room:
        return lines
    short = [names.escape(player.name[:_SHORT_NAME].strip()) for player in table.seats]
    if len(set(short)) < len(short):
        short = [f"#{seat + 1}" for seat in range(len(short))]
    lines = []
    for event in (view.table if isinstance(view, SeatView) else view).events[start:]:
        name = short[event.seat]
        if isinstance(event, Asked):
            facts = {"target": short[event.target], "rank": event.rank, "got": event.got}
            lines.append(phrases.SHORT_ASK.format(name=name, **facts))
        elif isinstance(event, Laid):
            lines.append(phrases.SHORT_LAID.format(name=name, rank=event.rank))
    kept = next(iter(pages(lines[::-1], room - length(phrases.SHORT_KEY, phrases.EARLIER))))
    return [phrases.EARLIER if len(kept) < len(lines) else "", phrases.SHORT_KEY, *kept[::-1]]


def pages(lines: list[str], room: int) -> list[list[str]]:
    """Lines in order, in as few pages as hold them. There is always one."""
    result: list[list[str]] = [[]]
    used = 0
    for line in lines:
        size = length(line)
        if used + size > room and result[-1]:
            result.append([])
            used = 0
        result[-1].append(line)
        used += size
    return result
