"""What has happened at a table: one line for each turn, with who came and went between them."""

from dataclasses import dataclass
from itertools import pairwise

from gofish_core import Asked, AskedCard, Card, Drew, Event, Laid, SeatView, TableView
from gofish_core.events import AnyAsked
from gofish_core.text import Words, phrase

from ...model import LogPage, Person, RemarkKind, TableFacts
from ..card_emojis import CardEmojis
from . import names
from .budget import TEXT_LIMIT, StoryText, last_that_fit

_LOG_PAGE = 40  # events
_SETS = {2: phrase("📚\xa0pair\xa0{rank}"), 4: phrase("📚\xa0book\xa0{rank}")}
_YOU, _STAND_IN = phrase("**You**: {turn}"), phrase("🤖 **For you**: {turn}")
_REMARKS = {
    RemarkKind.TIMEOUT: phrase("⏰ {name} ran out of time, so a computer played the turn."),
    RemarkKind.AWAY: phrase("⏰ {name} missed two turns, so a computer plays until they are back."),
    RemarkKind.BACK: phrase("👋 {name} is back."),
    RemarkKind.LEFT: phrase("🚪 {name} left, and a computer took the seat."),
    RemarkKind.REMOVED: phrase("🚪 {name} was removed, and a computer took the seat."),
    RemarkKind.TOOK_OVER: phrase("👋 {name} took over a computer's seat."),
    RemarkKind.RESIGNED: phrase("🏳️ {name} resigned, and a computer took the seat."),
    RemarkKind.CONCEDED: phrase("🏳️ {name} resigned."),
    RemarkKind.STOPPED: phrase("🏳️ {name} stopped the game."),
}


@dataclass(frozen=True, slots=True)
class Story:
    """Told to the whole table, or with `own` to one seat, which also hears what it drew."""

    words: Words
    table: TableFacts
    view: TableView
    own: SeatView | None = None
    emojis: CardEmojis | None = None

    def since(self, start: int, title: str = "", room: int = TEXT_LIMIT) -> StoryText:
        """The turns from an event on, or the last of them that fit."""
        lines = self.lines(start, len(self.view.events) + 1)
        kept = last_that_fit(lines, room) or lines[-1:]
        earlier = self.words.say("-# Earlier turns are in the **Log**.")
        return StoryText(title, [earlier, *kept] if len(kept) < len(lines) else lines, earlier)

    def pages(self, move: int) -> list[tuple[int, int]]:
        """The events of each page of the log, up to a move. A page begins with an ask."""
        events, starts = self.view.events[:move], [0]
        for index in range(_LOG_PAGE, len(events)):
            if index - starts[-1] >= _LOG_PAGE and isinstance(events[index], AnyAsked):
                starts.append(index)
        return list(pairwise([*starts, len(events) + 1]))

    def lines(self, start: int, end: int, as_of: LogPage | None = None) -> list[str]:
        words, table = self.words, self.table
        events = self.view.events[: as_of.move] if as_of else self.view.events
        remarks: dict[int, list[str]] = {}
        made = ((r, h) for h in table.humans for r in h.remarks if start <= r.move < end)
        for remark, human in sorted(made, key=lambda entry: entry[0].version):
            if as_of and remark.version >= as_of.version:
                break
            said = words.say(_REMARKS[remark.kind], name=names.escape(human.name))
            remarks.setdefault(remark.move, []).append(said)
        takeovers = {lost.move for p in table.seats + table.former for lost in p.unseated}
        lines: list[str] = []
        teller, called, me = None, [""], None
        drawn, stood_in = self._drawn_from(start), False
        for index in range(start, min(end, len(events) + 1)):
            if index == start or index in takeovers:
                teller, (called, me) = None, self._called(index)
            if index in remarks:
                teller, lines = None, lines + remarks[index]
            for event in events[index : index + 1]:
                cards = []
                if isinstance(event, Drew) and self.own and event.seat == self.own.seat:
                    cards = [drawn.pop() for _ in range(event.amount)]
                part = self._part(event, index, called, me, cards if event.seat == me else [])
                if event.seat == me and isinstance(event, AnyAsked):
                    before, stood_in = stood_in, not self._asked_in_person(me, index)
                    teller = teller if stood_in == before else None
                stood_in &= event.seat == me
                if event.seat == teller:
                    marked = not part[0].isalpha()  # then its emoji is separator enough
                    lines[-1] = f"{lines[-1]} {part}" if marked else words.series((lines[-1], part))
                elif event.seat == me:
                    lines.append(words.say(_STAND_IN if stood_in else _YOU, turn=part))
                else:
                    lines.append(words.say("{name}: {turn}", name=called[event.seat], turn=part))
                teller = event.seat
        return lines

    def _asked_in_person(self, seat: int, move: int) -> bool:
        player = self.table.seats[seat]
        return isinstance(player, Person) and move in player.asks

    def _called(self, move: int) -> tuple[list[str], int | None]:
        """Each seat's name at a move, and the reader's seat if it was theirs then."""
        players, own = names.holders(self.table, move), self.own
        me = own.seat if own and players[own.seat] is self.table.seats[own.seat] else None
        return names.in_story(self.words, self.table, players), me

    def _drawn_from(self, start: int) -> list[Card]:
        """What the reader's seat has drawn since an event, last first."""
        if not (own := self.own):
            return []
        draws = (e for e in self.view.events[start:] if isinstance(e, Drew) and e.seat == own.seat)
        return list(own.drawn[::-1][: sum(draw.amount for draw in draws)])

    def _part(
        self, event: Event, index: int, called: list[str], me: int | None, cards: list[Card]
    ) -> str:
        words = self.words
        match event:
            case Asked() | AskedCard():
                return _ask(words, event, called[event.target], event.target == me)
            case Laid():
                return words.say(_SETS[self.view.rules.set_size], rank=words.symbol(event.rank))
            case Drew(shown=Card() as card):
                return words.say("🍀\xa0drew {cards}", cards=words.symbol(card.rank))
            case Drew() if cards and self.emojis:
                return words.say("drew {cards}", cards=self.emojis.show(words, sorted(cards)))
            case Drew():
                before = self.view.events[index - 1] if index else None
                if isinstance(before, AnyAsked) and not before.got:
                    return words.say("drew")
                return words.count("empty hand, drew {n}", "empty hand, drew {n}", event.amount)
        return words.say("nobody to ask")


def _ask(words: Words, ask: AnyAsked, name: str, of_reader: bool) -> str:
    wanted = words.face(ask.card) if isinstance(ask, AskedCard) else words.symbol(ask.rank)
    facts = {"rank": wanted, "name": name, "n": ask.got}
    if not ask.got and of_reader:
        return words.say("❌\xa0no {rank} from **you**", **facts)
    if not ask.got:
        return words.say("❌\xa0no {rank} from {name}", **facts)
    cards = words.say("{rank}×{n}", **facts) if ask.got > 1 else facts["rank"]
    if of_reader:
        return words.say("🔻\xa0**took your {cards}**", cards=cards)
    return words.say("✅\xa0{cards} from {name}", cards=cards, name=name)
