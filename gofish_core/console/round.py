"""One game at the console: the computers' moves, and what each person has been shown."""

from collections.abc import Sequence
from random import Random

from ..computer import Tracker, computer_move
from ..computer.advice import hint, review
from ..game import Game
from ..moves import Move
from ..text import Words
from ..text.advice import hint_text, review_text
from ..text.narration import narrate, outcome, story, waiting_sets
from ..text.rules import level_name
from .drawing import Style, seat_lines
from .screen import Screen
from .setup import Setup


class Round:
    """A game, told from the side of `me`: the seat of the person at the keyboard."""

    def __init__(
        self,
        words: Words,
        setup: Setup,
        style: Style,
        screen: Screen,
        game: Game,
        names: Sequence[str],
        people: Sequence[int],
    ) -> None:
        self.game, self.names, self.people, self.me = game, names, people, people[0]
        level = level_name(words, setup.level)
        self.labels = [
            name if seat in people else words.say("{name} ({level})", name=name, level=level)
            for seat, name in enumerate(names)
        ]
        self._words, self._setup, self._style, self._screen = words, setup, style, screen
        self._tracker = Tracker()
        self._told = dict.fromkeys(people, 0)
        self._held = {seat: game.hand(seat) for seat in people}  # before their last move
        self._pauses: dict[int, Game] = {}  # before each computer's move, by its first event

    @property
    def others(self) -> list[int]:
        """The other seats, in the order that they play after this person."""
        return [(self.me + step) % self.game.seats for step in range(1, self.game.seats)]

    def play(self, move: Move) -> None:
        """Make the person's move, and tell them what came of it."""
        before, me = self.game, self.me
        self.game = before.play(me, move)
        self._held[me], self._told[me] = before.hand(me), len(self.game.events)
        self._screen.say("")
        told = narrate(self._words, self.game.view(me), self.names, len(before.events))
        self._screen.stress(*told)

    def play_computers(self, rng: Random) -> None:
        while not (game := self.game).over and game.turn not in self.people:
            self._pauses[len(game.events)] = game
            move = computer_move(game, self._setup.level, rng, self._tracker)
            self.game = game.play(game.turn, move)

    def show_hand(self) -> None:
        """Show the hand as the person's own move left it."""
        self._screen.hand(self._hand(self._pauses.get(self._told[self.me], self.game)))

    def show_turn(self) -> None:
        """Tell the person all that they have not heard, and show where things stand."""
        words, game, screen = self._words, self.game, self._screen
        view = game.view(self.me)
        self._catch_up()
        seats = seat_lines(words, view.table, self.labels, [*self.others, self.me])
        screen.say(*self._style.paired(seats))
        if game.rules.variant.has_pond:
            screen.say(words.count("Pond: {n} card", "Pond: {n} cards", game.pond))
        if self._setup.peek:
            self._peek()
        note = waiting_sets(words, view)
        if lays := view.legal_lays:
            typed = words.symbol(lays[0].rank)
            note = words.say("You can lay a set first: type lay {typed}.", typed=typed)
        screen.hand(self._hand(game) + (self._style.wrap(note) if note else []))

    def show_hint(self) -> None:
        advice = hint(self.game.view(self.me), self._tracker)
        self._screen.say(hint_text(self._words, advice, self.names))

    def show_end(self) -> None:
        """Tell the result. People who share the screen get only the public facts."""
        words, table, names, screen = self._words, self.game.table, self.names, self._screen
        me = self.me if len(self.people) == 1 else None
        if me is None:
            screen.say(*narrate(words, table, names, min(self._told.values())), "")
        else:
            self._catch_up()
        ranking = sorted([*self.others, self.me], key=table.places.__getitem__)
        screen.say(words.say("Game over."), *seat_lines(words, table, self.labels, ranking))
        others = [names[seat] for seat in table.winners if seat != me]
        screen.stress(outcome(words, others, me in table.winners))
        screen.say("")
        if me is not None:
            screen.say(*review_text(words, review(self.game, me), names))

    def _catch_up(self) -> None:
        words, me = self._words, self.me
        for index, line in story(words, self.game.view(me), self.names, self._told[me]):
            if index in self._pauses:
                skip = words.say("Press any key to skip the wait.")
                self._screen.pause([*self._hand(self._pauses[index]), skip])
            self._screen.say(line)
        self._told[me] = len(self.game.events)
        self._screen.say("")

    def _hand(self, game: Game) -> list[str]:
        hand = game.hand(self.me)
        return self._style.hand(self._words, hand, hand - self._held[self.me])

    def _peek(self) -> None:
        words, game, say = self._words, self.game, self._screen.say
        for seat in (seat for seat in self.others if seat not in self.people):
            name = self.names[seat]
            if cards := self._style.inline(words, game.hand(seat)):
                say(words.say("Peeking at {name}: {cards}", name=name, cards=cards))
            else:
                say(words.say("Peeking at {name}: nothing", name=name))
        if game.pond:
            card = self._style.inline(words, [game.rules.variant.in_play(game.deck)[-game.pond]])
            say(words.say("Peeking at the next card: {card}", card=card))
        else:
            say(words.say("Peeking at the next card: nothing"))
