"""Hints and reviews in words."""

from collections.abc import Sequence

from ..computer.advice import Hint, LetGo, Reason, Review
from ..moves import AskCard, Lay
from .words import Words, phrase

_REASONS = {
    Reason.DEDUCED: phrase("The play so far proves that {name} has {rank.many}."),
    Reason.QUIET: phrase(
        "Everyone knows you hold {rank.many}, so this draws a card and gives nothing away."
    ),
    Reason.MISS: phrase("{name} has no {rank.many}, so this draws you a card from the pond."),
    Reason.RACE: phrase(
        "A catch would bring {name} closer to running out, so it is better to fish."
    ),
    Reason.DRAWN: phrase("{name} has new cards since last being asked for {rank.many}."),
    Reason.OPEN: phrase("Nothing you have seen rules out {rank.many} in {name}'s hand."),
}
_CARD_REASONS = {
    Reason.SEEN: phrase("You saw {name} take it."),
    Reason.DEDUCED: phrase("The play so far proves that {name} has it."),
    Reason.GROUP: phrase("It would bring you closer to a book of {rank.many}."),
    Reason.OPEN: phrase("Nothing you have seen rules it out."),
}
# By the number held.
_GROUPS = {
    2: phrase("You already hold two {rank.many}, and {name} may have more."),
    3: phrase("You already hold three {rank.many}, and {name} may have more."),
}
# By the size of a set.
_CLEAN = {2: phrase("You missed no sure pair."), 4: phrase("You missed no sure book.")}
_LET_GO = {
    2: phrase("On your ask {number}, you let a sure pair of {rank.many} go: {name} had the card."),
    4: phrase("On your ask {number}, you let a sure book of {rank.many} go: {name} had the rest."),
}


def hint_text(words: Words, hint: Hint, names: Sequence[str]) -> str:
    """The move to make, its odds, and why."""
    rank = words.rank(hint.move.rank)
    if isinstance(hint.move, Lay):
        return words.say("Lay your {rank.many}: a set on the table is safe.", rank=rank)
    facts = {"name": names[hint.move.target], "rank": rank}
    if isinstance(hint.move, AskCard):
        advice = words.say(
            phrase("Ask {name} for the {card}: a sure catch.")
            if hint.chance == 1
            else phrase("Ask {name} for the {card}: about {chance:.0%} to catch."),
            card=words.card(hint.move.card),
            chance=hint.chance,
            **facts,
        )
        return f"{advice} {words.say(_CARD_REASONS[hint.reason], **facts)}"
    return f"{_odds(words, hint.chance, facts)} {_reason(words, hint, facts)}"


def review_text(words: Words, review: Review, names: Sequence[str]) -> list[str]:
    """How often the player agreed with `hard`, then each sure set that they let go."""
    if not review.asks:
        return [words.say("You made no asks, so there is nothing to review.")]
    summary = words.count(
        "You and the hard computer agreed on {agreed} of your {n} ask.",
        "You and the hard computer agreed on {agreed} of your {n} asks.",
        review.asks,
        agreed=review.agreed,
    )
    let_go = [_let_go(words, missed, review.set_size, names) for missed in review.let_go]
    return [summary, *(let_go or [words.say(_CLEAN[review.set_size])])]


def _let_go(words: Words, missed: LetGo, size: int, names: Sequence[str]) -> str:
    facts = {"number": missed.number, "rank": words.rank(missed.rank)}
    if missed.target is None:
        return words.say(
            "On your ask {number}, you let a sure book of {rank.many} go: "
            "the play showed who had each card.",
            **facts,
        )
    return words.say(_LET_GO[size], name=names[missed.target], **facts)


def _odds(words: Words, chance: float, facts: dict[str, Sequence[str]]) -> str:
    if chance == 1:
        return words.say("Ask {name} for {rank.many}: a sure catch.", **facts)
    if chance == 0:
        return words.say("Ask {name} for {rank.many}: a sure miss.", **facts)
    return words.say(
        "Ask {name} for {rank.many}: about {chance:.0%} to catch.", chance=chance, **facts
    )


def _reason(words: Words, hint: Hint, facts: dict[str, Sequence[str]]) -> str:
    match hint.reason:
        case Reason.ASKED:
            return words.count(
                "{name} asked for {rank.many} one turn ago and still has them.",
                "{name} asked for {rank.many} {n} turns ago and still has them.",
                hint.turns_ago,
                **facts,
            )
        case Reason.CLAIMED:
            return words.count(
                "{name} asked for {rank.many} one turn ago, though these rules allow a bluff.",
                "{name} asked for {rank.many} {n} turns ago, though these rules allow a bluff.",
                hint.turns_ago,
                **facts,
            )
        case Reason.GROUP:
            return words.say(_GROUPS[hint.held], **facts)
    return words.say(_REASONS[hint.reason], **facts)
