"""The chance of each catch, from the public log and one's own hand."""

from ..cards import RANKS
from ..views import SeatView
from .tracker import Tracker

ROUNDS = 4  # of fitting; more do not move the odds by a point
EASE = 0.6  # fitted to true deals
HONESTY = 0.95  # how often an ask is taken at its word where bluffing is allowed


class Odds:
    """Where one seat should expect the cards that it cannot see, until its tracker moves on."""

    def __init__(self, view: SeatView, tracker: Tracker | None = None) -> None:
        table = view.table
        self.view = view
        self.tracker = tracker = tracker or Tracker()
        tracker.follow(table)
        self.targets = view.targets
        self.held = [view.hand.count(rank) for rank in RANKS]
        # By rank: the cards that are not laid, not in this hand and not known to be in another.
        self.unseen = [4 - held for held in self.held]
        for sets in table.sets:
            for rank in sets:
                self.unseen[rank] -= table.rules.set_size
        self._room: dict[int, list[int]] = {}
        full = table.rules.set_size - 1
        for seat in self.targets:
            known, room = tracker.known[seat], tracker.room[seat]
            self.unseen = [u - k for u, k in zip(self.unseen, known, strict=True)]
            if tracker.lays_at_once(seat):
                room = [r if r < full - k else full - k for r, k in zip(room, known, strict=True)]
            self._room[seat] = room
        self._fit()

    def _fit(self) -> None:
        """Weigh the ranks until the hidden cards, taken together, add up to the unseen counts."""
        tracker, pond = self.tracker, self.view.table.pond
        free = self._free = [float(count) for count in self.unseen]
        hidden = {seat: float(tracker.hidden[seat]) for seat in self.targets}
        for seat in self.targets:
            if any(tracker.claimed[seat]):
                for rank, claimed in enumerate(tracker.claimed[seat]):
                    if claimed and free[rank] and hidden[seat] and self._room[seat][rank]:
                        free[rank] -= 1
                        hidden[seat] -= 1
        live = [rank for rank in range(13) if free[rank]]
        # A hand is a stack of layers. Its newest cards can be any rank; each older layer has
        # lost one more. A layer is (the last rank it can be, how many cards), oldest first.
        stacks: dict[int, list[tuple[int, float]]] = {}
        for seat in self.targets:
            room, share = self._room[seat], tracker.share[seat]
            claims = tracker.claimed[seat]
            order = [rank for rank in live if room[rank] > claims[rank]]
            order.sort(key=share.__getitem__, reverse=True)
            if order and hidden[seat]:
                size = hidden[seat]
                levels = [size, *(min(size, max(share[r], 0.02)) for r in order[1:]), 0.0]
                stacks[seat] = [(r, levels[i] - levels[i + 1]) for i, r in enumerate(order)]
        weights = free[:]
        reach = {seat: [0.0] * 13 for seat in self.targets}
        for _ in range(ROUNDS):
            in_pond = pond / (sum(weights) or 1.0)
            total = [in_pond] * 13
            for seat, stack in stacks.items():
                mass, steps, own = 0.0, [], tracker.weight[seat]
                for rank, cards in stack:
                    mass += weights[rank] * own[rank]
                    steps.append((rank, cards / mass))
                chance, row = 0.0, reach[seat]
                for rank, step in reversed(steps):
                    chance += step
                    row[rank] = chance * own[rank]
                    total[rank] += row[rank]
            for rank in live:
                weights[rank] = free[rank] / (total[rank] or 1.0)
        self._weights, self._reach, self._in_pond = weights, reach, in_pond

    def in_pond(self, rank: int) -> float:
        """The expected number of the rank in the pond."""
        return self._weights[rank] * self._in_pond

    def expected(self, seat: int, rank: int) -> float:
        """The expected number of the rank among the seat's hidden cards."""
        return self._weights[rank] * self._reach[seat][rank]

    def at_least(self, seat: int, rank: int) -> int:
        """How many of the rank the seat is certain to hold."""
        elsewhere = self.view.table.pond
        for other, room in self._room.items():
            if other != seat:
                elsewhere += room[rank]
        return self.tracker.known[seat][rank] + max(0, self.unseen[rank] - elsewhere)

    def chance(self, seat: int, rank: int) -> float:
        """The chance that the seat holds the rank. It is 0 or 1 only when that is certain."""
        if self.at_least(seat, rank):
            return 1.0
        room = self._room[seat][rank]
        if not room or not self.unseen[rank]:
            return 0.0
        if self.tracker.claimed[seat][rank]:
            return HONESTY
        chance = expected = self.expected(seat, rank)
        copies = int(self._free[rank])
        if copies > 1 and room == 1:
            # The fit may put more here than the hand has room for, so high odds are eased.
            chance = min(expected, EASE + (expected - EASE) * EASE)
        elif copies > 1:
            # As if the copies were dealt in turn among all the places open to them.
            places = self.view.table.pond + sum(room[rank] for room in self._room.values())
            none = 1.0
            for dealt in range(copies):
                none *= max(0.0, 1 - expected / copies * places / max(1, places - dealt))
            chance = 1 - none
        return min(0.99, max(0.01, chance))
