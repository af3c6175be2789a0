"""A run of games at one keyboard: a typed line goes in, output comes out."""

from random import Random
from typing import Literal

from ..cards import Card, Deck
from ..computer import COMPUTER_NAMES
from ..errors import IllegalMove, Problem
from ..game import Game
from ..moves import Ask, AskCard, Lay, Move, ask_for
from ..rules import PRESETS
from ..text import Words, phrase
from ..text.errors import explain
from ..text.rules import rules_in_brief, rules_in_full, rules_name
from ..text.typed import read_ask, read_suit, split, vocabulary
from .drawing import Style
from .round import Round
from .screen import Output, Screen
from .setup import Setup

LINE_LIMIT = 200
_DEALS = 100  # under some house rules every deal is over at once
_SPARE_NAME = "Bubbles"  # for a full table where people have taken computers' names

# Translators: these are lists of words, between spaces. The English ones work in every language.
_QUIT, _HELP, _NEW = phrase("x quit exit"), phrase("? help"), phrase("n new")
_YES, _NO, _HINT, _LAY = phrase("y yes"), phrase("n no"), phrase("h hint"), phrase("lay")
_MANUAL = phrase("""\
Ask an opponent for a rank. They hand over all they have of it; if they have none, you go fish.
{rules}

  7, ten, k     ask for that rank
  7 {example:<11} ask that player, when there are several
  lay 7         lay a set, where the rules leave that to you
  h             get a hint
  n             start a new game
  x             quit
  ?             show this help

You can also ask as you would say it: {example}, do you have any 7s?
Run with --help to see other rules, more players and other levels.""")


def _aimed(ask: Ask | AskCard, target: int) -> Ask | AskCard:
    return ask_for(target, ask.card if isinstance(ask, AskCard) else ask.rank)


