"""The day's deal: the same for everyone, one attempt each, and played in private."""

import hmac
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from random import Random
from typing import NamedTuple

from sqlalchemy import Connection

from gofish_core import PRESETS, Deck, Game, choose
from gofish_core.computer import Tracker

from ...model import Actor, Options, Table, Venue, VenueKind
from ...refusals import Refusal, Refused
from ...storage import dailies, preferences
from .. import computers, opening
from ..deadlines import DAY
from ..store import UseCases, writes
from ..transaction import Transaction
from .casual import Casual

_OPTIONS, _COMPUTERS = Options(PRESETS["classic"], "medium", timer=0), 2
_SHOWN = 10


@dataclass(frozen=True)
class Daily(Casual):
    day: int  # since 1970, in UTC
    seed: int = field(repr=False)  # it decides the deck and the computers' choices

    closed = Refusal.GONE
    hints_alone = False

    @property
    def date(self) -> str:
        return f"{datetime.fromtimestamp(self.day * DAY, UTC):%Y-%m-%d}"

    def record(self, db: Connection, table: Table) -> None:
        assert table.game
        for person in table.people if table.game.over else ():
            dailies.finish(db, self.day, person.user, len(table.game.sets[0]))

    def dice(self, move: int | None) -> Random:
        """So that the same asks always give the same game."""
        return Random(self.seed if move is None else f"{self.seed} {move}")

    def stray_command(self, now: float) -> Refusal | None:
        """There is one attempt, so a command that was meant for another game must not play it."""
        return Refusal.DAILY_OPEN if now // DAY == self.day else None

    @property
    def secret_until(self) -> int:
        return (self.day + 1) * DAY

    @property
    def public(self) -> Daily:
        return Daily(self.day, seed=0)

    def hard_playing(self) -> Iterator[int]:
        """`hard` in the player's seat, against the same computers: its books after each ask."""
        game = Game.deal(_OPTIONS.rules, 1 + _COMPUTERS, Deck.shuffled(self.dice(None)))
        levels, tracker = (None, *[_OPTIONS.level] * _COMPUTERS), Tracker()
        while not game.over:
            game = game.play(0, choose(game.view(0), "hard", self.dice(None), tracker))
            if game.turn and not game.over:
                *_, game = computers.moves(game, levels, self.dice(len(game.events)), tracker)
            yield len(game.sets[0])


class DayScores(NamedTuple):
    streak: int
    best: list[dailies.Score]  # here; empty where there is no company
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
            daily = Daily(day, int.from_bytes(seed))
            table = opening.new_table(tx, table_id, Venue(VenueKind.PANEL), daily, _OPTIONS)
            opening.deal_to(tx, table, {actor.user: actor.name}, _COMPUTERS)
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
            raise Refused(Refusal.GONE)
        best = []
        if actor.venue.has_company:
            dailies.show_in(tx.db, daily.day, actor.venue.records, actor.user, actor.name)
            best = dailies.best(tx.db, daily.day, actor.venue.records, _SHOWN)
        finished = before and before.books is not None
        return DayScores(own.streak or 0, best, before.table_id if before and finished else None)
