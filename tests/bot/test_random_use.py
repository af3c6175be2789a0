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

from bot.settings import Settings
from bot.storage import tallies
from bot.storage.database import Database
from bot.storage.shards import Shards
from bot.tables import play, results, seating, timers
from bot.tables.keeper import Keeper
from bot.tables.profiles import Profiles
from bot.tables.refusals import Refused
from bot.tables.seating import Actor
from bot.tables.service import HERE, Tables
from bot.tables.upkeep import Upkeep
from bot.ui.faces import Faces
from bot.ui.layouts.hand import hand_message
from bot.ui.layouts.table import table_message
from gofish_core import LEVELS, PRESETS
from tests.gofish_core.test_properties import check

people = st.integers(1, 4).map(lambda user: Actor(user, f"P{user}", 7, 1, moderator=user == 4))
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
        host = Actor(1, "P1", 7, 1)
        self.start(host, choices, computers)
        for guest in guests:
            self.join(guest)
        self.deal(host)

    @rule(actor=people, choices=choices, computers=st.integers(0, 2))
    def start(self, actor, choices, computers):
        self.do(self.tables.start(actor, next(self.ids), choices, computers))

    @rule(actor=people)
    def join(self, actor):
        self.do(self.tables.join(actor, HERE))

    @rule(actor=people)
    def deal(self, actor):
        self.do(self.tables.deal(actor, HERE))

    @rule(actor=people)
    def leave(self, actor):
        self.do(self.tables.act(actor, HERE, lambda table: seating.leave(table, actor.user)))

    @rule(actor=people, seat=st.integers(0, 9))
    def remove(self, actor, seat):
        self.do(
            self.tables.act(
                actor, HERE, lambda t: seating.remove(t, actor, t.seats[seat % len(t.seats)])
            )
        )

    @rule(actor=people)
    def stop(self, actor):
        self.do(self.tables.act(actor, HERE, lambda table: play.stop(table, actor)))

    @rule(actor=people)
    def rematch(self, actor):
        self.do(self.tables.rematch(actor, self.table.id, next(self.ids)))

    @rule(actor=people)
    def forget(self, actor):
        async def forget():
            return [table async for table in self.profiles.forget(actor.user, "Former player")]

        self.loop.run_until_complete(forget())
        self.counted.pop(actor.user, None)

    @rule(times=st.integers(1, 15))
    def ask(self, times):
        for _ in range(times):
            table = self.loop.run_until_complete(self.tables.get(self.table.id))
            if table.game and not table.ending and table.present:
                user = table.seats[table.game.turn].user

                def action(table, user=user):
                    view = play.view_to_move(table, user)
                    play.make(table, view, self.rng.choice(view.legal_asks))

                self.table = self.loop.run_until_complete(
                    self.tables.act(Actor(user, "", 7, 1), HERE, action)
                )

    @rule(seconds=st.sampled_from([61, 200, 500, 90000]))
    def wait(self, seconds):
        end = self.now + seconds
        for _ in range(100):
            deadlines, _ = self.loop.run_until_complete(self.upkeep.pending())
            if not deadlines or deadlines[0][1] > end:
                break
            self.now = max(self.now, deadlines[0][1]) + 0.001
            self.loop.run_until_complete(self.upkeep.ring(deadlines[0][0]))
        else:
            raise AssertionError("a deadline keeps firing")
        self.now = max(self.now, end)
        self.loop.run_until_complete(self.upkeep.beat(None))

    @rule(down=st.sampled_from([1, 5000]))
    def restart(self, down):
        if self.database:
            self.database.close()
        self.now += down
        self.database = Database(
            Settings.parse({"DATABASE_URL": f"sqlite:///{self.folder}/db"}).database
        )
        keeper = Keeper(self.database, Shards(), lambda: self.now, self.rng)
        self.tables, self.upkeep, self.profiles = Tables(keeper), Upkeep(keeper), Profiles(keeper)
        self.loop.run_until_complete(self.upkeep.resume())

    @invariant()
    def no_card_is_lost_no_table_is_stuck_and_results_count_once(self):
        table = self.loop.run_until_complete(self.tables.get(self.table.id))
        users = [player.user for player in table.people]
        assert len(users) == len(set(users))
        table_message(table)
        for user in users:
            hand_message(table, user, Faces(), True, "", None)
        if table.game:
            check(table.game)
            assert len(table.seats) == table.game.seats
        if not table.ending:
            assert timers.next_alarm(table) <= self.now + timers.GAME_LIFE
            if table.present:
                assert table.person(table.host) in table.present
                assert not table.game or table.seats[table.game.turn] in table.present
        elif table.game and not results.is_void(table):
            for user in (p.user for p in table.people if p.starter and p.user > 0):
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
