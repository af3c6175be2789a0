"""Stacked decks and random games."""

from random import Random

from gofish_core import PRESETS, Ask, Card, Deck, Game, Rank
from gofish_core.cards import CARDS
from gofish_core.options import OPTIONS


def cards(text):
    return [Card.parse(word) for word in text.split()]


def stacked(*hands, pond=""):
    """A deck that deals these hands, then draws `pond`, then the rest from the aces down."""
    top = [card for row in zip(*map(cards, hands), strict=True) for card in row] + cards(pond)
    return Deck(top + [card for card in reversed(CARDS) if card not in top])


def deal(preset, *hands, pond="", **house):
    rules = PRESETS[preset].changed(cards=len(hands[0].split()), **house)
    return Game.deal(rules, len(hands), stacked(*hands, pond=pond))


def ask(game, rank, target=None):
    target = game.view(game.turn).targets[0] if target is None else target
    return game.play(game.turn, Ask(target, Rank.parse(rank)))


def random_rules(rng, exact=True):
    """A preset with some house rules. Without `exact`, asks always name a rank."""
    rules = rng.choice([rules for rules in PRESETS.values() if exact or not rules.exact])
    for option, value in random_house_rules(rules, rng).items():
        rules = rules.changed(**{option: value})
    return rules


def random_house_rules(rules, rng):
    """A few, which may clash unless they are made one at a time."""
    options = sorted(rules.variant.options)
    chosen = rng.sample(options, rng.randint(0, min(5, len(options))))
    return {option: rng.choice(OPTIONS[option]) for option in chosen}


def random_play(rules, seats, rng):
    """Every moment of a game of random legal moves, with some help where asks name a card."""
    game = Game.deal(rules, seats, Deck.shuffled(rng))
    yield game
    while not game.over:
        view = game.view(game.turn)
        moves = view.legal_asks + view.legal_lays
        if rules.exact and rng.random() < 0.6:  # pure chance takes thousands of asks to end
            most = max(view.ranks, key=view.hand.count)
            moves = [m for m in moves if m.rank == most and m.card in game.hand(m.target)]
        game = game.play(game.turn, rng.choice(moves))
        yield game


class Stacker(Random):
    """Shuffles into the decks in `decks` first, then like any seeded generator.

    People sit in the order in which they joined, unless `draws_seats` is set.
    """

    def __init__(self, seed=0):
        super().__init__(seed)
        self.keys, self.draws_seats = [], False

    def stack(self, deck):
        self.keys += [deck.index(card) / 52 for card in CARDS]

    def shuffle(self, seats):
        if self.draws_seats:
            Random(self.random()).shuffle(seats)

    def random(self):
        return self.keys.pop(0) if self.keys else super().random()
