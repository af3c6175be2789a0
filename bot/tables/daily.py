"""The day's deal: the same for everyone, and one attempt each."""

import hmac
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from gofish_core import PRESETS, Deck, Game, choose
from gofish_core.computer import Tracker

from ..model import Actor, Daily, Options, Person, Table, Venue, VenueKind
from ..storage import dailies, preferences
from ..storage.dailies import Score
from . import seating, turns
from .deadlines import DAY
from .refusals import Reason, Refused
from .transaction import Transaction, UseCases, writes

_OPTIONS = Options(PRESETS["classic"], "medium", timer=0)
_SHOWN = 10


class DayScores(NamedTuple):
    streak: int
    best: list[Score]  # here; empty where there is no company
    yesterday: int | None  # the id of the reader's table of the day before


class Dailies(UseCases):
    @writes
    def open(self, tx: Transaction, actor: Actor, table_id: int) -> Table:
        """Today's attempt, begun or as it stands."""
        day = int(tx.now // DAY)
        if attempt := dailies.attempt(tx.db, day, actor.user):
            table = tx.find(actor, attempt.table_id)
        else:
            seed = hmac.digest(dailies.secret(tx.db), str(day).encode(), "sha256")[:8]
            table = _empty(table_id, Daily(day, int.from_bytes(seed)), tx.now)
            with tx.changing(table):
                _deal(table, Person(user=actor.user, name=actor.name, dealt_in=True))
            dailies.begin(tx.db, day, actor.user, table_id)
        [person], profile = table.people, preferences.profile(tx.db, actor.user)
        if not table.ending and (person.profile, person.locale) != (profile, actor.locale):
            with tx.changing(table):
                person.profile, person.locale = profile, actor.locale
        return table

    @writes
    def scores(self, tx: Transaction, actor: Actor, daily: Daily) -> DayScores:
        """Seeing one's result in a server or group puts it in the standings there."""
        own, before = (dailies.attempt(tx.db, daily.day - n, actor.user) for n in (0, 1))
        if not own:
            raise Refused(Reason.GONE)
        best = []
        if actor.venue.has_company:
            dailies.show_in(tx.db, daily.day, actor.venue.records, actor.user, actor.name)
            best = dailies.best(tx.db, daily.day, actor.venue.records, _SHOWN)
        finished = before and before.books is not None
        return DayScores(own.streak or 0, best, before.table_id if before and finished else None)


def _empty(table_id: int, daily: Daily, now: float) -> Table:
    return Table(table_id, Venue(VenueKind.DAILY, 0), _OPTIONS, now, now, now, now, daily=daily)


def _deal(table: Table, person: Person) -> None:
    assert table.daily
    table.seats.append(person)
    for _ in range(2):
        seating.add_computer(table)
    table.game = game = Game.deal(_OPTIONS.rules, 3, Deck.shuffled(Random(table.daily.seed)))
    table.seen = [game.hand(seat) for seat in range(game.seats)]


def hard_playing(daily: Daily) -> Iterator[int]:
    """`hard` in the player's seat, against the same computers: its books after each ask."""
    table, rng, tracker = _empty(0, daily, 0), Random(daily.seed), Tracker()
    _deal(table, Person(user=0, name=""))
    while table.game and not table.ending:
        view = table.game.view(0)
        turns.play(table, view, choose(view, "hard", rng, tracker))
        turns.carry_on(table, rng, lambda: tracker)
        yield len(table.game.sets[0])
