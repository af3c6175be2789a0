"""A variant that only tests have. Its deck and its sides differ from those of every real one."""

from gofish_core import Rank, Rules
from gofish_core.cards import CARDS
from gofish_core.rules import VARIANTS
from gofish_core.variants.pond import Pond


class Partners(Pond):
    """No 8s, and the even seats pool their books against the odd ones."""

    name = "partners"
    deck = frozenset(card for card in CARDS if card.rank is not Rank.EIGHT)

    def sides(self, seats):
        return tuple(range(0, seats, 2)), tuple(range(1, seats, 2))


def partners(monkeypatch):
    monkeypatch.setitem(VARIANTS, Partners.name, Partners())
    return Rules(family=Partners.name)
