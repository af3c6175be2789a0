"""What the public log tells of each hand."""

from ..events import Asked, Drew, Event, Laid
from ..rules import Rules
from ..views import TableView

# A long log is read from a recent event only, so a move takes bounded time. Knowing less is
# never wrong. The start moves in strides, so that one move's work serves the next.
_REMEMBERED, _STRIDE = 400, 100
_EVERY_RANK = range(13)
_LEAST_WEIGHT = 0.05  # people do surprising things


class Tracker:
    """Keep one for a game and `follow` the table. Lists are by seat, and most then by rank.

    Certain:
      known    cards of the rank that the seat is known to hold
      hidden   how many other cards it holds
      room     the most of those that can be of the rank. A miss empties it, a draw adds to it
    Evidence:
      claimed  it asked for the rank where bluffing is allowed, and nothing has settled that since
      share    `room` as an expected value: a card that comes to light could have been any of them
      weight   how likely each card of that share is to be the rank, given how the seat has asked
      fresh    `share` for a player who would have shown the rank by now if they held it
      asked    the event at which it last asked for the rank, or -1
      denied   whether it was ever asked for the rank
      taken, ignored   the sure catches it made and let go
      repeats  how often it asked for a rank twice running, as no methodical player does
    """

    def __init__(self) -> None:
        self._reading: tuple[object, ...] = ()
        self._events: tuple[Event, ...] = ()

    def follow(self, table: TableView) -> None:
        """Read the table's new events, or start afresh if it does not continue what was read."""
        events, read = table.events, len(self._events)
        start = max(0, len(events) - _REMEMBERED) // _STRIDE * _STRIDE
        reading = (table.rules, len(table.hand_sizes), start)
        if reading != self._reading or events[:read] != self._events:
            self._restart(table, start)
            read = start
        self._reading, self._events = reading, events
        for index in range(read, len(events)):
            event = events[index]
            if isinstance(event, Asked):
                self._ask(event, index)
            elif isinstance(event, Drew):
                self._draw(event, events[index - 1] if index else None)
            elif isinstance(event, Laid):
                self._lose(event.seat, event.rank, self.rules.set_size)

    def holds(self, seat: int, rank: int) -> bool:
        """Whether the seat holds the rank, taking its word for it."""
        return bool(self.known[seat][rank] or self.claimed[seat][rank])

    def lays_at_once(self, seat: int) -> bool:
        """Whether the seat is sure to have laid any complete set."""
        laying = self.rules.laying
        return laying == "deal" or (laying == "first-ask" and max(self.asked[seat]) >= 0)

    def attention(self, seat: int) -> float:
        """From 0 to 1: how reliably the seat takes a catch that it could know of."""
        return (self.taken[seat] + 1) / (self.taken[seat] + 4 * self.ignored[seat] + 2)

    def _restart(self, table: TableView, start: int) -> None:
        self.rules: Rules = table.rules
        self.start, self.pond = start, table.pond
        sizes = list(table.hand_sizes)
        for event in table.events[start:]:  # undo them, to find the sizes at the start
            if isinstance(event, Asked):
                sizes[event.seat] -= event.got
                sizes[event.target] += event.got
            elif isinstance(event, Drew):
                sizes[event.seat] -= event.amount
                self.pond += event.amount
            elif isinstance(event, Laid):
                sizes[event.seat] += self.rules.set_size
        self.hidden = sizes
        self.known = [[0] * 13 for _ in sizes]
        self.room = [[size] * 13 for size in sizes]
        self.share = [[float(size)] * 13 for size in sizes]
        self.fresh = [[float(size)] * 13 for size in sizes]
        self.weight = [[1.0] * 13 for _ in sizes]
        self.claimed = [[False] * 13 for _ in sizes]
        self.denied = [[False] * 13 for _ in sizes]
        self.asked = [[-1] * 13 for _ in sizes]
        self.taken, self.ignored, self.repeats = ([0] * len(sizes) for _ in range(3))

    def _ask(self, event: Asked, index: int) -> None:
        seat, target, rank, got = event.seat, event.target, event.rank, event.got
        self._read_choice(seat, target, rank)
        if not self.known[seat][rank]:
            if self.rules.must_hold or not self.pond:
                self._reveal(seat, rank)
            elif self.room[seat][rank] and not self.claimed[seat][rank]:
                self._spend_share(seat, rank)
                self.claimed[seat][rank] = True
        if self.known[seat][rank] == self.rules.set_size - 1 and self.lays_at_once(seat):
            self._rule_out(seat, rank)
        self.asked[seat][rank] = index
        self.denied[target][rank] = True
        self._lose(target, rank, got)
        self._rule_out(target, rank)
        self.known[seat][rank] += got

    def _read_choice(self, seat: int, target: int, rank: int) -> None:
        """Learn from the asks that the seat could have made instead."""
        if self.holds(target, rank):
            self.taken[seat] += 1
            return
        own, fresh = self.known[seat], self.fresh[seat]
        attention = self.attention(seat)
        # Had it held a rank that it has not shown, this ask would have been less likely.
        shown = [self.holds(seat, r) for r in _EVERY_RANK]
        doubt = 1 - 1 / (sum(shown) + self.hidden[seat] + 2)
        self.repeats[seat] += (
            self.asked[seat][rank] == max(self.asked[seat]) >= 0 and sum(shown) > 1
        )
        if shown[rank]:
            doubt *= 1 - 0.6 * attention**2
        weights = zip(self.weight[seat], shown, strict=True)
        weight = self.weight[seat] = [w if s else max(_LEAST_WEIGHT, w * doubt) for w, s in weights]
        weight[rank] = 1.0
        for other, known in enumerate(self.known):
            if other != seat and any(known):
                for passed in _EVERY_RANK:
                    if known[passed] and passed != rank:
                        fresh[passed] = 0.0
                        weight[passed] = max(
                            _LEAST_WEIGHT, weight[passed] * (1 - 0.9 * attention**2)
                        )
                        if own[passed]:
                            self.ignored[seat] += 1
        if shown[rank]:  # a repeat suggests that it has no new rank to try
            self.fresh[seat] = [value * 0.5 for value in fresh]

    def _draw(self, event: Drew, before: Event | None) -> None:
        seat, amount, shown = event.seat, event.amount, event.shown
        self.pond -= amount
        if shown:
            self.known[seat][shown.rank] += 1
            return
        self.hidden[seat] += amount
        room = self.room[seat] = [value + amount for value in self.room[seat]]
        older = zip(self.weight[seat], self.share[seat], strict=True)
        weight = self.weight[seat] = [(w * s + amount) / (s + amount) for w, s in older]
        share = self.share[seat] = [value + amount for value in self.share[seat]]
        fresh = self.fresh[seat] = [value + amount for value in self.fresh[seat]]
        if self.rules.draw_again and isinstance(before, Asked) and not before.got:
            room[before.rank] -= 1  # that rank would have been shown
            weight[before.rank] = max(_LEAST_WEIGHT, weight[before.rank] - 1 / share[before.rank])
            fresh[before.rank] -= 1

    def _lose(self, seat: int, rank: int, amount: int) -> None:
        while self.known[seat][rank] < amount:
            self._reveal(seat, rank)
        self.known[seat][rank] -= amount

    def _reveal(self, seat: int, rank: int) -> None:
        """One of the seat's hidden cards turns out to be of this rank."""
        if not self.claimed[seat][rank]:
            self._spend_share(seat, rank)
        self.claimed[seat][rank] = False
        self.known[seat][rank] += 1
        self.room[seat][rank] -= 1
        left = self.hidden[seat] = self.hidden[seat] - 1
        self.room[seat] = [room if room < left else left for room in self.room[seat]]

    def _spend_share(self, seat: int, rank: int) -> None:
        # The cards that can be a rank are the newest ones, so those of two ranks overlap in
        # the smaller share. Any card in this rank's share may be the one that came to light.
        pool = max(self.share[seat][rank], 1.0)
        self.share[seat] = [s - s / pool if s < pool else s - 1 for s in self.share[seat]]
        self.fresh[seat] = [value - 1 if value > 1 else 0.0 for value in self.fresh[seat]]

    def _rule_out(self, seat: int, rank: int) -> None:
        if self.claimed[seat][rank]:  # a bluff: the card set aside for it is something else
            self.claimed[seat][rank] = False
            self.share[seat] = [value + 1 for value in self.share[seat]]
        self.room[seat][rank] = 0
        self.share[seat][rank] = self.fresh[seat][rank] = 0.0
