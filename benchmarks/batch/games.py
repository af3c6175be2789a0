"""The engine and the tracker, for players who never bluff and who lay their sets at once."""

from copy import copy

import numpy as np

from gofish_core import Rules

from ..network import Grid

LEAST_WEIGHT = 0.05


class Games:
    """Games at tables of one kind. Arrays are by game, seat and rank, and named as in `Tracker`."""

    def __init__(self, rules: Rules, seats: int, decks: Grid) -> None:
        """Deal each row of ranks."""
        self.rules, self.seats, self.decks = rules, seats, decks
        count, size = len(decks), rules.hand_size(seats)
        self.number = every = np.arange(count)
        self.hands, self.sets, self.known, self.claimed, self.denied = np.zeros(
            (5, count, seats, 13), np.float32
        )
        self.room, self.share, self.fresh = np.full((3, count, seats, 13), size, np.float32)
        self.weight, self.asked = np.ones_like(self.room), np.full_like(self.room, -1)
        self.taken, self.ignored, self.repeats = np.zeros((3, count, seats), np.float32)
        self.hidden, self.sizes = np.full((2, count, seats), size, np.float32)
        self.tries, self.lacks = np.zeros_like(self.room), np.zeros(self.room.shape, bool)
        self.wasted = np.zeros_like(self.taken)
        self.pond = np.full(count, 52 - seats * size)
        self.turn, self.events = np.zeros((2, count), int)
        for card in range(seats * size):
            self.hands[every, card % seats, decks[:, card]] += 1
        for seat in range(seats):
            self._lay(every, self.turn + seat)
        self._finish(*(self.turn + seat for seat in range(seats)))

    @property
    def over(self) -> Grid:
        if self.rules.ending == "all-sets":
            return (self.pond == 0) & ~self.sizes.any(1)
        return ~self.sizes.all(1) | (self.pond == 0) & (self.rules.ending == "short")

    @property
    def attention(self) -> Grid:
        return (self.taken + 1) / (self.taken + 4 * self.ignored + 2)

    def play(self, target: Grid, rank: Grid) -> None:
        """Make one ask in every game."""
        every, seat, rules = np.arange(len(rank)), self.turn, self.rules
        got = self.hands[every, target, rank]
        self._read_choice(every, seat, target, rank)
        new = self.known[every, seat, rank] == 0
        proved = rules.must_hold | (self.pond == 0)
        self._reveal(*_where(new & proved, every, seat, rank))
        claims = _where(new & ~proved & (self.claimed[every, seat, rank] == 0), every, seat, rank)
        self._spend_share(*claims)
        self.claimed[claims] = 1
        full = self.known[every, seat, rank] == rules.set_size - 1
        self._rule_out(*_where(full, every, seat, rank))
        self.asked[every, seat, rank] = self.events
        self.denied[every, target, rank] = 1
        self.tries[every, seat, rank] += 1
        self.wasted[every, seat] += self.lacks[every, target, rank]
        self.lacks[every, target, rank] = True
        self._lose(every, target, rank, got)
        self._rule_out(every, target, rank)
        self.known[every, seat, rank] += got
        self.hands[every, seat, rank] += got
        self.sizes[every, seat] += got
        self.events += 1
        again = (got > 0) & rules.catch_again
        fishing = _where((got == 0) & (self.pond > 0), every, seat, rank)
        again[fishing[0]] = self._fish(*fishing)
        self._lay(every, seat)
        self.turn = (seat + ~again) % self.seats
        self._finish(target, seat)

    def _fish(self, game: Grid, seat: Grid, rank: Grid) -> Grid:
        """Draw after a miss, and say where that earns another ask."""
        lucky = (self.decks[game, 52 - self.pond[game]] == rank) & self.rules.draw_again
        self._take(game, seat, 1)
        self.known[_where(lucky, game, seat, rank)] += 1
        game, seat, rank = at = _where(~lucky, game, seat, rank)
        self._hide(game, seat, np.ones(len(game), np.float32))
        if self.rules.draw_again:
            self.room[at] -= 1
            self.weight[at] = np.maximum(LEAST_WEIGHT, self.weight[at] - 1 / self.share[at])
            self.fresh[at] -= 1
        return lucky

    def _take(self, game: Grid, seat: Grid, most: int) -> Grid:
        amount = np.minimum(most, self.pond[game])
        for card in range(most):
            drawing, by = _where(card < amount, game, seat)
            self.hands[drawing, by, self.decks[drawing, 52 - self.pond[drawing] + card]] += 1
        self.pond[game] -= amount
        self.lacks[game, seat] = False
        self.sizes[game, seat] += amount
        self.events[game] += 1
        return amount.astype(np.float32)

    def _hide(self, game: Grid, seat: Grid, amount: Grid) -> None:
        at, more = (game, seat), amount[:, None]
        self.hidden[at] += amount
        self.weight[at] = (self.weight[at] * self.share[at] + more) / (self.share[at] + more)
        for counts in (self.room, self.share, self.fresh):
            counts[at] += more

    def _lay(self, game: Grid, seat: Grid) -> None:
        size = self.rules.set_size
        while (complete := self.hands[game, seat] >= size).any():
            game, seat, rank = _where(complete.any(1), game, seat, complete.argmax(1))
            self._lose(game, seat, rank, np.full(len(game), size))
            self.sets[game, seat, rank] += 1
            self.events[game] += 1

    def _refill(self, game: Grid, seat: Grid, amount: int) -> None:
        while (empty := (self.sizes[game, seat] == 0) & (self.pond[game] > 0)).any():
            game, seat = _where(empty, game, seat)
            self._hide(game, seat, self._take(game, seat, amount))
            self._lay(game, seat)

    def _finish(self, *changed: Grid) -> None:
        every = np.arange(len(self.turn))
        if amount := {"one": 1, "seven": 7}.get(self.rules.refill):
            for seat in changed:
                self._refill(every, seat, amount)
        game = every[~self.over]
        while len(game):
            self._refill(game, self.turn[game], 1)
            holding = self.sizes[game, self.turn[game]] > 0
            alone = np.count_nonzero(self.sizes[game], axis=1) == 1
            self.events[game] += holding & alone
            game = game[~holding | alone]
            self.turn[game] = (self.turn[game] + 1) % self.seats

    def _read_choice(self, every: Grid, seat: Grid, target: Grid, rank: Grid) -> None:
        taken = self.known[every, target, rank] + self.claimed[every, target, rank] > 0
        self.taken[every, seat] += taken
        game, seat, rank = _where(~taken, every, seat, rank)
        at, asked = (game, seat), np.arange(13) == rank[:, None]
        own, care = self.known[at], self.attention[at][:, None] ** 2
        shown = own + self.claimed[at] > 0
        count, again = shown.sum(1, np.float32), shown[asked][:, None]
        last = self.asked[game, seat, rank]
        self.repeats[at] += (last == self.asked[at].max(1)) & (last >= 0) & (count > 1)
        doubt = (1 - 1 / (count + self.hidden[at] + 2))[:, None] * (1 - 0.6 * care * again)
        weight = np.where(shown, self.weight[at], self.weight[at] * doubt)
        passed = ((self.known[game] > 0).sum(1, np.float32) - (own > 0)) * ~asked
        weight = np.maximum(LEAST_WEIGHT, weight * (1 - 0.9 * care) ** passed)
        self.weight[at] = np.where(asked, 1, weight)
        self.ignored[at] += (passed * (own > 0)).sum(1)
        self.fresh[at] *= (passed == 0) * np.where(again, 0.5, 1)

    def _lose(self, game: Grid, seat: Grid, rank: Grid, amount: Grid) -> None:
        while (short := self.known[game, seat, rank] < amount).any():
            self._reveal(*_where(short, game, seat, rank))
        self.known[game, seat, rank] -= amount
        self.hands[game, seat, rank] -= amount
        self.sizes[game, seat] -= amount

    def _reveal(self, game: Grid, seat: Grid, rank: Grid) -> None:
        at = game, seat, rank
        self._spend_share(*_where(self.claimed[at] == 0, *at))
        self.claimed[at] = 0
        self.known[at] += 1
        self.room[at] -= 1
        self.hidden[game, seat] -= 1
        self.room[game, seat] = np.minimum(self.room[game, seat], self.hidden[game, seat, None])

    def _spend_share(self, game: Grid, seat: Grid, rank: Grid) -> None:
        share, pool = self.share[game, seat], np.maximum(self.share[game, seat, rank, None], 1)
        self.share[game, seat] = share - np.minimum(share / pool, 1)
        self.fresh[game, seat] = np.maximum(self.fresh[game, seat] - 1, 0)

    def _rule_out(self, game: Grid, seat: Grid, rank: Grid) -> None:
        for counts in (self.room, self.share, self.fresh):
            counts[game, seat, rank] = 0


def some[Batch](whole: Batch, kept: Grid) -> Batch:
    """A copy in which every array holds only the games kept."""
    part = copy(whole)
    vars(part).update({k: v[kept] for k, v in vars(whole).items() if isinstance(v, np.ndarray)})
    return part


def _where(kept: Grid, *columns: Grid) -> tuple[Grid, ...]:
    return tuple(column[kept] for column in columns)
