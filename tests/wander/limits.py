"""What holds of daily deals and challenges, whoever is erased meanwhile."""

import time
from collections import defaultdict

from bot.model import Ending
from bot.tables.occasions.challenge import Challenge
from bot.tables.occasions.daily import Daily
from bot.ui.render.controls import Control
from gofish_core.text import LANGUAGES, Words
from tests.messages import text_of

from .surprises import ids_of, says

DAY, HOUR, MOST = 86400, 3600, 3


def closing_of(daily):
    return (daily.day + 1) * DAY + HOUR


class Limits:
    def __init__(self, stage):
        self.stage = stage
        self.attempts = {}  # the table's id, by user and day
        self.finished = defaultdict(set)  # each user's days
        self.unaccepted = []  # each challenge's time, its two users, and whether it pinged

    def forget(self, user):
        self.finished[user].clear()

    def check(self, changes):
        for before, table in changes:
            if isinstance(table.occasion, Daily):
                self._check_attempt(before, table)
            elif isinstance(table.occasion, Challenge):
                self._check_challenge(before, table)

    def _check_attempt(self, before, table):
        [person], day = table.people, table.occasion.day
        assert self.attempts.setdefault((person.user, day), table.id) == table.id, "a second one"
        yesterdays = self.stage.tables.get(self.attempts.get((person.user, day - 1)))
        if not before and yesterdays and not yesterdays.ending:
            assert table.now >= closing_of(yesterdays.occasion), "an open attempt was not resumed"
        if table.ending and not (before and before.ending):
            assert (table.now < closing_of(table.occasion)) == (table.ending is Ending.FINISHED)
            self.finished[person.user] |= {day} if table.ending is Ending.FINISHED else set()

    def _check_challenge(self, before, table):
        users = [person.user for person in table.people]
        if table.game and not (before and before.game):
            self.unaccepted = [made for made in self.unaccepted if {*made[1:3]} != {*users}]
        elif not before and not table.rematch_of:
            self.unaccepted.append((table.now, *users, bool(table.notice_version)))
            recent = [made[1:] for made in self.unaccepted if made[0] > time.time() - DAY + 1]
            assert sum(by == users[0] for by, _, _ in recent) <= MOST
            assert sum(of == users[1] and pinged for _, of, pinged in recent) <= MOST

    def check_result_page(self, user, message, in_company):
        """A finished deal's page has the true streak, and its reader's row on both boards."""
        shares = [Control.read(id)[1] for id in ids_of(message) if id.startswith("share_daily:")]
        table, text = shares and self.stage.tables.get(shares[0]["table_id"]), text_of(message)
        if not table or table.ending is not Ending.FINISHED:
            return
        streak = next(n for n in range(99) if table.occasion.day - n not in self.finished[user])
        forms = "🔥 Streak: {n} day", "🔥 Streak: {n} days", streak
        assert any(Words(code).count(*forms) in text for code in LANGUAGES), text
        rows = [line for line in text.splitlines() if line.startswith(("**#", "**–"))]
        assert sum(says(row, "{line} (you)", line="") for row in rows) == 2 * in_company, text
