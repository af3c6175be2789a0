"""Use cases for what outlasts a table: stats, the leaderboard, preferences, being forgotten."""

import math
import time
from collections.abc import Iterator
from contextlib import suppress
from copy import replace
from typing import NamedTuple

from gofish_core.text import Words

from ..model import Actor, Forgotten, Options, Person, Profile, Table
from ..refusals import Refusal, Refused
from ..storage import dailies, games, preferences, retention, tallies
from ..storage.errors import NewerSave, Unreadable
from ..storage.tallies import Ranked, Tally
from . import dealing, results, seating
from .deadlines import DAY
from .dealing import Choices
from .store import Store, UseCases, reads, writes
from .transaction import Transaction

PAGE, _LAST_PAGE = 10, 1_000_000
_KNOWN = 50_000
_SHARED_FRESH = 10  # seconds for which a profile is trusted, if other processes can change it


class _Known(NamedTuple):
    seen_as: int  # a hash of where they last were, and their name there
    locale: str
    profile: Profile
    until: float


class Stats(NamedTuple):
    name: str  # as they last used the bot, or empty if they have no record
    tally: Tally
    head_to_head: tuple[int, int, int]  # the reader's wins, losses and ties against this person
    unranked: bool


class Leaderboard(NamedTuple):
    """One page of it, and the reader's own row if they have one."""

    period: int  # `ALL_TIME`, or a month
    page: int
    rows: list[Ranked]
    more: bool
    own: Ranked | None
    unranked: bool  # the reader has a rating, and has been taken off it

    @property
    def monthly(self) -> bool:
        return self.period != tallies.ALL_TIME


class Erasure(NamedTuple):
    table_ids: list[int]  # of the tables that named them
    left: int  # how many of those still name them, because a later version of the bot saved them


