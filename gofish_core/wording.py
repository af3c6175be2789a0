"""Events, hands, rules and results as text, for both front ends."""

from collections.abc import Iterable, Sequence

from . import phrases
from .cards import Card, Rank
from .events import Asked, Drew, Laid
from .moves import IllegalMove
from .rules import PRESETS, Rules
from .views import SeatView, TableView


def counted(n: int, forms: tuple[str, str]) -> str:
    return forms[n != 1].format(n=n)


def listed(items: Iterable[str]) -> str:
    """`a`, `a and b`, `a, b and c`."""
    *rest, last = items
    return phrases.AND.format(rest=", ".join(rest), last=last) if rest else last


def card_name(card: Card) -> str:
    return phrases.CARD.format(rank=phrases.RANK[card.rank], suit=phrases.SUITS[card.suit])


def typed_rank(text: str, view: SeatView) -> Rank:
    """Read the rank a player typed, or refuse it with the ranks they can ask for."""
    try:
        return Rank.parse(text)
    except ValueError as error:
        choices = phrases.YOU_CAN_ASK.format(ranks=", ".join(map(str, view.ranks)))
        raise IllegalMove(f"{error} {choices}") from None


def rules_name(rules: Rules) -> str:
    return next((name for name in PRESETS if PRESETS[name] == rules), phrases.HOUSE_RULES)


def option_sentence(option: str, value: object) -> str:
    if option == "cards" and isinstance(value, int):
        return counted(value, phrases.CARDS_DEALT)
    return phrases.OPTIONS[option][value]


def rules_in_full(rules: Rules) -> list[str]:
    return [option_sentence(*item) for item in rules._asdict().items()]


def rules_in_brief(rules: Rules) -> str:
    """A preset in a sentence. House rules: the set, the winner, and what is not classic."""
    if rules in PRESETS.values():
        return phrases.PRESETS[rules_name(rules)]
    classic = PRESETS["classic"]._asdict() | {"refill": "never"}
    return " ".join(
        option_sentence(option, value)
        for option, value in rules._asdict().items()
        if option in ("set_size", "winner")
        or (value != classic[option] and (option, value) != ("refill", "turn"))
    )


def narrate(view: TableView | SeatView, names: Sequence[str], start: int = 0) -> list[str]:
    """One line for each ask from event `start` on. A seat's view adds what that seat drew."""
    table, me = (view.table, view.seat) if isinstance(view, SeatView) else (view, None)
    events = table.events
    drawn = list(view.drawn) if isinstance(view, SeatView) else []
    lines: list[str] = []
    sentences: list[str] = []
    for index in range(len(events) - 1, start - 1, -1):  # backwards, to match draws from the end
        event = events[index]
        reader = "actor" if event.seat == me else "other"
        name = names[event.seat]
        if isinstance(event, Asked):
            fished = index + 1 < len(events) and isinstance(events[index + 1], Drew)
            if not event.got and not fished and event.seat == me:
                sentences.append(phrases.POND_EMPTY)
            forms = phrases.CAUGHT if event.got else phrases.MISSED
            text = forms["target" if event.target == me else reader].format(
                name=name,
                target=names[event.target],
                ranks=phrases.RANKS[event.rank],
                got=event.got,
            )
        elif isinstance(event, Drew):
            before = events[index - 1] if index else None
            fishing = isinstance(before, Asked) and not before.got
            forms = (
                phrases.LUCKY if event.shown else phrases.FISHED if fishing else phrases.REFILLED
            )
            own = sorted(drawn.pop() for _ in range(event.amount)) if event.seat == me else []
            cards = [event.shown] if event.shown else own
            named = listed(map(card_name, cards)) if cards else ""
            text = forms[reader].format(name=name, cards=named, got=event.amount)
        elif isinstance(event, Laid):
            forms = phrases.LAID[table.rules.set_size]
            text = forms[reader].format(name=name, ranks=phrases.RANKS[event.rank])
        else:
            text = phrases.PASSED[reader].format(name=name)
        if text:
            sentences.append(text)
        if sentences and (isinstance(event, Asked) or index == start):
            lines.append(" ".join(reversed(sentences)))
            sentences = []
    return lines[::-1]


def last_turn(table: TableView, seat: int) -> int:
    """The event at which a seat's previous turn made its last ask, or 0 if it has had none."""
    this_turn = seat == table.turn
    for index in range(len(table.events) - 1, -1, -1):
        event = table.events[index]
        if isinstance(event, Asked):
            if event.seat != seat:
                this_turn = False
            elif not this_turn:
                return index
    return 0


def outcome(table: TableView, names: Sequence[str], me: int | None = None) -> str:
    """Who won a finished game."""
    if table.winners == (me,):
        return phrases.YOU_WIN
    who = listed(phrases.YOU if seat == me else names[seat] for seat in table.winners)
    return (phrases.TIE if len(table.winners) > 1 else phrases.WINS).format(names=who)
