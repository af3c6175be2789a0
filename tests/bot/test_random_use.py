"""Random joins, leaves, asks, removals, timers and restarts, against a real database."""

import asyncio
import itertools
import shutil
import tempfile
from contextlib import contextmanager, suppress
from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from bot.model import Actor, Ending, Person, Presence, Venue, VenueKind
from bot.settings import Settings
from bot.storage import tallies
from bot.storage.database import Database
from bot.storage.shards import Shards
from bot.tables import deadlines
from bot.tables.clock import Clock
from bot.tables.exits import Exits, MustResign
from bot.tables.housekeeping import Housekeeping
from bot.tables.lobby import Lobby
from bot.tables.people import People
from bot.tables.play import Play, wishes
from bot.tables.refusals import Refused
from bot.tables.standings import Result, is_void, standings
from bot.tables.transaction import Store
from bot.ui.delivery.slots import TABLE, Kind, Slot
from gofish_core import LEVELS, PRESETS
from tests.gofish_core.test_properties import check
from tests.messages import drawn, text_of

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
        self.gone = set()  # (table, user) for each who has left or resigned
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

    def load(self):
        return self.loop.run_until_complete(self.housekeeping.load(self.table.id))

    @contextmanager
    def no_gain_for(self, user, stalling=False):
        """Nobody whom the user was behind or level with ends up lower, unless they were absent.

        While someone stalls, play goes on: then only an end that they force may not lift them.
        """
        before = self.load()
        yield
        after = self.load()
        if not before.game or before.ending or (stalling and after.move != before.move):
            return
        if after.game.over:  # played to its end by the computers
            return
        was, now = places(before), places(after)
        for other in was.keys() & now.keys() - {user} if user in was and user in now else ():
            rival = before.person(other)
            idle = rival is before.mover and after.now >= deadlines.time_runs_until(before)
            if after.move == before.move and not (rival.missed or rival.forfeit or idle):
                assert sign(now[user] - now[other]) >= sign(was[user] - was[other])
        if user in was and before.rated:  # nor is a rival who is playing taken out of the count
            assert was.keys() <= now.keys()

    def went(self, user):
        if self.table.game:
            self.gone.add((self.table.id, user))

    @rule(actor=people)
    def leave(self, actor):
        with self.no_gain_for(actor.user), suppress(Refused):
            self.table = self.loop.run_until_complete(self.exits.leave(actor))
            self.went(actor.user)

    @rule(actor=people, seat=st.integers(0, 9))
    def remove(self, actor, seat):
        if seats := self.load().seats:
            with self.no_gain_for(actor.user):
                self.do(self.exits.remove(actor, seats[seat % len(seats)].name))

    @rule(actor=people)
    def stop(self, actor):
        with self.no_gain_for(actor.user), suppress(Refused):
            if isinstance(self.loop.run_until_complete(self.exits.stop(actor)), MustResign):
                self.table = self.loop.run_until_complete(self.exits.resign(actor, self.table.id))
                self.went(actor.user)

    @rule(actor=people)
    def rematch(self, actor):
        self.do(self.lobby.rematch(actor, self.table.id, next(self.ids)))

    @rule(actor=people)
    def forget(self, actor):
        self.loop.run_until_complete(self.people.forget(actor.user, "Former player"))
        self.counted.pop(actor.user, None)
        self.gone = {(table, user) for table, user in self.gone if user != actor.user}

    @rule(times=st.integers(1, 15))
    def ask(self, times):
        for _ in range(times):
            table = self.load()
            if table.game and not table.ending and table.present:
                actor, view = Actor(table.mover.user, "", HERE), table.game.view(table.game.turn)
                target, wish = self.rng.choice(view.legal_asks)
                ask = self.play.ask_tapped(
                    actor, table.id, table.move, target, wishes(view).index(wish), picked=True
                )
                self.table = self.loop.run_until_complete(ask).table

    @rule(seconds=st.sampled_from([61, 200, 500, 90000]))
    def wait(self, seconds):
        mover = self.load().mover
        with self.no_gain_for(mover.user if isinstance(mover, Person) else 0, stalling=True):
            self.pass_time(seconds)

    def pass_time(self, seconds):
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
        self.loop.run_until_complete(self.housekeeping.beat())

    @rule(down=st.sampled_from([1, 5000]))
    def restart(self, down):
        if self.database:
            self.database.close()
        self.now += down
        self.database = Database(
            Settings.parse({"DATABASE_URL": f"sqlite:///{self.folder}/db"}).database
        )
        store = Store(
            self.database,
            Shards(),
            Clock(lambda: self.now, lambda: self.now),
            self.rng,
            lambda change: None,
        )
        self.lobby, self.play, self.people = Lobby(store), Play(store), People(store)
        self.housekeeping, self.exits = Housekeeping(store), Exits(store)
        self.loop.run_until_complete(self.housekeeping.resume())
        self.loop.run_until_complete(self.housekeeping.beat())

    @invariant()
    def no_card_is_lost_no_table_is_stuck_and_results_count_once(self):
        table = self.load()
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
        elif table.game:
            self.check_result(table)
        for user, games in self.counted.items():
            tally = self.loop.run_until_complete(
                self.database.read(lambda db, user=user: tallies.get(db, 1, 0, user))
            )
            outcomes = list(games.values())
            assert (tally.games, tally.wins, tally.ties) == (
                len(outcomes),
                outcomes.count("won"),
                outcomes.count("tied"),
            )
            assert sum(wins for wins, _ in tally.levels.values()) <= tally.wins

    def check_result(self, table):
        order = standings(table)
        people = [s for s in order if s.result is not Result.UNCOUNTED]
        forfeited = [s for s in people if s.result is Result.FORFEITED]
        assert all(s.place == order[-1].place for s in forfeited)
        assert len(people) < 2 or len(forfeited) < len(people)
        alone = len(forfeited) == len(people) - 1 > 0
        for place, player, result in people:
            if (table.id, getattr(player, "user", 0)) in self.gone:
                assert result is Result.FORFEITED or alone
            elif (
                isinstance(player, Person)
                and player.presence is Presence.HERE
                and table.ending is not Ending.STOPPED
            ):
                assert result is Result.FINISHED
            first = [s.player for s in order if s.place == 1]
            assert not alone or result is Result.FORFEITED or first == [player]
            if not isinstance(player, Person) or is_void(table, order):
                continue
            outcome = "lost" if place > 1 else "won" if len(first) == 1 else "tied"
            self.counted.setdefault(player.user, {})[table.id] = outcome
            if player.rating:
                before, after = player.rating
                assert after <= before or not place == people[-1].place > people[0].place
                assert after >= before or outcome != "won"
        if not is_void(table, order) and order[0].place != order[1].place:
            assert (
                order[0].player.name
                in text_of({"components": drawn(table, TABLE)}).split("🏆")[1].split("\n")[0]
            )


def places(table):
    return {
        s.player.user: s.place
        for s in standings(table)
        if isinstance(s.player, Person) and s.result is not Result.UNCOUNTED
    }


def sign(number):
    return (number > 0) - (number < 0)


TestRandomUse = RandomUse.TestCase
TestRandomUse.settings = settings(
    max_examples=60, stateful_step_count=25, deadline=None, derandomize=True, database=None
)