class Sitting:
    """Show `output()`, then `enter` the answer to `prompt`, until `done`."""

    def __init__(self, words: Words, setup: Setup, style: Style, rng: Random) -> None:
        self.done = False
        self._words, self._setup, self._style, self._rng = words, setup, style, rng
        self._screen = Screen(style)
        self._people = setup.players or (words.say("You"),)
        taken = [split(name) for name in self._people]
        free = [name for name in (*COMPUTER_NAMES, _SPARE_NAME) if split(name) not in taken]
        self._names = [*self._people, *free[: setup.computers]]
        self._wins, self._ties = dict.fromkeys(self._names, 0), 0
        self._stage: Literal["ask", "hide", "pass", "over"] = "ask"
        self._pending: Ask | AskCard | None = None  # an ask that still needs someone to ask
        name, brief = rules_name(words, setup.rules), rules_in_brief(words, setup.rules)
        others = words.series(preset for preset in PRESETS if preset != setup.rules.preset)
        self._screen.say(
            words.say("Go Fish, {name} rules. {brief}", name=name, brief=brief),
            words.say("For other rules, run with --rules {others}. ? is help.", others=others),
        )
        self._deal(setup.deck)

    def output(self) -> list[Output]:
        """All that has been said since the last call."""
        return self._screen.take()

    @property
    def prompt(self) -> str:
        words = self._words
        if self._stage == "over":
            return words.say("Play again? (y/n) ")
        if self._stage == "hide":
            return words.say("Your turn is over. Press Enter to hide your cards. ")
        if self._stage == "pass":
            name = self._names[self._round.game.turn]
            return words.say("{name}, press Enter when nobody else is looking. ", name=name)
        names = [self._names[seat] for seat in self._targets()]
        if isinstance(self._pending, Ask) and self._setup.rules.exact:
            return words.say("Which suit? ")
        if self._pending is not None:
            rank = words.rank(self._pending.rank)
            choices = words.series(f"{number} {name}" for number, name in enumerate(names, 1))
            ask = words.say("Ask whom for {rank.many}? {choices}: ", rank=rank, choices=choices)
            return "\n".join(self._style.wrap(ask))
        if self._setup.rules.exact:
            return words.say("Ask for which card, and whom? ")
        if len(names) == 1:
            return words.say("Ask {name} for which rank? ", name=names[0])
        return words.say("Ask for which rank, and whom? ")

    def enter(self, line: str) -> None:
        words, say, over = self._words, self._screen.say, self._stage == "over"

        def means(command: str) -> bool:
            return (" ".join(split(line)) or line.strip()) in vocabulary(words, command)

        if len(line) > LINE_LIMIT:
            say(
                words.count(
                    "That line is over {n} character, so it was not read.",
                    "That line is over {n} characters, so it was not read.",
                    LINE_LIMIT,
                )
            )
        elif means(_QUIT) or (over and means(_NO)):
            say(words.say("Thanks for playing."))
            self.done = True
        elif means(_HELP):
            rules = " ".join(rules_in_full(words, self._setup.rules))
            example = self._names[self._round.others[0]]
            say(*words.say(_MANUAL, rules=rules, example=example).splitlines())
        elif means(_NEW) or (over and means(_YES)):
            if len(self._people) > 1:
                self._screen.clear()
            self._names.append(self._names.pop(0))
            self._deal()
        elif over:
            say(words.say("Type y to play again, or n to quit."))
        elif self._stage == "hide":
            self._screen.clear()
            self._pass_on()
        elif self._stage == "pass":
            if not line.strip():  # anything else may be the last person, still typing
                self._take_seat()
        elif means(_HINT):
            self._round.show_hint()
        else:
            try:
                self._read_move(line)
            except IllegalMove as refusal:
                say(explain(words, refusal))

    def _read_move(self, line: str) -> None:
        words, game, me, pending = self._words, self._round.game, self._round.me, self._pending
        parts, targets, exact = split(line), self._targets(), game.rules.exact
        if pending and isinstance(pending, AskCard) == exact:
            for number, seat in enumerate(targets, 1):  # here, 2 and Jack are not ranks
                if parts and parts in ([str(number)], split(self._names[seat])):
                    return self._play(_aimed(pending, seat))
        said = [part for part in parts if part not in vocabulary(words, _LAY)]
        laying = said != parts
        names = {seat: self._names[seat] for seat in self._round.others}
        rank, target = read_ask(words, " ".join(said), names)
        suit = read_suit(words, line) if exact else None
        if rank is None and pending and not laying:
            if isinstance(pending, AskCard):
                suit = pending.card.suit
            elif exact and target is None and pending.target != me:
                target = pending.target
            if target is None and isinstance(pending, AskCard) == exact:
                raise IllegalMove(Problem.NO_SUCH_NAME, names=[names[seat] for seat in targets])
            rank = pending.rank
        if rank is None:
            raise IllegalMove(Problem.NOT_A_RANK, choices=game.view(me).ranks)
        if laying:
            return self._play(Lay(rank))
        ask = ask_for(me, rank if suit is None else Card(rank, suit))  # `me` stands for nobody yet
        if target is None and len(targets) == 1:
            target = targets[0]
        if exact and suit is None and rank in game.view(me).ranks:
            self._pending = _aimed(ask, me if target is None else target)
            raise IllegalMove(Problem.NAME_A_SUIT, askable=game.view(me).cards(rank))
        if target is not None:
            return self._play(_aimed(ask, target))
        game.play(me, _aimed(ask, targets[0]))  # refuse it now, not after asking whom
        self._pending = ask
        return None

    def _targets(self) -> list[int]:
        return [seat for seat in self._round.others if self._round.game.hand(seat)]

    def _deal(self, deck: Deck | None = None) -> None:
        words, names, say = self._words, self._names, self._screen.say
        for _ in range(_DEALS):
            game = Game.deal(self._setup.rules, len(names), deck or Deck.shuffled(self._rng))
            if deck or not game.over:
                break
        people = [names.index(name) for name in self._people]
        self._round = Round(words, self._setup, self._style, self._screen, game, names, people)
        labels, alone = self._round.labels, len(people) == 1
        if alone:
            opponents = words.listed(labels[seat] for seat in self._round.others)
            opening = words.say("New game against {names}.", names=opponents)
        else:
            opening = words.say("New game between {names}.", names=words.listed(labels))
        if people == [0]:
            first = words.say("You ask first.")
        else:
            first = words.say("{name} asks first.", name=names[0])
        say("", f"{opening} {first}")
        self._pending = None
        self._round.play_computers(self._rng)
        if alone:
            self._show_turn()
        else:
            self._pass_on()

    def _play(self, move: Move) -> None:
        self._round.play(move)
        self._pending = None
        self._round.play_computers(self._rng)
        game = self._round.game
        if len(self._people) > 1 and (game.over or game.turn != self._round.me):
            self._screen.say("")
            self._round.show_hand()
            self._stage = "hide"
        else:
            self._show_turn()

    def _pass_on(self) -> None:
        if self._round.game.over:
            self._finish()
        else:
            name = self._names[self._round.game.turn]
            self._screen.say(self._words.say("Pass the keyboard to {name}.", name=name))
            self._stage = "pass"

    def _take_seat(self) -> None:
        me = self._round.me = self._round.game.turn
        self._screen.say("")
        self._screen.stress(self._words.say("It is your turn, {name}.", name=self._names[me]))
        self._show_turn()

    def _show_turn(self) -> None:
        if self._round.game.over:
            self._finish()
        else:
            self._round.show_turn()
            self._stage = "ask"

    def _finish(self) -> None:
        words, winners = self._words, self._round.game.winners
        if len(winners) == 1:
            self._wins[self._names[winners[0]]] += 1
        else:
            self._ties += 1
        self._round.show_end()
        scores = words.series(f"{name} {wins}" for name, wins in self._wins.items())
        if ties := self._ties:
            score = words.say("Games won so far: {scores}. Ties: {ties}.", scores=scores, ties=ties)
        else:
            score = words.say("Games won so far: {scores}.", scores=scores)
        self._screen.say(score)
        self._stage = "over"
