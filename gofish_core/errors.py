"""What the game refuses, as data and in words."""

from enum import Enum, auto
from typing import Any

from .words import Card, Words, phrase


class Problem(Enum):
    """Why something was refused. The comments name the facts that come with each."""

    NOT_A_RANK = auto()  # choices, if a player typed it
    NOT_A_CARD = auto()  # text
    DECK_REPEATS = auto()  # card
    DECK_SHORT = auto()  # count, missing
    DECK_EMPTY = auto()

    BAD_OPTION = auto()  # option, value
    FIRST_OUT_NEEDS_EMPTY_HAND = auto()
    ALL_SETS_NEEDS_REFILL = auto()
    REFILL_NEEDS_ALL_SETS = auto()
    FIXED_RULE = auto()  # option, value
    EXACT_SEAT_RANGE = auto()  # seats
    SEAT_RANGE = auto()  # seats
    DECK_TOO_SMALL = auto()  # seats, cards, most
    NO_SUCH_LEVEL = auto()  # level

    GAME_OVER = auto()
    NOT_YOUR_TURN = auto()
    ASKED_YOURSELF = auto()
    NO_SUCH_SEAT = auto()
    TARGET_EMPTY = auto()
    MUST_HOLD = auto()  # rank, choices
    MUST_HOLD_NOW = auto()  # rank, choices
    NAME_A_SUIT = auto()  # rank, askable
    NAME_A_RANK = auto()
    ALREADY_HELD = auto()  # card, askable
    SETS_LAY_THEMSELVES = auto()
    NO_SUCH_SET = auto()
    TWO_RANKS = auto()
    NO_SUCH_NAME = auto()  # names


class GoFishError(ValueError):
    """A `problem` and its `facts`. Its `str` is English, and its `repr` hides the facts."""

    def __init__(self, problem: Problem, /, **facts: Any) -> None:
        super().__init__(problem)
        self.problem, self.facts = problem, facts

    def __str__(self) -> str:
        return explain(Words(), self)


class IllegalMove(GoFishError):
    """A refused move. Its facts may tell of the player's hand: show it to them alone."""


_PLAIN = {
    Problem.NOT_A_RANK: phrase("That is not a rank."),
    Problem.DECK_EMPTY: phrase("The deck is empty, and needs all 52 cards."),
    Problem.BAD_OPTION: phrase("The rule {option} cannot be {value}."),
    Problem.FIRST_OUT_NEEDS_EMPTY_HAND: phrase(
        "Running out can only win a game that ends when a hand is empty."
    ),
    Problem.ALL_SETS_NEEDS_REFILL: phrase(
        "A game cannot lay every set unless empty hands draw from the pond."
    ),
    Problem.REFILL_NEEDS_ALL_SETS: phrase(
        "An empty hand cannot draw in a game that ends when a hand is empty."
    ),
    Problem.FIXED_RULE: phrase(
        "In authors you can change only whether a catch earns another ask "
        "and who plays after a miss."
    ),
    Problem.EXACT_SEAT_RANGE: phrase("A game of authors seats 3 to 10 players, not {seats}."),
    Problem.SEAT_RANGE: phrase("A game seats 2 to 10 players, not {seats}."),
    Problem.NO_SUCH_LEVEL: phrase(
        "The fair levels are gentle, easy, medium and hard, not {level}."
    ),
    Problem.GAME_OVER: phrase("The game is over."),
    Problem.NOT_YOUR_TURN: phrase("It is not your turn."),
    Problem.ASKED_YOURSELF: phrase("You cannot ask yourself, so pick another player."),
    Problem.NO_SUCH_SEAT: phrase("Nobody sits there."),
    Problem.TARGET_EMPTY: phrase("That player has no cards, so pick another."),
    Problem.NAME_A_RANK: phrase("Under these rules you ask for a rank, not for one card."),
    Problem.SETS_LAY_THEMSELVES: phrase("Sets go down by themselves under these rules."),
    Problem.NO_SUCH_SET: phrase("You hold no complete set of that rank."),
    Problem.TWO_RANKS: phrase("That is more than one rank, so ask for just one."),
}
_NOT_HELD = {
    Problem.MUST_HOLD: phrase("You hold no {rank.many}, so ask for a rank you hold: {choices}."),
    Problem.MUST_HOLD_NOW: phrase(
        "The pond is empty and you hold no {rank.many}, so ask for a rank you hold: {choices}."
    ),
}


def explain(words: Words, error: GoFishError) -> str:
    """What was wrong, and where it helps, what would be right."""
    problem, facts = error.problem, error.facts
    choices = words.series(map(words.symbol, facts.get("choices", ())))
    match problem:
        case Problem.NOT_A_RANK if choices:
            return words.say("That is not a rank. You can ask for {choices}.", choices=choices)
        case Problem.MUST_HOLD | Problem.MUST_HOLD_NOW:
            return words.say(_NOT_HELD[problem], rank=words.rank(facts["rank"]), choices=choices)
        case Problem.NO_SUCH_NAME:
            return words.say(
                "It is not clear whom that asks. Type a rank and one of these names: {names}.",
                names=words.series(facts["names"]),
            )
        case Problem.NAME_A_SUIT:
            cards = words.series(map(words.card, facts.get("askable", ())))
            return words.say("Name a suit too. You can ask for: {cards}.", cards=cards)
        case Problem.ALREADY_HELD:
            return words.say(
                "You already hold the {card}. You can ask for: {cards}.",
                card=words.card(facts["card"]),
                cards=words.series(map(words.card, facts.get("askable", ()))),
            )
        case Problem.NOT_A_CARD:
            text = ascii(facts["text"])
            return words.say("{text} is not a card; write cards like 7H, 10S or KD.", text=text)
        case Problem.DECK_REPEATS:
            return words.say("The deck has {card} more than once.", card=_letters(facts["card"]))
        case Problem.DECK_SHORT:
            return words.count(
                "The deck has {n} of the 52 cards, and lacks {missing}.",
                "The deck has {n} of the 52 cards, and lacks {missing}.",
                facts["count"],
                missing=words.series(map(_letters, facts["missing"])),
            )
        case Problem.DECK_TOO_SMALL:
            return words.count(
                "The deck cannot deal {n} card each to {seats} players, only to {most}, "
                "so deal fewer cards or seat fewer players.",
                "The deck cannot deal {n} cards each to {seats} players, only to {most}, "
                "so deal fewer cards or seat fewer players.",
                facts["cards"],
                seats=facts["seats"],
                most=facts["most"],
            )
    return words.say(_PLAIN[problem], **facts)


def _letters(card: Card) -> str:
    return f"{card.rank}{'CDHS'[card.suit]}"
