"""The day's deal: the same for everyone, one attempt each, and played in private."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from random import Random
from typing import NamedTuple

from sqlalchemy import Connection

from gofish_core import PRESETS, Deck, Game, choose
from gofish_core.computer import Tracker

from ...model import Actor, AnyTable, Ending, Options, Table, Venue, VenueKind
from ...refusals import Refusal, Refused
from ...storage import dailies, hashes, preferences
from .. import computers, opening
from ..deadlines import DAY
from ..store import UseCases, reads, writes
from ..transaction import Transaction
from .casual import Casual

_OPTIONS, _COMPUTERS = Options(PRESETS["classic"], "medium", timer=0), 2
_SHOWN = 10
_GRACE = 3600  # seconds after its day in which an attempt can still be finished
_THURSDAY = 3  # the weekday of day 0


@dataclass(frozen=True)
class Daily(Casual):
    day: int  # since 1970, in UTC
    seed: int = field(repr=False)  # it decides the deck and the computers' choices

    closed = Refusal.GONE
    hints_alone = False

    @property
    def date(self) -> str:
        return f"{datetime.fromtimestamp(self.day * DAY, UTC):%Y-%m-%d}"

    @property
    def ends(self) -> int:
        """When the next deal opens."""
        return (self.day + 1) * DAY

    @property
    def week(self) -> range:
        """Its days, from Monday to Sunday."""
        monday = self.day - (self.day + _THURSDAY) % 7
        return range(monday, monday + 7)

    def closes(self, table: AnyTable) -> float:
        return self.secret_until

    def called_off(self, table: Table) -> Ending | None:
        """No outage puts this off, and no move beats the timer: the cards are now face up."""
        return Ending.IDLE if table.now >= self.secret_until else None

    def record(self, db: Connection, table: Table) -> None:
        assert table.game
        for person in table.people if table.ending is Ending.FINISHED else ():
            dailies.finish(db, self.day, person.user, len(table.game.sets[0]))

    def dice(self, move: int | None) -> Random:
        """So that the same asks always give the same game."""
        return Random(self.seed if move is None else f"{self.seed} {move}")

    def stray_command(self, now: float) -> Refusal | None:
        """There is one attempt, so a command that was meant for another game must not play it."""
        return Refusal.DAILY_OPEN if now < self.secret_until else None

    @property
    def secret_until(self) -> int:
        return self.ends + _GRACE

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
    day: list[dailies.Score]  # the best here, and the reader; empty where there is no company
    week: list[dailies.Score]  # likewise
    yesterday: int | None  # the id of the reader's table of the day before


class Dailies(UseCases):
    @writes
    def open(self, tx: Transaction, actor: Actor, table_id: int) -> Table:
        """Yesterday's attempt while that is open. Otherwise today's, begun or as it stands."""
        day = int(tx.now // DAY)
        late = dailies.attempt(tx.db, day - 1, actor.user) if tx.now % DAY < _GRACE else None
        attempt = late if late and late.books is None else dailies.attempt(tx.db, day, actor.user)
        table = tx.find(actor, attempt.table_id) if attempt else _begin(tx, actor, table_id, day)
        [person], profile = table.people, preferences.profile(tx.db, actor.user)
        if not table.ending and (person.profile, person.locale) != (profile, actor.locale):
            with tx.changing(table):
                person.profile, person.locale = profile, actor.locale
        return table

    async def scores(self, actor: Actor, daily: Daily) -> DayScores:
        """Seeing one's result in a server or group puts it in the standings there."""
        if actor.venue.has_company:
            await self._enter(actor, daily)
        return await self._scores(actor, daily)  # a read, so that a long board delays no move

    @writes
    def _enter(self, tx: Transaction, actor: Actor, daily: Daily) -> None:
        if dailies.attempt(tx.db, daily.day, actor.user):
            dailies.show_in(tx.db, daily.day, actor.venue.records, actor.user, actor.name)

    @reads
    def _scores(self, tx: Transaction, actor: Actor, daily: Daily) -> DayScores:
        own, before = (dailies.attempt(tx.db, daily.day - n, actor.user) for n in (0, 1))
        if not own:
            raise Refused(Refusal.GONE)
        streak = dailies.streak(tx.db, daily.day, actor.user)
        yesterday = before.table_id if before and before.books is not None else None
        if not actor.venue.has_company:
            return DayScores(streak, [], [], yesterday)
        day = _board(tx, actor, range(daily.day, daily.day + 1))
        return DayScores(streak, day, _board(tx, actor, daily.week), yesterday)


def _board(tx: Transaction, actor: Actor, days: range) -> list[dailies.Score]:
    """A reader who did not finish, or has been unranked, has a row with no place."""
    rows = dailies.standings(tx.db, days, actor.venue.records, _SHOWN, actor.user)
    if all(row.user != actor.user for row in rows):
        books = dailies.total(tx.db, days, actor.user)
        rows.append(dailies.Score(None, actor.user, actor.name, books))
    return rows


def _begin(tx: Transaction, actor: Actor, table_id: int, day: int) -> Table:
    daily = Daily(day, seed=hashes.keyed(tx.db, str(day)))
    if dailies.was_spent(tx.db, day, actor.user):
        raise Refused(Refusal.DAILY_ERASED, when=daily.ends)
    table = opening.new_table(tx, table_id, Venue(VenueKind.PANEL), daily, _OPTIONS)
    opening.deal_to(tx, table, {actor.user: actor.name}, _COMPUTERS)
    dailies.begin(tx.db, day, actor.user, table_id)
    return table
