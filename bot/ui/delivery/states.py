"""One message that follows a table, and the states that it goes through.

It is drawn only when its write is about to go, and has one write under way at a time. So updates
that were passed are never sent, and an older drawing never stays on top of a newer one.
"""

from dataclasses import dataclass
from enum import Enum, auto

from .answer import Token
from .http_trace import Write
from .slots import Page, Slot


class State(Enum):
    IDLE = auto()
    QUEUED = auto()  # it is behind and has no token, so it waits for the pacer
    WRITING = auto()
    ANSWERING = auto()  # an answer is writing it, which overtakes whatever else was under way
    RESTING = auto()  # after a failure that may pass
    BLOCKED = auto()  # Discord refuses, or nothing can reach it. The next change tries again


TRANSITIONS = {
    State.IDLE: {State.ANSWERING, State.QUEUED, State.WRITING, State.BLOCKED},
    State.QUEUED: {State.ANSWERING, State.QUEUED, State.WRITING, State.IDLE},
    State.WRITING: {State.ANSWERING, State.IDLE, State.RESTING, State.BLOCKED},
    State.ANSWERING: {State.ANSWERING, State.IDLE},
    State.RESTING: {State.ANSWERING, State.IDLE},
    State.BLOCKED: {State.ANSWERING, State.QUEUED, State.WRITING, State.BLOCKED},
}


@dataclass(slots=True, eq=False)
class Message:
    slot: Slot
    channel: int | None = None  # None until a DM is opened
    id: int | None = None  # None until it is sent
    token: Token | None = None
    state: State = State.IDLE  # only `become` sets it
    write: Write | None = None  # while WRITING or ANSWERING
    shows: int | None = 0  # the table's version when it was drawn; None if unknown
    digest: int | None = None
    page: tuple[int, Page] | None = None  # with the move that it is for
    replaces: int | None = None  # the id of the message that had its slot, until that is deleted
    failures: int = 0
    maybe_sent: bool = False  # by a try that failed, or by an earlier process

    def become(self, state: State) -> None:
        if state not in TRANSITIONS[self.state]:
            raise RuntimeError(f"A message cannot go from {self.state.name} to {state.name}.")
        self.state = state

    def begin(self, state: State) -> Write:
        """Start a write, in place of any that is under way."""
        self.become(state)
        self.write = Write()
        if state is State.ANSWERING:
            self.write.landed.clear()
        return self.write

    def end(self, write: Write, state: State) -> None:
        """Finish a write, unless another has taken its place."""
        if self.write is write:
            self.become(state)
            self.write = None
