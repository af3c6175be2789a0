"""One person's run of games against the computer: a typed line goes in, text comes out."""

from contextlib import suppress
from random import Random
from typing import NamedTuple

from ..cards import Deck, Rank
from ..computer import COMPUTER_NAMES, DEFAULT_LEVEL, Tracker, computer_move
from ..errors import GoFishError, IllegalMove
from ..game import Game
from ..moves import Ask, Lay, Move
from ..rules import PRESETS, Rules
from ..text import Words, phrase
from ..text.errors import explain
from ..text.narration import narrate, outcome
from ..text.rules import rules_in_brief, rules_in_full, rules_name
from .drawing import Style, seat_lines

LINE_LIMIT = 200
_HELP = phrase("""\
Ask an opponent for a rank. They hand over all they have of it; if they have none, you go fish.
{rules}

  7, ten, k     ask for that rank
  7 {example:<11} ask that player, when there are several
  lay 7         lay a set, where the rules leave that to you
  h             get a hint
  n             start a new game
  x             quit
  ?             show this help

Run with --help to see other rules, more computers and harder ones.""")


class Setup(NamedTuple):
    """What the command line chose."""

    rules: Rules = PRESETS["pairs"]
    computers: int = 1
    level: str = DEFAULT_LEVEL
    seed: int | None = None
    deck: Deck | None = None
    plain: bool = False
    peek: bool = False


