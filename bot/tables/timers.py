"""When a table next needs attention, and when waiting has gone on too long."""

from ..storage.records import Table
from ..storage.uptime import Outages

TIMERS = (180, 600, 3600, 6 * 3600, 86400, 0)  # that a server may choose from
HOST_IDLE = 60
UNTIMED_IDLE = 600
LOBBY_LIFE = 900
GAME_LIFE = 86400


def deadline(table: Table) -> float | None:
    """When the current turn is played for its owner. A lone person is never hurried."""
    if table.game and not table.ending and table.options.timer and len(table.present) > 1:
        return table.since + table.options.timer
    return None


def next_alarm(table: Table) -> float | None:
    """The time of the next ping, missed turn or closing."""
    if table.ending:
        return None
    if not table.game:
        return table.active + LOBBY_LIFE
    if deadline(table) is None:
        return max(table.since, table.active) + GAME_LIFE
    return deadline(table) if table.pinged else table.since + table.options.timer / 3


def idle_from(table: Table) -> float:
    """The time after which anyone may stop the table."""
    return table.active + (table.options.timer if deadline(table) else UNTIMED_IDLE)


def credit(table: Table, outages: Outages, now: float) -> None:
    """Stop the table's clocks for as long as the bot has been down since it was saved."""
    lost = 0.0
    for began, ended in reversed(outages):
        if ended <= table.saved:
            break
        lost += max(0.0, min(ended, now) - max(began, table.saved))
    table.since += lost
    table.active += lost
    table.host_active += lost
    table.saved = now
