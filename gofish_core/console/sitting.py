"""One person's run of games against the computer: a typed line goes in, text comes out."""

from contextlib import suppress
from random import Random
from typing import NamedTuple

from .. import phrases as shared
from .. import wording
from ..cards import Deck, Hand, Rank
from ..computer import DEFAULT_LEVEL, computer_move
from ..computer.advice import hint, review
from ..game import Game
from ..moves import Ask, IllegalMove, Lay, Move
from ..rules import PRESETS, Rules
from . import phrases
from .drawing import Style, seat_lines

LINE_LIMIT = 200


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

    def __init__(self, setup: Setup, style: Style, rng: Random) -> None:
        self.done = False
        self._setup, self._style, self._rng = setup, style, rng
        self._names = [phrases.YOU, *shared.COMPUTERS[: setup.computers]]
        self._wins, self._ties = dict.fromkeys(self._names, 0), 0
        self._lines: list[str] = []
        self._pending: Rank | None = None  # a rank that still needs someone to ask
        name = wording.rules_name(setup.rules)
        others = ", ".join(preset for preset in PRESETS if preset != name)
        self._say(phrases.OPENING.format(name=name, brief=wording.rules_in_brief(setup.rules)))
        self._say(phrases.OTHER_RULES.format(others=others))
        self._deal(setup.deck)

    def output(self) -> str:
        """All that has been said since the last call."""
        lines, self._lines = self._lines, []
        return "".join(f"{line}\n" for line in lines)

    @property
    def prompt(self) -> str:
        if self._game.over:
            return phrases.PROMPTS["again"]
        targets = self._targets()
        if self._pending is not None:
            choices = ", ".join(
                phrases.CHOICE.format(number=number, name=self._names[seat])
                for number, seat in enumerate(targets, 1)
            )
            return phrases.PROMPTS["whom"].format(
                ranks=shared.RANKS[self._pending], choices=choices
            )
        kind = "one" if len(targets) == 1 else "many"
        return phrases.PROMPTS[kind].format(name=self._names[targets[0]])

    def enter(self, line: str) -> None:
        text = line.strip().casefold()
        if len(line) > LINE_LIMIT:
            self._say(phrases.TOO_LONG.format(limit=LINE_LIMIT))
        elif text in ("x", "quit", "exit") or (self._game.over and text in ("n", "no")):
            self._say(phrases.BYE)
            self.done = True
        elif text in ("?", "help"):
            rules = " ".join(wording.rules_in_full(self._setup.rules))
            self._say(*phrases.HELP.format(rules=rules, example=shared.COMPUTERS[0]).splitlines())
        elif text in ("n", "new") or (self._game.over and text in ("y", "yes")):
            self._names.append(self._names.pop(0))
            self._deal()
        elif self._game.over:
            self._say(phrases.YES_OR_NO)
        elif text in ("h", "hint"):
            self._say(hint(self._game.view(self._me), self._names))
        else:
            try:
                self._read_move(text)
            except IllegalMove as refusal:
                self._say(str(refusal))

    def _read_move(self, text: str) -> None:
        view = self._game.view(self._me)
        words = [word for word in text.replace(",", " ").split() if word not in ("ask", "for")]
        if words[:1] == ["lay"]:
            return self._play(Lay(wording.typed_rank(" ".join(words[1:]), view)))
        if self._pending is not None and (seat := self._seat_named(text, True)) is not None:
            return self._play(Ask(seat, self._pending))
        if len(words) == 2:
            for rank_text, name in (words, words[::-1]):
                if (seat := self._seat_named(name)) is not None and _is_rank(rank_text):
                    return self._play(Ask(seat, Rank.parse(rank_text)))
        named_nobody = len(words) == 2 and _is_rank(words[0]) and words[1].isalpha()
        if named_nobody or (self._pending is not None and not _is_rank(text)):
            names = ", ".join(self._names[seat] for seat in self._targets())
            raise IllegalMove(phrases.NO_SUCH_PLAYER.format(names=names))
        ask = Ask(view.targets[0], wording.typed_rank(" ".join(words), view))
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
        self._me = self._names.index(phrases.YOU)
        deck = deck or Deck.shuffled(self._rng)
        self._game = Game.deal(self._setup.rules, len(self._names), deck)
        self._before = self._game.view(self._me).hand
        opponents = wording.listed(self._labels()[seat] for seat in self._order()[:-1])
        first = phrases.THEY_START.format(name=self._names[0]) if self._me else phrases.YOU_START
        self._say("", f"{phrases.NEW_GAME.format(names=opponents)} {first}")
        self._carry_on(0)

    def _play(self, move: Move) -> None:
        before = self._game
        self._game = before.play(self._me, move)
        self._before = before.view(self._me).hand
        self._say("")
        self._carry_on(len(before.events))

    def _carry_on(self, told: int) -> None:
        """Play the computers' turns, tell all that happened, and show where things stand."""
        game, self._pending = self._game, None
        while not game.over and game.turn != self._me:
            game = game.play(game.turn, computer_move(game, self._setup.level, self._rng))
        self._game, view = game, game.view(self._me)
        self._say(*wording.narrate(view, self._names, told), "")
        if game.over:
            return self._finish()
        self._say(*seat_lines(view.table, self._labels(), self._order()))
        self._say(phrases.POND.format(cards=wording.counted(game.pond, shared.CARDS)))
        if self._setup.peek:
            self._peek()
        self._lines.append(self._style.hand(view.hand, view.hand - self._before))
        if lays := view.legal_lays:
            self._say(phrases.CAN_LAY.format(rank=lays[0].rank))
        return None

    def _peek(self) -> None:
        game, inline = self._game, self._style.inline
        for seat in self._order()[:-1]:
            cards = inline(Hand(game.masks[seat]))
            self._say(phrases.PEEK_HAND.format(name=self._names[seat], cards=cards))
        self._say(phrases.PEEK_POND.format(card=inline(game.deck[52 - game.pond :][:1])))

    def _finish(self) -> None:
        table, names = self._game.table, self._names
        if len(table.winners) == 1:
            self._wins[names[table.winners[0]]] += 1
        else:
            self._ties += 1
        ranking = sorted(self._order(), key=table.places.__getitem__)
        self._say(phrases.GAME_OVER, *seat_lines(table, self._labels(), ranking))
        self._lines.append(self._style.bold(wording.outcome(table, names, self._me)))
        scores = ", ".join(phrases.SCORED.format(name=n, wins=w) for n, w in self._wins.items())
        ties = f" {phrases.TIES.format(ties=self._ties)}" if self._ties else ""
        self._say(
            "", *review(self._game, self._me, names), phrases.SCORE.format(scores=scores) + ties
        )

    def _labels(self) -> list[str]:
        level = self._setup.level
        return [
            name if seat == self._me else shared.WITH_LEVEL.format(name=name, level=level)
            for seat, name in enumerate(self._names)
        ]

    def _say(self, *lines: str) -> None:
        self._lines += map(self._style.wrap, lines)


def _is_rank(text: str) -> bool:
    with suppress(ValueError):
        return Rank.parse(text) is not None
    return False
