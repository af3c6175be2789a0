"""Events and results in words, as one seat or the whole table would hear them."""

from collections.abc import Sequence

from ..cards import Card
from ..events import AnyAsked, Asked, AskedCard, Drew, Laid
from ..views import SeatView, TableView
from ..words import Words, phrase

# By the size of a set.
_YOU_LAID = {
    2: phrase("You laid a pair of {rank.many}."),
    4: phrase("You laid a book of {rank.many}."),
}
_THEY_LAID = {
    2: phrase("{name} laid a pair of {rank.many}."),
    4: phrase("{name} laid a book of {rank.many}."),
}
_WAITING = {
    2: phrase("Pairs that you were dealt go down after your first ask."),
    4: phrase("Books that you were dealt go down after your first ask."),
}
# By whether the ask caught.
_YOU_NAMED = (
    phrase("You asked {target} for the {card}. Go fish!"),
    phrase("You asked {target} for the {card} and got it."),
)
_NAMED_TO_YOU = (
    phrase("{name} asked you for the {card}. Go fish!"),
    phrase("{name} asked you for the {card} and got it."),
)
_THEY_NAMED = (
    phrase("{name} asked {target} for the {card}. Go fish!"),
    phrase("{name} asked {target} for the {card} and got it."),
)


def narrate(
    words: Words, view: TableView | SeatView, names: Sequence[str], start: int = 0
) -> list[str]:
    """The lines of `story` alone."""
    return [line for _, line in story(words, view, names, start)]


def story(
    words: Words, view: TableView | SeatView, names: Sequence[str], start: int = 0
) -> list[tuple[int, str]]:
    """A line, with its first event's number, for each ask or change of player from `start` on."""
    table, me = (view.table, view.seat) if isinstance(view, SeatView) else (view, None)
    events = table.events
    drawn = list(view.drawn) if isinstance(view, SeatView) else []
    lines: list[tuple[int, str]] = []
    sentences: list[str] = []
    for index in range(len(events) - 1, start - 1, -1):  # backwards, to match draws from the end
        event = events[index]
        mine, name = event.seat == me, names[event.seat]
        if isinstance(event, Asked):
            fished = index + 1 < len(events) and isinstance(events[index + 1], Drew)
            if mine and not event.got and not fished:
                sentences.append(words.say("The pond is empty."))
            text = (_caught if event.got else _missed)(words, event, names, me)
        elif isinstance(event, AskedCard):
            text = _asked_card(words, event, names, me)
        elif isinstance(event, Drew):
            before = events[index - 1] if index else None
            fishing = isinstance(before, Asked) and not before.got
            if mine:
                cards = sorted(drawn.pop() for _ in range(event.amount))
                text = _you_drew(words, event, cards, fishing)
            else:
                text = _they_drew(words, event, name, fishing)
        elif isinstance(event, Laid):
            message = (_YOU_LAID if mine else _THEY_LAID)[table.rules.set_size]
            text = words.say(message, name=name, rank=words.rank(event.rank))
        elif mine:
            text = words.say("You had nobody to ask.")
        else:
            text = words.say("{name} had nobody to ask.", name=name)
        sentences.append(text)
        if isinstance(event, AnyAsked) or index == start or events[index - 1].seat != event.seat:
            lines.append((index, " ".join(reversed(sentences))))
            sentences = []
    return lines[::-1]


def waiting_sets(words: Words, view: SeatView) -> str:
    """Why a complete set is still in this hand, or nothing if none is waiting."""
    rules = view.table.rules
    if rules.laying == "first-ask" and view.hand.sets(rules.set_size):
        return words.say(_WAITING[rules.set_size])
    return ""


def outcome(words: Words, others: Sequence[str], me: bool = False) -> str:
    """Who won: these other players, and perhaps the reader."""
    if not me:
        if len(others) == 1:
            return words.say("{name} wins!", name=others[0])
        return words.say("It is a tie between {names}.", names=words.listed(others))
    if not others:
        return words.say("You win!")
    if len(others) == 1:
        return words.say("It is a tie between you and {name}.", name=others[0])
    return words.say("It is a tie between you, {names}.", names=words.listed(others))


def _caught(words: Words, ask: Asked, names: Sequence[str], me: int | None) -> str:
    facts = {"name": names[ask.seat], "target": names[ask.target], "rank": words.rank(ask.rank)}
    if ask.seat == me:
        return words.count(
            "You asked {target} for {rank.many} and got {n}.",
            "You asked {target} for {rank.many} and got {n}.",
            ask.got,
            **facts,
        )
    if ask.target == me:
        return words.count(
            "{name} asked you for {rank.many} and got {n}.",
            "{name} asked you for {rank.many} and got {n}.",
            ask.got,
            **facts,
        )
    return words.count(
        "{name} asked {target} for {rank.many} and got {n}.",
        "{name} asked {target} for {rank.many} and got {n}.",
        ask.got,
        **facts,
    )


def _missed(words: Words, ask: Asked, names: Sequence[str], me: int | None) -> str:
    facts = {"name": names[ask.seat], "target": names[ask.target], "rank": words.rank(ask.rank)}
    if ask.seat == me:
        return words.say("You asked {target} for {rank.many}. Go fish!", **facts)
    if ask.target == me:
        return words.say("{name} asked you for {rank.many}. Go fish!", **facts)
    return words.say("{name} asked {target} for {rank.many}. Go fish!", **facts)


def _asked_card(words: Words, ask: AskedCard, names: Sequence[str], me: int | None) -> str:
    told = _YOU_NAMED if ask.seat == me else _NAMED_TO_YOU if ask.target == me else _THEY_NAMED
    card = words.card(ask.card)
    return words.say(told[ask.got], name=names[ask.seat], target=names[ask.target], card=card)


def _you_drew(words: Words, draw: Drew, cards: list[Card], fishing: bool) -> str:
    named = words.listed(map(words.card, cards))
    if draw.shown:
        return words.say("You drew the {card}, just what you asked for!", card=named)
    if fishing:
        return words.say("You drew the {card}.", card=named)
    return words.count(
        "Your hand was empty, so you drew the {cards}.",
        "Your hand was empty, so you drew the {cards}.",
        draw.amount,
        cards=named,
    )


def _they_drew(words: Words, draw: Drew, name: str, fishing: bool) -> str:
    if draw.shown:
        card = words.card(draw.shown)
        return words.say("{name} drew the {card}, just what they asked for!", name=name, card=card)
    if fishing:
        return words.say("{name} drew a card.", name=name)
    return words.count(
        "{name} had no cards and drew {n}.",
        "{name} had no cards and drew {n}.",
        draw.amount,
        name=name,
    )
