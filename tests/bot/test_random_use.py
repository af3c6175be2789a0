"""Random joins, leaves, asks, removals, timers and restarts, against a real database."""

import asyncio
import itertools
import shutil
import tempfile
from contextlib import suppress
from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from bot.model import Actor, Venue, VenueKind
from bot.settings import Settings
from bot.storage import tallies
from bot.storage.database import Database
from bot.storage.shards import Shards
from bot.tables import deadlines, results
from bot.tables.housekeeping import Housekeeping
from bot.tables.lobby import Lobby
from bot.tables.people import People
from bot.tables.play import Play
from bot.tables.refusals import Refused
from bot.tables.transaction import Store
from bot.ui.delivery.slots import TABLE, Kind, Slot
from gofish_core import LEVELS, PRESETS
from tests.gofish_core.test_properties import check
from tests.messages import drawn

HERE = Venue(VenueKind.SERVER, 7, 1)
people = st.integers(1, 4).map(lambda user: Actor(user, f"P{user}", HERE, moderator=user == 4))
choices = st.fixed_dictionaries(
    {"rules": st.sampled_from(list(PRESETS)), "level": st.sampled_from(LEVELS)}
)


class RandomUse(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.loop = tempfile.mkdtemp(), asyncio.new_event_loop()
        self.now, self.rng, self.ids = 1e9, Random(0), itertools.count(1)
        self.table, self.database, self.counted = None, None, {}
        self.restart(0)

    def teardown(self):
        self.database.close()
        self.loop.close()
        shutil.rmtree(self.folder)

    def do(self, work):
        with suppress(Refused):
            self.table = self.loop.run_until_complete(work)

    @initialize(choices=choices, computers=st.integers(0, 2), guests=st.lists(people, max_size=3))
    def begin(self, choices, computers, guests):
        host = Actor(1, "P1", HERE)
        self.start(host, choices, computers)
        for guest in guests:
            self.join(guest)
        self.deal(host)

    @rule(actor=people, choices=choices, computers=st.integers(0, 2))
    def start(self, actor, choices, computers):
        self.do(self.lobby.start(actor, next(self.ids), choices, computers))

    @rule(actor=people)
    def join(self, actor):
        self.do(self.lobby.join(actor, None))

    @rule(actor=people)
    def deal(self, actor):
        self.do(self.lobby.deal(actor, self.table.id))

    @rule(actor=people)
    def leave(self, actor):
        self.do(self.play.leave(actor, None))

    @rule(actor=people, seat=st.integers(0, 9))
    def remove(self, actor, seat):
        self.do(
            self.play.remove(
                actor,
                self.table.seats[seat % len(self.table.seats)].name if self.table.seats else "",
            )
        )

    @rule(actor=people)
    def stop(self, actor):
        self.do(self.play.stop(actor))

    @rule(actor=people)
    def rematch(self, actor):
        self.do(self.lobby.rematch(actor, self.table.id, next(self.ids)))

    @rule(actor=people)
    def forget(self, actor):
        self.loop.run_until_complete(self.people.forget(actor.user, "Former player"))
        self.counted.pop(actor.user, None)

    @rule(times=st.integers(1, 15))
    def ask(self, times):
        for _ in range(times):
            table = self.loop.run_until_complete(self.housekeeping.load(self.table.id))
            if table.game and not table.ending and table.present:
                actor, view = Actor(table.mover.user, "", HERE), table.game.view(table.game.turn)
                target, rank = self.rng.choice(view.legal_asks)
                ask = self.play.ask_tapped(
                    actor, table.id, table.move, target, view.ranks.index(rank)
                )
                self.table = self.loop.run_until_complete(ask).table

    @rule(seconds=st.sampled_from([61, 200, 500, 90000]))
    def wait(self, seconds):
        end = self.now + seconds
        for _ in range(100):
            due, _ = self.loop.run_until_complete(self.housekeeping.agenda())
            if not due or due[0][1] > end:
                break
            self.now = max(self.now, due[0][1]) + 0.001
            self.loop.run_until_complete(self.housekeeping.meet_deadline(due[0][0]))
        else:
            raise AssertionError("a deadline keeps firing")
        self.now = max(self.now, end)
        self.loop.run_until_complete(self.housekeeping.beat(None))

    @rule(down=st.sampled_from([1, 5000]))
    def restart(self, down):
        if self.database:
            self.database.close()
        self.now += down
        self.database = Database(
            Settings.parse({"DATABASE_URL": f"sqlite:///{self.folder}/db"}).database
        )
        store = Store(self.database, Shards(), lambda: self.now, self.rng, lambda table: None)
        self.lobby, self.play, self.people = Lobby(store), Play(store), People(store)
        self.housekeeping = Housekeeping(store)
        last_seen = self.loop.run_until_complete(self.housekeeping.resume())
        self.loop.run_until_complete(self.housekeeping.beat(last_seen))

    @invariant()
    def no_card_is_lost_no_table_is_stuck_and_results_count_once(self):
        table = self.loop.run_until_complete(self.housekeeping.load(self.table.id))
        users = [player.user for player in table.people]
        assert len(users) == len(set(users))
        drawn(table, TABLE)
        for user in users:
            drawn(table, Slot(Kind.DM, user))
        if table.game:
            check(table.game)
            assert len(table.seats) == table.game.seats
        if not table.ending:
            assert deadlines.next_deadline(table) <= self.now + deadlines.GAME_LIFE
            if table.present:
                assert table.host in table.present
                assert not table.game or table.seats[table.game.turn] in table.present
        elif table.game and not results.is_void(table):
            for user in (p.user for p in table.people if p.dealt_in):
                self.counted.setdefault(user, set()).add(table.id)
        for user, games in self.counted.items():
            tally = self.loop.run_until_complete(
                self.database.read(lambda db, user=user: tallies.get(db, 1, 0, user))
            )
            assert tally.games == len(games)


TestRandomUse = RandomUse.TestCase
TestRandomUse.settings = settings(
    max_examples=25, stateful_step_count=25, deadline=None, derandomize=True, database=None
)
