"""What holds of every stored table, and of the records that its result goes into."""

import time
from collections import Counter, defaultdict

from bot.model import Ending, Person, Presence, RemarkKind
from bot.storage import dailies, tallies
from bot.tables import deadlines
from bot.tables.occasions.casual import GROUP_LIFE
from bot.tables.occasions.daily import Daily
from bot.tables.standings import Result, is_void, standings
from bot.ui.delivery.slots import TABLE
from bot.ui.render.names import escape
from tests.gofish_core.test_properties import check as check_game
from tests.messages import drawn, text_of


class Results:
    def __init__(self, stage):
        self.stage = stage
        self.gone = set()  # (table, user) for each who has left or resigned
        self.outcomes = defaultdict(dict)  # by records and user, then by table
        self.unchecked = set()  # the keys of those that have changed

    def forget(self, user):
        self.gone = {(table, other) for table, other in self.gone if other != user}
        for key in (key for key in self.outcomes if key[1] == user):
            self.outcomes[key].clear()
            self.unchecked.add(key)

    def check(self, changes, actor):
        for before, table in changes:
            users = [person.user for person in table.people]
            assert len(users) == len(set(users))
            if table.game:
                check_game(table.game)
                assert len(table.seats) == table.game.seats
                self.gone |= {(table.id, p.user) for p in table.people if _has_quit(p)}
            if before and before.game:
                assert table.game.events[: before.move] == before.game.events
                assert not before.ending or (before.ending, before.move) == (
                    table.ending,
                    table.move,
                )
                _check_no_gain(before, table, actor)
                _check_not_hurried(before, table)
            if not table.ending:
                _check_not_stuck(table)
            elif isinstance(table.occasion, Daily):
                self._check_daily(table)
            elif table.game:
                self._check_result(table)
        for table in self.stage.tables.values() if not actor else ():
            assert table.ending or not self._overdue(table), f"{table} is past its deadline"
        while self.unchecked:
            self._check_tally(*self.unchecked.pop())

    def _overdue(self, table):
        clock, now = self.stage.client.housekeeping.store.clock, time.time()
        down = sum(max(0, end - max(began, table.now)) for began, end in clock.outages(now))
        return deadlines.next_deadline(table) + down + 30 < now

    def _check_daily(self, table):
        [person] = table.people
        attempt = dailies.attempt(self.stage.db, table.occasion.day, person.user)
        books = len(table.game.sets[0]) if table.ending is Ending.FINISHED else None
        assert not attempt or (attempt.table_id, attempt.books) == (table.id, books)

    def _check_result(self, table):
        order = standings(table)
        people = [s for s in order if s.result is not Result.UNCOUNTED]
        forfeited = [s for s in people if s.result is Result.FORFEITED]
        first, void = [s.player for s in order if s.place == 1], is_void(table, order)
        assert void or not _nobody_moved(table)
        assert all(s.place == order[-1].place for s in forfeited)
        assert len(people) < 2 or len(forfeited) < len(people)
        alone = len(forfeited) == len(people) - 1 > 0
        for place, player, result, _ in people:
            assert not alone or result is Result.FORFEITED or first == [player]
            if not isinstance(player, Person):
                continue
            if (table.id, player.user) in self.gone:
                assert result is Result.FORFEITED or alone
            elif player.presence is Presence.HERE and table.ending is not Ending.STOPPED:
                assert result is Result.FINISHED
            outcome = "lost" if place > 1 else "won" if len(first) == 1 else "tied"
            if not void:
                self.outcomes[table.venue.records, player.user][table.id] = outcome
            self.unchecked.add((table.venue.records, player.user))
            assert bool(player.rating) == table.rated
            if player.rating:
                before, after = player.rating
                assert after <= before or not place == people[-1].place > people[0].place
                assert after >= before or outcome != "won"
        if not void and len(first) == 1:
            headline = text_of({"components": drawn(table, TABLE)}).split("🏆")[1].split("\n")[0]
            assert escape(first[0].name) in headline

    def _check_tally(self, records, user):
        tally = tallies.get(self.stage.db, records, tallies.ALL_TIME, user)
        had = Counter(self.outcomes[records, user].values())
        assert (tally.games, tally.wins, tally.ties) == (had.total(), had["won"], had["tied"])
        assert sum(wins for wins, _ in tally.levels.values()) <= tally.wins


def _nobody_moved(table):
    asked = any(human.asks for human in table.humans if human.dealt_in)
    return not asked and (table.game.rules.laying != "choice" or not table.played)


def _has_quit(person):
    quits = (RemarkKind.LEFT, RemarkKind.RESIGNED, RemarkKind.CONCEDED)
    return any(remark.kind in quits for remark in person.remarks)


def _check_not_stuck(table):
    assert deadlines.next_deadline(table) <= table.now + GROUP_LIFE
    if table.present:
        assert table.host in table.present
        assert not table.game or table.mover in table.present


def _check_not_hurried(before, after):
    """A turn is missed only under a timer, in company, and after all of its time."""
    mover = before.mover
    now = after.person(mover.user) if isinstance(mover, Person) else None
    if now and any(r.kind is RemarkKind.TIMEOUT and r not in mover.remarks for r in now.remarks):
        assert len(before.present) > 1
        assert after.now - before.since >= before.options.timer > 0


def _check_no_gain(before, after, user):
    """But by playing cards or coming back, nobody gets ahead of a rival who is not absent.

    With no `user` only time has passed, and it is the player to move who must not gain by that.
    """
    mover = before.mover
    user = user or (isinstance(mover, Person) and mover.user)
    was, now = _places(before), _places(after)
    if before.ending or after.move != before.move or user not in was.keys() & now.keys():
        return
    if after.ending and _nobody_moved(after):
        return
    if before.rated:  # nor is a rival who is playing taken out of the count
        assert was.keys() <= now.keys()
    if before.person(user).presence is Presence.AWAY:
        return
    for other in was.keys() & now.keys() - {user}:
        rival = before.person(other)
        idle = rival is mover and after.now >= deadlines.time_runs_until(before)
        if not (rival.missed or rival.forfeit or idle):
            assert _sign(now[user] - now[other]) >= _sign(was[user] - was[other])


def _places(table):
    people = (s for s in standings(table) if isinstance(s.player, Person))
    return {s.player.user: s.place for s in people if s.result is not Result.UNCOUNTED}


def _sign(number):
    return (number > 0) - (number < 0)
