"""Why something a person tried was not done."""

from enum import Enum, auto


class Reason(Enum):
    NO_TABLE = auto()
    GONE = auto()
    BUSY = auto()
    ENDED = auto()
    NOT_ENDED = auto()
    NOT_DEALT = auto()
    DEALT = auto()
    NOT_SEATED = auto()
    LEFT = auto()
    SEATED = auto()
    REMOVED = auto()
    SEAT_TAKEN = auto()
    NO_TAKEOVER = auto()
    FULL = auto()
    NO_COMPUTER_SEAT = auto()
    HOST_ONLY = auto()
    HOST_DEALS = auto()
    OVER_AT_DEAL = auto()
    NOT_FROM_HERE = auto()
    STILL_PLAYING = auto()
    CANNOT_STOP_YET = auto()
    TARGET_CHANGED = auto()
    TOO_SOON = auto()
    TWO_ONLY = auto()
    NO_RIVAL = auto()
    CHALLENGED = auto()
    TOO_MANY_CHALLENGES = auto()
    DAY_NOT_OVER = auto()
    STILL_READING = auto()
    THREAD_OPENING = auto()
    OWN_RECORD_ONLY = auto()
    CANNOT_STOP = auto()
    CANNOT_REMOVE = auto()
    MANAGE_SERVER = auto()
    REMOVE_SELF = auto()
    REMOVE_COMPUTER = auto()
    NO_SUCH_PLAYER = auto()
    NOT_YOUR_TURN = auto()
    STALE = auto()
    NO_HINTS = auto()
    NOT_IN_REMATCH = auto()
    REMATCH_THERE = auto()
    WHICH_GAME = auto()
    TOO_MANY_OPEN = auto()
    TOO_MANY_TODAY = auto()
    TOO_LONG = auto()
    UNREADABLE = auto()
    NEWER = auto()
    NOT_YOURS = auto()
    OLD_BUTTON = auto()
    OLD_COMMAND = auto()
    NOT_SAVED = auto()
    UNCONFIRMED = auto()
    RESTARTING = auto()
    BROKE = auto()


class Refused(Exception):
    """Nothing was done. The reason is private to the person who tried."""

    def __init__(self, reason: Reason, **facts: str | int) -> None:
        super().__init__(reason)
        self.reason, self.facts = reason, facts
