"""What this process knows of each game's messages. None of it is needed to go on playing."""

import asyncio
import time
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..storage.records import Mail, Table
from .api import Token


class Place(NamedTuple):
    """Which of a game's messages: its table, or one user's panel or DM."""

    kind: Literal["table", "panel", "dm"]
    user: int = 0


TABLE = Place("table")


class Ping(NamedTuple):
    """A ping that is in the channel. It is deleted once the game has passed this move."""

    move: int
    message: int
    token: Token | None


@dataclass(slots=True, eq=False)
class Screen:
    """One message that follows a game. Whoever writes to it holds its lock."""

    place: Place
    channel: int = 0
    message: int = 0  # 0 until it is sent
    token: Token | None = None
    version: int = 0  # of the table, when it was last drawn
    digest: int = 0  # of what it shows; 0 if unknown
    replaces: int = 0  # the message that it is to take the place of
    failures: int = 0
    resting: bool = False  # between tries
    counted: bool = False  # a counted call to it is under way
    dead: bool = False  # replaced, or refused for good
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)

    @property
    def live_token(self) -> Token | None:
        return self.token if self.token and self.token.live else None


class Watch:
    """One game's screens, and the newest version that they should show."""

    __slots__ = (
        "channel", "closed", "ended", "id", "ping", "recovered", "screens", "tokens", "trash",
        "turn", "used", "version",
    )  # fmt: skip

    def __init__(self, table: Table) -> None:
        mail = table.mail
        self.id, self.channel = table.id, table.channel
        self.screens = {TABLE: Screen(TABLE, table.channel, mail.table)}
        for user, (channel, message) in mail.dms.items():
            self.screens[Place("dm", user)] = Screen(Place("dm", user), channel, message)
        self.closed, self.trash = dict(mail.closed), list(mail.trash)
        self.tokens: dict[int, Token] = {}  # to tell a user that their first DM was refused
        self.ping: Ping | None = None
        self.version = self.turn = 0
        self.ended = self.recovered = False
        self.used = time.monotonic()

    def behind(self, screen: Screen) -> bool:
        return not screen.dead and screen.version < self.version

    @property
    def settled(self) -> bool:
        screens = self.screens.values()
        return not self.trash and not any(s.lock.locked() or self.behind(s) for s in screens)

    @property
    def mail(self) -> Mail:
        dms = {
            place.user: (screen.channel, screen.message)
            for place, screen in self.screens.items()
            if place.kind == "dm" and screen.channel
        }
        table = self.screens[TABLE]
        return Mail(table.message or table.replaces, dms, dict(self.closed), list(self.trash))

    def follow(self, table: Table) -> None:
        """Take a newer version as the one to show, and give each player a DM."""
        self.version, self.ended = table.version, bool(table.ending)
        self.turn = table.seats[table.game.turn].user if table.game else 0
        if table.game and not table.ending:
            for player in table.present:
                place = Place("dm", player.user)
                if place not in self.screens and player.user not in self.closed:
                    self.screens[place] = Screen(place)
        if any(person.user < 0 for person in table.people):
            self.drop_all_but({person.user for person in table.people})

    def drop_all_but(self, users: set[int]) -> None:
        """Keep nothing of people who asked to be forgotten."""
        for place in [place for place in self.screens if place.user and place.user not in users]:
            self.screens.pop(place).dead = True
        self.closed = {user: told for user, told in self.closed.items() if user in users}
        self.tokens = {user: token for user, token in self.tokens.items() if user in users}
