"""When a table next needs attention, and when waiting has gone on too long."""

import math

from ..model import AnyTable, Table
from ..storage.uptime import Outages
from .clock import STEP

DAY = 86400
TIMERS = (180, 600, 3600, 6 * 3600, DAY, 0)  # that a server may choose from
HOST_IDLE = 60
NOTICE_AFTER = 60
UNTIMED_IDLE = 600
GROUP_IDLE = DAY  # where nothing can remind people of a table
REPLY_AGAIN = 2  # seconds after which the computers' replies are tried again, if still unsaved


def turn_ends(table: AnyTable) -> float | None:
    """When the current turn is played for its owner. A lone person is never hurried."""
    seconds = table.occasion.turn_time(table)
    if seconds and len(table.present) > 1 and table.view and not table.ending:
        return table.since + seconds
    return None


def notice_due(table: Table) -> float | None:
    """When the player to move is to be told, if they have company and their turn lasts so long."""
    owed = table.game and table.awaited and table.notice_version is None
    due = table.since + NOTICE_AFTER
    return due if owed and due < (turn_ends(table) or math.inf) else None


def next_deadline(table: Table) -> float | None:
    if table.computer_to_move:
        return table.now + REPLY_AGAIN
    deadlines = notice_due(table), turn_ends(table), table.occasion.closes(table)
    return None if table.ending else min(filter(None, deadlines))


def time_runs_until(table: Table) -> float:
    """Until then somebody's time is running, and the table may not be ended as it stands."""
    if not table.game:
        return table.active + UNTIMED_IDLE
    if turn_ends(table):
        return math.inf  # when this turn ends, the next begins
    idle = GROUP_IDLE if table.venue.answers_only else UNTIMED_IDLE
    return table.since + max(table.occasion.turn_time(table), idle)


def bring_up_to(table: Table, now: float, outages: Outages) -> None:
    """Move a table on to `now`, with its clocks stopped for as long as the bot was down."""
    if table.now - 3 * STEP < now < table.now:  # a later transaction has already saved it
        return
    lost = min(0.0, now - table.now)  # the clock has been set back
    for began, ended in reversed(outages):
        if ended <= table.now:
            break
        lost += max(0.0, min(ended, now) - max(began, table.now))
    table.since += lost
    table.active += lost
    table.host_active += lost
    table.now = now
