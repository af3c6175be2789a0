"""What has happened at a table, told within the room that a message has."""

from gofish_core import Asked, Laid, SeatView, TableView
from gofish_core.text import Words, phrase
from gofish_core.text.narration import narrate

from ...model import RemarkKind, TableFacts
from . import names
from .parts import length

_SHORT_NAME = 8
_FEW = 6  # lines; more are set in small type, so that the buttons stay near on a phone
_REMARKS = {
    RemarkKind.TIMEOUT: phrase("⏰ {name} ran out of time, so a computer played the turn."),
    RemarkKind.AWAY: phrase("⏰ {name} missed two turns, so a computer plays until they are back."),
    RemarkKind.BACK: phrase("👋 {name} is back."),
    RemarkKind.LEFT: phrase("🚪 {name} left, and a computer took the seat."),
    RemarkKind.REMOVED: phrase("🚪 {name} was removed, and a computer took the seat."),
    RemarkKind.TOOK_OVER: phrase("👋 {name} took over a computer's seat."),
    RemarkKind.RESIGNED: phrase("🏳️ {name} resigned, and a computer took the seat."),
    RemarkKind.STOPPED: phrase("🏳️ {name} stopped the game."),
}


def story(words: Words, table: TableFacts, view: TableView | SeatView, start: int) -> list[str]:
    """The asks from event `start` on, with who came and went between them."""
    public = view.table if isinstance(view, SeatView) else view
    called = names.in_sentences(words, table)
    lines = narrate(words, view, called, start)
    told = len(lines)

    def asks_from(event: int) -> int:
        return min(told, sum(isinstance(later, Asked) for later in public.events[event:]))

    # What came before a takeover keeps the earlier name, and was not the reader's own play.
    takeovers = [(lost, p) for p in table.seats + table.former for lost in p.unseated]
    for lost, player in sorted(takeovers, key=lambda entry: entry[0].move)[::-1]:
        if lost.move > start:
            called[lost.seat] = names.escape(names.short(words, table, player))
            view = public if isinstance(view, SeatView) and view.seat == lost.seat else view
            earlier = told - asks_from(lost.move)
            lines[:earlier] = narrate(words, view, called, start)[:earlier]
    remarks = [(r, human) for human in table.humans for r in human.remarks if r.move >= start]
    for remark, human in sorted(remarks, key=lambda entry: (entry[0].move, entry[0].version)):
        line = words.say(_REMARKS[remark.kind], name=names.escape(human.name))
        lines.insert(len(lines) - asks_from(remark.move), line)
    return lines


def recent(
    words: Words, table: TableFacts, view: TableView | SeatView, start: int, room: int
) -> list[str]:
    """`story` if it fits, else the same asks in shorthand, else the last of those."""
    lines = story(words, table, view, start)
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
            lines.append(f"{name}→{short[event.target]} {event.rank}: {event.got}")
        elif isinstance(event, Laid):
            lines.append(words.say("{name} laid {rank}", name=name, rank=event.rank))
    key = words.say("-# In short: asker→asked rank: cards caught")
    earlier = words.say("-# Earlier asks are in the **Log**.")
    kept = next(iter(pages(lines[::-1], room - length(key, earlier))))
    return [earlier if len(kept) < len(lines) else "", key, *kept[::-1]]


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
