"""Every sentence that both front ends share. Translate here; the logic holds no text."""

RANKS = ("2s", "3s", "4s", "5s", "6s", "7s", "8s", "9s", "10s", "Jacks", "Queens", "Kings", "Aces")
RANK = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King", "Ace")
SUITS = ("clubs", "diamonds", "hearts", "spades")
CARD = "{rank} of {suit}"
AND = "{rest} and {last}"
COMPUTERS = ("Marlin", "Coral", "Finn", "Pearl", "Gill", "Sandy", "Ray", "Minnow", "Pike")
WITH_LEVEL = "{name} ({level})"
LEVELS = {
    "easy": "It asks at random.",
    "medium": "It remembers what was asked.",
    "hard": "It counts cards and plays to win, fairly.",
    "cheat": "It cheats: it sees every hand.",
}

# Counts: the form for one, then the form for any other number.
CARDS = ("{n} card", "{n} cards")
SETS = {2: ("{n} pair", "{n} pairs"), 4: ("{n} book", "{n} books")}

NOT_A_RANK = "That is not a rank."
YOU_CAN_ASK = "You can ask for {ranks}."
NOT_A_CARD = "{text} is not a card; write cards like 7H, 10S or KD."
DECK_REPEATS = "The deck has {card} more than once."
DECK_SHORT = "The deck has {count} of the 52 cards, and lacks {missing}."
DECK_EMPTY = "The deck is empty, and needs all 52 cards."

BAD_OPTION = "The rule {option} cannot be {value}."
FIRST_OUT_NEEDS_EMPTY_HAND = "Running out can only win a game that ends when a hand is empty."
ALL_SETS_NEEDS_REFILL = "A game cannot lay every set unless empty hands draw from the pond."
REFILL_NEEDS_ALL_SETS = "An empty hand cannot draw in a game that ends when a hand is empty."
SEAT_RANGE = "A game seats 2 to 10 players, not {seats}."
DECK_TOO_SMALL = (
    "The deck cannot deal {cards} cards each to {seats} players, only to {most}, "
    "so deal fewer cards or seat fewer players."
)
NO_SUCH_LEVEL = "The fair levels are easy, medium and hard, not {level}."

GAME_OVER = "The game is over."
NOT_YOUR_TURN = "It is not your turn."
ASKED_YOURSELF = "You cannot ask yourself, so pick another player."
NO_SUCH_SEAT = "Nobody sits there."
TARGET_EMPTY = "That player has no cards, so pick another."
MUST_HOLD = "You hold no {ranks}, so ask for a rank you hold: {held}."
MUST_HOLD_NOW = "The pond is empty and you hold no {ranks}, so ask for a rank you hold: {held}."
SETS_LAY_THEMSELVES = "Sets go down by themselves under these rules."
NO_SUCH_SET = "You hold no complete set of that rank."

# Events, by who reads them: the seat that acted, the seat that was asked, or anyone else.
CAUGHT = {
    "actor": "You asked {target} for {ranks} and got {got}.",
    "target": "{name} asked you for {ranks} and got {got}.",
    "other": "{name} asked {target} for {ranks} and got {got}.",
}
MISSED = {
    "actor": "You asked {target} for {ranks}. Go fish!",
    "target": "{name} asked you for {ranks}. Go fish!",
    "other": "{name} asked {target} for {ranks}. Go fish!",
}
LUCKY = {
    "actor": "You drew the {cards}, just what you asked for!",
    "other": "{name} drew the {cards}, just what they asked for!",
}
FISHED = {"actor": "You drew the {cards}.", "other": ""}
REFILLED = {
    "actor": "Your hand was empty, so you drew the {cards}.",
    "other": "{name} had no cards and drew {got}.",
}
LAID = {
    2: {"actor": "You laid a pair of {ranks}.", "other": "{name} laid a pair of {ranks}."},
    4: {"actor": "You laid a book of {ranks}.", "other": "{name} laid a book of {ranks}."},
}
PASSED = {"actor": "You had nobody to ask.", "other": "{name} had nobody to ask."}
POND_EMPTY = "The pond is empty."

WINS = "{names} wins!"
YOU_WIN = "You win!"
TIE = "It is a tie between {names}."
YOU = "you"

PRESETS = {
    "classic": "Ask for a rank you hold. Most books of four wins.",
    "pairs": "Ask for any rank, lay pairs, and run out first to win.",
    "rosetta": "Nine cards each. Ask for a rank you hold. Most books wins.",
    "australian": "Ask for a rank you hold; hands refill. Most pairs wins.",
}
HOUSE_RULES = "house"
CARDS_DEALT = ("Everyone is dealt {n} card.", "Everyone is dealt {n} cards.")
OPTIONS: dict[str, dict[object, str]] = {
    "cards": {None: "Two players get 7 cards each; more get 5."},
    "set_size": {4: "A set is a book of four.", 2: "A set is a pair."},
    "must_hold": {
        True: "You must hold the rank you ask for.",
        False: "You may ask for any rank while the pond lasts.",
    },
    "catch_again": {True: "A catch earns another ask.", False: "A catch ends your turn."},
    "draw_again": {
        True: "Drawing the rank you asked for earns another ask.",
        False: "A draw always ends your turn.",
    },
    "laying": {
        "deal": "Sets go down at once.",
        "first-ask": "Dealt sets go down after your first ask.",
        "choice": "You lay sets when you choose, before you ask.",
    },
    "refill": {
        "turn": "An empty hand draws a card on its turn.",
        "one": "An empty hand draws a card at once.",
        "seven": "An empty hand draws up to 7 cards at once.",
        "never": "An empty hand never draws.",
    },
    "ending": {
        "all-sets": "The game ends when every set is down.",
        "empty-hand": "The game ends when a hand is empty.",
        "short": "The game ends when a hand or the pond is empty.",
    },
    "winner": {"most-sets": "Most sets wins.", "first-out": "Whoever runs out of cards wins."},
}

HINT_ASK = "Ask {name} for {ranks}: {odds}. {reason}"
HINT_LAY = "Lay your {ranks}: a set on the table is safe."
ODDS = {"sure": "a sure catch", "none": "a sure miss", "some": "about {percent}% to catch"}
AGO = ("one turn ago", "{n} turns ago")
NUMBERS = ("no", "one", "two", "three", "four")
REASONS = {
    "asked": "{name} asked for {ranks} {ago} and still has them.",
    "claimed": "{name} asked for {ranks} {ago}, though these rules allow a bluff.",
    "deduced": "The play so far proves that {name} has {ranks}.",
    "quiet": "Everyone knows you hold {ranks}, so this draws a card and gives nothing away.",
    "miss": "{name} has no {ranks}, so this draws you a card from the pond.",
    "race": "A catch would bring {name} closer to running out, so it is better to fish.",
    "group": "You already hold {held} {ranks}, and {name} may have more.",
    "drawn": "{name} has new cards since last being asked for {ranks}.",
    "open": "Nothing you have seen rules out {ranks} in {name}'s hand.",
}
REVIEW_NONE = "You made no asks, so there is nothing to review."
REVIEW_AGREED = "You and the hard computer agreed on {agreed} of your {asks} asks."
REVIEW_CLEAN = {2: "You missed no sure pair.", 4: "You missed no sure book."}
REVIEW_LET_GO = {
    2: "On your ask {number}, you let a sure pair of {ranks} go: {name} had the card.",
    4: "On your ask {number}, you let a sure book of {ranks} go: {name} had the rest.",
}