class Sitting:
    """Show `output()`, then `enter` the answer to `prompt`, until `done`."""

    def __init__(self, words: Words, setup: Setup, style: Style, rng: Random) -> None:
        self.done = False
        self._words, self._setup, self._style, self._rng = words, setup, style, rng
        self._names, self._me = [words.say("You"), *COMPUTER_NAMES[: setup.computers]], 0
        self._wins, self._ties = dict.fromkeys(self._names, 0), 0
        self._lines: list[str] = []
        self._pending: Rank | None = None  # a rank that still needs someone to ask
        name, brief = rules_name(words, setup.rules), rules_in_brief(words, setup.rules)
        others = words.series(preset for preset in PRESETS if preset != setup.rules.preset)
        self._show(
            words.say("Go Fish, {name} rules. {brief}", name=name, brief=brief),
            words.say("For other rules, run with --rules {others}. ? is help.", others=others),
        )
        self._deal(setup.deck)

    def output(self) -> str:
        """All that has been said since the last call."""
        lines, self._lines = self._lines, []
        return "".join(f"{line}\n" for line in lines)

    @property
    def prompt(self) -> str:
        words = self._words
        if self._game.over:
            return words.say("Play again? (y/n) ")
        names = [self._names[seat] for seat in self._targets()]
        if self._pending is not None:
            rank = words.rank(self._pending)
            choices = words.series(f"{number} {name}" for number, name in enumerate(names, 1))
            return words.say("Ask whom for {rank.many}? {choices}: ", rank=rank, choices=choices)
        if len(names) == 1:
            return words.say("Ask {name} for which rank? ", name=names[0])
        return words.say("Ask for which rank, and whom? ")

    def enter(self, line: str) -> None:
        words, text = self._words, line.strip().casefold()
        if len(line) > LINE_LIMIT:
            self._show(
                words.count(
                    "That line is over {n} character, so it was not read.",
                    "That line is over {n} characters, so it was not read.",
                    LINE_LIMIT,
                )
            )
        elif text in ("x", "quit", "exit") or (self._game.over and text in ("n", "no")):
            self._show(words.say("Thanks for playing."))
            self.done = True
        elif text in ("?", "help"):
            rules = " ".join(rules_in_full(words, self._setup.rules))
            self._show(*words.say(_HELP, rules=rules, example=COMPUTER_NAMES[0]).splitlines())
        elif text in ("n", "new") or (self._game.over and text in ("y", "yes")):
            self._names.append(self._names.pop(0))
            self._me = (self._me - 1) % len(self._names)
            self._deal()
        elif self._game.over:
            self._show(words.say("Type y to play again, or n to quit."))
        elif text in ("h", "hint"):
            self._hint()
        else:
            try:
                self._read_move(text)
            except IllegalMove as refusal:
                self._show(explain(words, refusal))

    def _read_move(self, text: str) -> None:
        words, view = self._words, self._game.view(self._me)
        parts = [part for part in text.replace(",", " ").split() if part not in ("ask", "for")]
        if parts[:1] == ["lay"]:
            return self._play(Lay(words.typed_rank(" ".join(parts[1:]), view)))
        if self._pending is not None and (seat := self._seat_named(text, True)) is not None:
            return self._play(Ask(seat, self._pending))
        if len(parts) == 2:
            for rank_text, name in (parts, parts[::-1]):
                if (seat := self._seat_named(name)) is not None and _is_rank(rank_text):
                    return self._play(Ask(seat, Rank.parse(rank_text)))
        named_nobody = len(parts) == 2 and _is_rank(parts[0]) and parts[1].isalpha()
        if named_nobody or (self._pending is not None and not _is_rank(text)):
            names = words.series(self._names[seat] for seat in self._targets())
            return self._show(words.say("That is nobody here. You can ask {names}.", names=names))
        ask = Ask(view.targets[0], words.typed_rank(" ".join(parts), view))
        if len(view.targets) == 1:
            return self._play(ask)
        self._game.play(self._me, ask)  # refuse a bad rank now, not after asking whom
        self._pending = ask.rank
        return None

    def _targets(self) -> list[int]:
        targets = self._game.view(self._me).targets
        return [seat for seat in self._order() if seat in targets]

    def _order(self) -> list[int]:
        """The seats in the same order in every game, with the person's own last."""
        seats = self._game.seats
        return [(self._me + step) % seats for step in range(1, seats + 1)]

    def _seat_named(self, text: str, or_numbered: bool = False) -> int | None:
        numbers = {str(number): seat for number, seat in enumerate(self._targets(), 1)}
        if or_numbered and text in numbers:
            return numbers[text]
        seats = [s for s in self._order()[:-1] if self._names[s].casefold().startswith(text)]
        return seats[0] if text and len(seats) == 1 else None

    def _deal(self, deck: Deck | None = None) -> None:
        words, deck = self._words, deck or Deck.shuffled(self._rng)
        self._game = Game.deal(self._setup.rules, len(self._names), deck)
        self._before, self._tracker = self._game.hand(self._me), Tracker()
        opponents = words.listed(self._labels()[seat] for seat in self._order()[:-1])
        against = words.say("New game against {names}.", names=opponents)
        if self._me:
            first = words.say("{name} asks first.", name=self._names[0])
        else:
            first = words.say("You ask first.")
        self._show("", f"{against} {first}")
        self._carry_on(0)

    def _play(self, move: Move) -> None:
        before = self._game
        self._game = before.play(self._me, move)
        self._before = before.hand(self._me)
        self._show("")
        self._carry_on(len(before.events))

    def _carry_on(self, told: int) -> None:
        """Play the computers' turns, tell all that happened, and show where things stand."""
        words, game, self._pending = self._words, self._game, None
        while not game.over and game.turn != self._me:
            move = computer_move(game, self._setup.level, self._rng, self._tracker)
            game = game.play(game.turn, move)
        self._game, view = game, game.view(self._me)
        self._show(*narrate(words, view, self._names, told), "")
        if game.over:
            return self._finish()
        self._show(*seat_lines(words, view.table, self._labels(), self._order()))
        self._show(words.count("Pond: {n} card", "Pond: {n} cards", game.pond))
        if self._setup.peek:
            self._peek()
        self._lines.append(self._style.hand(words, view.hand, view.hand - self._before))
        if lays := view.legal_lays:
            self._show(words.say("You can lay a set first: type lay {typed}.", typed=lays[0].rank))
        return None

    def _peek(self) -> None:
        words, game = self._words, self._game
        for seat in self._order()[:-1]:
            name = self._names[seat]
            if cards := self._style.inline(words, game.hand(seat)):
                self._show(words.say("Peeking at {name}: {cards}", name=name, cards=cards))
            else:
                self._show(words.say("Peeking at {name}: nothing", name=name))
        if game.pond:
            card = self._style.inline(words, [game.deck[-game.pond]])
            self._show(words.say("Peeking at the next card: {card}", card=card))
        else:
            self._show(words.say("Peeking at the next card: nothing"))

    def _hint(self) -> None:
        from ..computer.advice import hint  # the first screen does not wait for these
        from ..text.advice import hint_text

        advice = hint(self._game.view(self._me), self._tracker)
        self._show(hint_text(self._words, advice, self._names))

    def _finish(self) -> None:
        from ..computer.advice import review  # the first screen does not wait for these
        from ..text.advice import review_text

        words, table, names = self._words, self._game.table, self._names
        if len(table.winners) == 1:
            self._wins[names[table.winners[0]]] += 1
        else:
            self._ties += 1
        ranking = sorted(self._order(), key=table.places.__getitem__)
        self._show(words.say("Game over."), *seat_lines(words, table, self._labels(), ranking))
        others = [names[seat] for seat in table.winners if seat != self._me]
        self._lines.append(self._style.bold(outcome(words, others, self._me in table.winners)))
        self._show("", *review_text(words, review(self._game, self._me), names), self._score())

    def _score(self) -> str:
        words, ties = self._words, self._ties
        scores = words.series(f"{name} {wins}" for name, wins in self._wins.items())
        if ties:
            return words.say("Games won so far: {scores}. Ties: {ties}.", scores=scores, ties=ties)
        return words.say("Games won so far: {scores}.", scores=scores)

    def _labels(self) -> list[str]:
        words, level = self._words, self._setup.level
        return [
            name if seat == self._me else words.say("{name} ({level})", name=name, level=level)
            for seat, name in enumerate(self._names)
        ]

    def _show(self, *lines: str) -> None:
        self._lines += map(self._style.wrap, lines)


def _is_rank(text: str) -> bool:
    with suppress(GoFishError):
        return Rank.parse(text) is not None
    return False
