"""An ordinary table: anyone may sit, and its result counts for stats and ratings."""

from dataclasses import dataclass

from sqlalchemy import Connection

from ...model import AnyTable, Occasion, Table
from .. import results
from ..deadlines import DAY

LOBBY_LIFE, GAME_LIFE = 900, DAY
GROUP_LIFE = 8 * DAY  # where nothing can remind people of a table


@dataclass(frozen=True)
class Casual(Occasion):
    def closes(self, table: AnyTable) -> float:
        if table.venue.answers_only:
            return max(table.since, table.active) + GROUP_LIFE
        if table.view:
            return max(table.since, table.active) + GAME_LIFE
        return table.active + LOBBY_LIFE

    def record(self, db: Connection, table: Table) -> None:
        results.record(db, table)
