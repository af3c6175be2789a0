"""Rules and computer levels in words."""

from ..options import OPTIONS
from ..rules import PRESETS, Rules
from ..variants.authors import Authors
from ..words import Words, phrase

_NAMES = {
    "classic": phrase("classic"),
    "pairs": phrase("pairs"),
    "rosetta": phrase("rosetta"),
    "australian": phrase("australian"),
    "authors": phrase("authors"),
    None: phrase("house"),
}
_PRESETS = {
    "classic": phrase("Ask for a rank you hold. Most books of four wins."),
    "pairs": phrase("Ask for any rank, lay pairs, and run out first to win."),
    "rosetta": phrase("Nine cards each. Ask for a rank you hold. Most books wins."),
    "australian": phrase("Ask for a rank you hold; hands refill. Most pairs wins."),
    "authors": phrase("No pond. Ask for one exact card of a rank you hold. Most books wins."),
}
_LEVEL_NAMES = {
    "gentle": phrase("gentle"),
    "easy": phrase("easy"),
    "medium": phrase("medium"),
    "hard": phrase("hard"),
    "cheat": phrase("cheat"),
}
_LEVELS = {
    "easy": phrase("It asks at random."),
    "medium": phrase("It remembers what was asked."),
    "hard": phrase("It counts cards and plays to win, fairly."),
    "cheat": phrase("It cheats: it sees every hand."),
    "gentle": phrase("It goes easy on small children, and usually loses."),
}
_OPTIONS: dict[str, dict[object, str]] = {
    "cards": {None: phrase("Two players get 7 cards each; more get 5.")},
    "set_size": {4: phrase("A set is a book of four."), 2: phrase("A set is a pair.")},
    "must_hold": {
        True: phrase("You must hold the rank you ask for."),
        False: phrase("You may ask for any rank while the pond lasts."),
    },
    "catch_again": {
        True: phrase("A catch earns another ask."),
        False: phrase("A catch ends your turn."),
    },
    "draw_again": {
        True: phrase("Drawing the rank you asked for earns another ask."),
        False: phrase("A draw always ends your turn."),
    },
    "laying": {
        "deal": phrase("Sets go down at once."),
        "first-ask": phrase("Dealt sets go down after your first ask."),
        "choice": phrase("You lay sets when you choose, before you ask."),
    },
    "refill": {
        "turn": phrase("An empty hand draws a card on its turn."),
        "one": phrase("An empty hand draws a card at once."),
        "seven": phrase("An empty hand draws up to 7 cards at once."),
        "never": phrase("An empty hand never draws."),
    },
    "ending": {
        "all-sets": phrase("The game ends when every set is down."),
        "empty-hand": phrase("The game ends when a hand is empty."),
        "short": phrase("The game ends when a hand or the pond is empty."),
    },
    "winner": {
        "most-sets": phrase("Most sets wins."),
        "first-out": phrase("Whoever runs out of cards wins."),
    },
    "after_miss": {
        "next": phrase("After a miss, the turn goes to the next seat."),
        "asked": phrase("After a miss, the turn goes to the player who was asked."),
    },
}
OPTION_LABELS = {
    "cards": phrase("Cards dealt: {value}"),
    "set_size": phrase("Cards in a set: {value}"),
    "must_hold": phrase("Must hold the rank: {value}"),
    "catch_again": phrase("Again after a catch: {value}"),
    "draw_again": phrase("Again after a lucky draw: {value}"),
    "laying": phrase("Laying: {value}"),
    "refill": phrase("Refill: {value}"),
    "ending": phrase("Ending: {value}"),
    "winner": phrase("Winner: {value}"),
    "after_miss": phrase("After a miss: {value}"),
}
_VALUES = {  # any other value shows as it is
    "True": phrase("yes"),
    "False": phrase("no"),
    "None": phrase("7 or 5"),
    "deal": phrase("at once"),
    "first-ask": phrase("after the first ask"),
    "choice": phrase("by choice"),
    "turn": phrase("on its turn"),
    "one": phrase("1 at once"),
    "seven": phrase("7 at once"),
    "never": phrase("never"),
    "all-sets": phrase("all sets down"),
    "empty-hand": phrase("an empty hand"),
    "next": phrase("the next seat"),
    "asked": phrase("the player asked"),
    "short": phrase("short"),
    "most-sets": phrase("most sets"),
    "first-out": phrase("first out"),
}


def rules_name(words: Words, rules: Rules) -> str:
    """The name to show for these rules. `Rules.preset` is the one to compare or store."""
    return words.say(_NAMES[rules.preset])


def preset_summary(words: Words, name: str) -> str:
    return words.say(_PRESETS[name])


def level_name(words: Words, level: str) -> str:
    return words.say(_LEVEL_NAMES[level])


def level_summary(words: Words, level: str) -> str:
    return words.say(_LEVELS[level])


def value_name(words: Words, value: object) -> str:
    """An option's value in a word or two."""
    short = _VALUES.get(str(value))
    return words.say(short) if short else str(value)


def option_sentence(words: Words, option: str, value: object) -> str:
    if option == "cards" and isinstance(value, int):
        return words.count("Everyone is dealt {n} card.", "Everyone is dealt {n} cards.", value)
    return words.say(_OPTIONS[option][value])


def rules_in_full(words: Words, rules: Rules) -> list[str]:
    if not isinstance(rules.variant, Authors):
        return [option_sentence(words, option, getattr(rules, option)) for option in OPTIONS]
    return [
        words.say("The whole deck is dealt, and you ask for one exact card that you lack."),
        words.say("You must hold a card of the same rank."),
        *_authors_turns(words, rules),
        words.say("A player with no cards is out."),
        *(
            option_sentence(words, option, getattr(rules, option))
            for option in ("set_size", "laying", "ending", "winner")
        ),
    ]


def _authors_turns(words: Words, rules: Rules) -> list[str]:
    catch = (
        option_sentence(words, "catch_again", True)
        if rules.catch_again
        else words.say("A catch ends your turn until only two players hold cards.")
    )
    return [catch, option_sentence(words, "after_miss", rules.after_miss)]


def rules_in_brief(words: Words, rules: Rules) -> str:
    """A preset in a sentence. House rules: the set, the winner, and what is not classic."""
    if preset := rules.preset:
        return preset_summary(words, preset)
    if isinstance(rules.variant, Authors):
        return " ".join([preset_summary(words, "authors"), *_authors_turns(words, rules)])
    classic = PRESETS["classic"]._asdict() | {"refill": "never"}
    values = {option: getattr(rules, option) for option in OPTIONS}
    return " ".join(
        option_sentence(words, option, value)
        for option, value in values.items()
        if option in ("set_size", "winner")
        or (value != classic[option] and (option, value) != ("refill", "turn"))
    )
