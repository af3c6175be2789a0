"""Hints and reviews in words."""

from collections.abc import Sequence

from ..computer.advice import Hint, Moment, Reason, Review
from ..moves import Ask, AskCard, Lay
from ..words import Words, phrase

_REASONS = {
    Reason.DEDUCED: phrase("The play so far proves that {name} has {rank.many}."),
    Reason.QUIET: phrase(
        "Everyone knows you hold {rank.many}, so this draws a card and gives nothing away."
    ),
    Reason.MISS: phrase("{name} has no {rank.many}, so this draws you a card from the pond."),
    Reason.STUCK: phrase("No ask can catch anything now."),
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
# By the kind of ask, and whether it was sure.
_BETTER = {
    (Ask, True): phrase("It was better to ask {name} for {rank.many}: a sure catch."),
    (Ask, False): phrase(
        "It was better to ask {name} for {rank.many}: about {chance:.0%} to catch."
    ),
    (AskCard, True): phrase("It was better to ask {name} for the {card}: a sure catch."),
    (AskCard, False): phrase(
        "It was better to ask {name} for the {card}: about {chance:.0%} to catch."
    ),
}
_FACTS = {
    Reason.ASKED: phrase("{name} had asked for {rank.many} on move {move} and still had them."),
    Reason.CLAIMED: phrase(
        "{name} had asked for {rank.many} on move {move}, though these rules allow a bluff."
    ),
    Reason.SEEN: phrase("You saw {name} take it on move {move}."),
    Reason.DEDUCED: phrase("The earlier play and your own hand proved it."),
}
# By the size of a set.
_LET_GO = {2: phrase("You let a sure pair go."), 4: phrase("You let a sure book go.")}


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
    """The opening line, then a line for each moment."""
    moments = [moment_text(words, moment, names) for moment in review.moments]
    return [review_opening(words, review), *moments]


def review_opening(words: Words, review: Review) -> str:
    """What follows, or why nothing does. It never says that nothing was missed."""
    if not review.asks:
        return words.say("You made no asks, so there is nothing to review.")
    if not review.moments:
        return words.say("The review found no clear lesson in this game.")
    return words.count(
        "Here is the moment that mattered most.",
        "Here are the {n} moments that mattered most.",
        len(review.moments),
    )


def moment_text(words: Words, moment: Moment, names: Sequence[str]) -> str:
    """What was asked, the better ask, and what could have been known."""
    made, better = moment.made, moment.better
    asked = (
        phrase("Move {move}: you asked {name} for the {card}.")
        if isinstance(made.ask, AskCard)
        else phrase("Move {move}: you asked {name} for {rank.many}.")
    )
    own = _about(words, made.ask, names) | {"chance": made.chance}
    other = _about(words, better.ask, names) | {"chance": better.chance}
    said = [words.say(asked, move=moment.number, **own)]
    if made.since:
        denied = (
            phrase("{name} had none after move {move}, so it was only about {chance:.0%} to catch.")
            if made.chance
            else phrase("{name} had none after move {move}, so it was a sure miss.")
        )
        said.append(words.say(denied, move=made.since, **own))
    elif not made.chance:
        said.append(words.say("The earlier play and your own hand proved that it would miss."))
    said.append(words.say(_BETTER[type(better.ask), better.chance == 1], **other))
    if moment.reason:
        said.append(words.say(_FACTS[moment.reason], move=better.since, **other))
    if len(moment.holders) > 1:
        split = phrase("You let a sure book go: {names} had the rest between them.")
        said.append(words.say(split, names=words.listed(names[seat] for seat in moment.holders)))
    elif moment.holders:
        said.append(words.say(_LET_GO[moment.set_size]))
    return " ".join(said)


def _about(words: Words, ask: Ask | AskCard, names: Sequence[str]) -> dict[str, object]:
    card = words.card(ask.card) if isinstance(ask, AskCard) else None
    return {"name": names[ask.target], "rank": words.rank(ask.rank), "card": card}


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
