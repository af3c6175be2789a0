"""Every sentence of the console game."""

YOU = "You"
OPENING = "Go Fish, {name} rules. {brief}"
OTHER_RULES = "For other rules, run with --rules {others}. ? is help."
NEW_GAME = "New game against {names}."
YOU_START = "You ask first."
THEY_START = "{name} asks first."
SEAT = "{name}: {cards}, {sets}"
LAID = "{sets} ({ranks})"
POND = "Pond: {cards}"
YOUR_HAND = "Your hand: {cards}"
NEW_MARK = "new"
PEEK_HAND = "Peeking at {name}: {cards}"
PEEK_POND = "Peeking at the next card: {card}"
NOTHING = "nothing"
CAN_LAY = "You can lay a set first: type lay {rank}."
PROMPTS = {
    "one": "Ask {name} for which rank? ",
    "many": "Ask for which rank, and whom? ",
    "whom": "Ask whom for {ranks}? {choices}: ",
    "again": "Play again? (y/n) ",
}
CHOICE = "{number} {name}"
NO_SUCH_PLAYER = "That is nobody here. You can ask {names}."
TOO_LONG = "That line is over {limit} characters, so it was not read."
YES_OR_NO = "Type y to play again, or n to quit."
GAME_OVER = "Game over."
SCORE = "Games won so far: {scores}."
SCORED = "{name} {wins}"
TIES = "Ties: {ties}."
BYE = "Thanks for playing."
HELP = """\
Ask an opponent for a rank. They hand over all they have of it; if they have none, you go fish.
{rules}

  7, ten, k     ask for that rank
  7 {example:<11} ask that player, when there are several
  lay 7         lay a set, where the rules leave that to you
  h             get a hint
  n             start a new game
  x             quit
  ?             show this help

Run with --help to see other rules, more computers and harder ones."""

ABOUT = "Play Go Fish against the computer."
FLAGS = {
    "rules": "the rules to start from (default: pairs)",
    "computers": "how many opponents, 1 to 9 (default: 1)",
    "level": "how well they play; cheat sees every hand (default: medium)",
    "seed": "a whole number; the same one gives the same game again",
    "deck": "stack the first game's deck: a text file of 52 cards, top card first",
    "plain": "use plain words, fit for a screen reader",
    "peek": "show the computers' hands and the next card",
}
HOUSE_TITLE = "house rules, on top of --rules"
HOUSE_FLAGS = {
    "cards": "cards dealt to each player, 1 to 26; auto is 7 for two players and 5 for more",
    "set-size": "a set is a book of 4 or a pair",
    "must-hold": "you must hold the rank you ask for",
    "catch-again": "a catch earns another ask",
    "draw-again": "drawing the rank you asked for earns another ask",
    "laying": "sets go down from the deal, from your first ask, or when you choose",
    "refill": "an empty hand draws one on its turn, one at once, up to seven at once, or never",
    "ending": "stop when every set is down, a hand is empty, or (short) a hand or the pond is",
    "winner": "most sets wins, or whoever runs out of cards",
}
BAD_CARDS = "--cards takes a number from 1 to 26, or auto."
DECK_UNREADABLE = "Cannot read the deck {path}: {why}."
DECK_NOT_TEXT = "The deck {path} is not UTF-8 text; save it again as UTF-8."
DECK_TOO_BIG = "The deck {path} is over {limit:,} characters, far too long for 52 cards."