class People(UseCases):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._known: dict[int, _Known] = {}  # by user, so that most commands need no look-up

    @reads
    def stats(self, tx: Transaction, actor: Actor, user: int) -> Stats:
        records = actor.venue.records
        if user != actor.user and not actor.venue.has_company:
            raise Refused(Refusal.OWN_RECORD_ONLY)
        tally = tallies.get(tx.db, records, tallies.ALL_TIME, user)
        head_to_head = tallies.head_to_head(tx.db, records, actor.user, user)
        unranked = tallies.is_unranked(tx.db, records, tallies.ALL_TIME, user)
        return Stats(tallies.name(tx.db, records, user), tally, head_to_head, unranked)

    @reads
    def leaderboard(self, tx: Transaction, actor: Actor, monthly: bool, page: int) -> Leaderboard:
        if not actor.venue.has_company:
            raise Refused(Refusal.NO_BOARD)
        records, page = actor.venue.records, min(page, _LAST_PAGE)
        period = results.month_of(tx.now) if monthly else tallies.ALL_TIME
        rows = tallies.page(tx.db, records, period, page * PAGE, PAGE + 1)
        own = next((row for row in rows if row.user == actor.user), None)
        own = own or tallies.ranked(tx.db, records, period, actor.user)
        unranked = not own and tallies.is_unranked(tx.db, records, period, actor.user)
        return Leaderboard(period, page, rows[:PAGE], len(rows) > PAGE, own, unranked)

    @writes
    def unrank(self, tx: Transaction, actor: Actor, user: int, name: str) -> None:
        if not actor.manager:
            raise Refused(Refusal.MANAGE_SERVER)
        key = tx.db, actor.venue.records, user
        if not tallies.unrank(*key) | dailies.unrank(*key):
            raise Refused(Refusal.NOT_RANKED, name=name)

    async def greet(self, actor: Actor) -> Profile:
        """Before each command or tap: return their profile, and note a new name or language."""
        known = self._known.get(actor.user)
        seen_as = hash((actor.venue.records, actor.name)), actor.locale
        if not known or (known.seen_as, known.locale) != seen_as or time.monotonic() > known.until:
            profile, misnamed = await self._look_up(actor)
            if misnamed:
                await self._rename(actor)
            if len(self._known) >= _KNOWN:
                self._known.clear()
            until = time.monotonic() + _SHARED_FRESH if self.store.shards.shared else math.inf
            known = self._known[actor.user] = _Known(*seen_as, profile, until)
        return known.profile

    def last_locale(self, user: int) -> str | None:
        return known.locale if (known := self._known.get(user)) else None

    @reads
    def _look_up(self, tx: Transaction, actor: Actor) -> tuple[Profile, bool]:
        called = tx.db, actor.venue.records, actor.user, actor.name
        on_board = tallies.is_misnamed(*called) or dailies.is_misnamed(*called)
        return preferences.profile(tx.db, actor.user), on_board or any(_outdated_seats(tx, actor))

    @writes
    def _rename(self, tx: Transaction, actor: Actor) -> None:
        for table, person in _outdated_seats(tx, actor):
            with tx.changing(table):
                person.locale = actor.locale
                if table.venue.records == actor.venue.records:
                    seating.rename(table, person, actor.name)
        for board in (tallies, dailies):
            board.rename(tx.db, actor.venue.records, actor.user, actor.name)

    @writes
    def rules_in_force(self, tx: Transaction, actor: Actor) -> Table | Options:
        """The table here; from a DM, the latest that they play at; else the defaults here."""
        table = tx.load_open(actor.venue.channel)
        if not table and not actor.venue.has_company:
            table = tx.load(max(games.playing_in(tx.db, actor.user), default=0))
        return table or preferences.server_options(tx.db, actor.venue.home)

    @writes
    def set_defaults(self, tx: Transaction, actor: Actor, choices: Choices) -> Options:
        """Return a server's defaults, after any changes."""
        server = actor.venue.home
        if not server or not actor.manager:
            raise Refused(Refusal.MANAGE_SERVER if server else Refusal.NO_DEFAULTS)
        options = preferences.server_options(tx.db, server, lock=True)
        if choices:
            options = dealing.with_choices(options, choices)
            preferences.set_server_options(tx.db, server, options)
        return options

    @reads
    def profile(self, tx: Transaction, user: int) -> Profile:
        return preferences.profile(tx.db, user)

    async def change_profile(self, user: int, **changes: object) -> Profile:
        """The change holds at once in the games that they are in."""
        profile = await self._change_profile(user, changes)
        self._known.pop(user, None)
        return profile

    @writes
    def _change_profile(self, tx: Transaction, user: int, changes: dict[str, object]) -> Profile:
        table_ids = games.playing_in(tx.db, user) + games.open_panels(tx.db, user)
        tables = [tx.load(table_id) for table_id in sorted(table_ids)]
        if changes.get("hands_by_dm"):  # so their DMs are worth another try
            changes["dm_refused"] = None
        profile = preferences.change_profile(tx.db, user, **changes)
        for table in tables:
            if table and not table.ending and (person := table.person(user)):
                with tx.changing(table):
                    person.profile = profile
        return profile

    async def forget(self, user: int) -> Erasure:
        """Erase a person, leaving an alias in other people's games."""
        table_ids = await self.store.database.read(lambda db: games.tables_naming(db, user))
        # A transaction each, so that other people never wait long.
        erased = [await self._forget_at(table_id, user) for table_id in table_ids]
        await self._erase_records(user)
        self._known.pop(user, None)
        return Erasure(table_ids, erased.count(False))

    @writes
    def _erase_records(self, tx: Transaction, user: int) -> None:
        dailies.keep_spent(tx.db, int(tx.now // DAY), user)
        retention.erase_records(tx.db, user)

    @writes
    def _forget_at(self, tx: Transaction, table_id: int, user: int) -> bool:
        try:
            table = tx.load(table_id)
        except NewerSave:
            return False
        except Unreadable:  # so the whole game must go
            table = None
        retention.unlist(tx.db, user, table_id)
        if table and (person := table.person(user)):
            _replace(tx, table, person)
        if not table or not table.venue.has_company:  # a DM's own id would identify them
            games.erase(tx.db, [table_id])
        return True


def _replace(tx: Transaction, table: Table, person: Person) -> None:
    alias = Words(table.language).say("Former player")
    forgotten = Forgotten.replacing(person, seating.free_name(table, alias))
    for players in (table.seats, table.former):
        players[:] = [forgotten if player is person else player for player in players]
    if not table.ending:
        with tx.changing(table):
            if seating.has_seat(table, forgotten):
                seating.leave(table, forgotten)
    # Store a copy without their DM. Delivery still needs its address, to clear their hand.
    dms, closed = dict(table.addresses.dms), dict(table.addresses.closed)
    dms.pop(person.user, None)
    closed.pop(person.user, None)
    games.rewrite(tx.db, replace(table, addresses=replace(table.addresses, dms=dms, closed=closed)))


def _outdated_seats(tx: Transaction, actor: Actor) -> Iterator[tuple[Table, Person]]:
    for table_id in sorted(games.playing_in(tx.db, actor.user)):
        with suppress(NewerSave, Unreadable):  # they are told when they use that table
            table = tx.load(table_id)
            if table and not table.ending and (person := table.person(actor.user)):
                here = table.venue.records == actor.venue.records
                renamed = here and (person.own_name or person.name) != actor.name
                if renamed or person.locale != actor.locale:
                    yield table, person
