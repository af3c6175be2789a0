"""Why something a person tried was not done."""

from typing import Literal

from ..storage.records import Table

Reason = Literal[
    "no_table",
    "gone",
    "busy",
    "ended",
    "not_ended",
    "not_dealt",
    "dealt",
    "not_seated",
    "left",
    "seated",
    "removed",
    "seat_taken",
    "no_takeover",
    "full",
    "no_computer_seat",
    "host_only",
    "cannot_stop",
    "cannot_remove",
    "manage_server",
    "remove_self",
    "remove_computer",
    "no_such_player",
    "not_your_turn",
    "stale",
    "rules",
    "illegal",
    "no_hints",
    "not_in_rematch",
    "rematch_there",
    "which_game",
    "too_many_open",
    "too_many_today",
    "unreadable",
    "newer",
]


class Refused(Exception):
    """Nothing was done. The reason is private to the person who tried."""

    def __init__(self, reason: Reason, **facts: str | int) -> None:
        super().__init__(reason)
        self.reason, self.facts = reason, facts
        self.table: Table | None = None  # as it stands, if there is one
        self.changed = False  # the attempt itself gave an absent player their seat back
