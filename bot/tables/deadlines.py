"""When a table next needs attention, and when waiting has gone on too long."""

from ..model import AnyTable, Table
from ..storage.uptime import Outages

TIMERS = (180, 600, 3600, 6 * 3600, 86400, 0)  # that a server may choose from
HOST_IDLE = 60
UNTIMED_IDLE = 600
LOBBY_LIFE = 900
GAME_LIFE = 86400


def turn_ends(table: AnyTable) -> float | None:
    """When the current turn is played for its owner. A lone person is never hurried."""
    if table.options.timer and len(table.present) > 1 and table.view and not table.ending:
        return table.since + table.options.timer
    return None


def next_deadline(table: AnyTable) -> float | None:
    """The time of the next turn notice, missed turn or closing."""
    if table.ending:
        return None
    if not table.view:
        return table.active + LOBBY_LIFE
    if (ends := turn_ends(table)) is None:
        return max(table.since, table.active) + GAME_LIFE
    return ends if table.notice else table.since + table.options.timer / 3


def idle_from(table: Table) -> float:
    """The time after which anyone may stop the table."""
    return table.active + (table.options.timer if turn_ends(table) else UNTIMED_IDLE)


def bring_up_to(table: Table, now: float, outages: Outages) -> None:
    """Move a table on to `now`, with its clocks stopped for as long as the bot was down."""
    lost = 0.0
    for began, ended in reversed(outages):
        if ended <= table.now:
            break
        lost += max(0.0, min(ended, now) - max(began, table.now))
    table.since += lost
    table.active += lost
    table.host_active += lost
    table.now = now
