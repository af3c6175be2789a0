"""What a table is made of. These types are saved: to change one, see `storage/saves.py`."""

from copy import replace
from enum import StrEnum, auto
from typing import Any, NamedTuple

from msgspec import Struct, field
from msgspec.structs import astuple

from gofish_core import PRESETS, Game, Hand, Rules, TableView
from gofish_core.computer import DEFAULT_LEVEL

NO_SERVER = 0  # the key under which storage and shards file what happens outside any server


class VenueKind(StrEnum):
    SERVER = auto()  # a server's channel or thread
    BOT_DM = auto()  # one person's DM with the bot
    GROUP = auto()  # a group DM, a friend's DM, or a server that the bot is not in
    DAILY = auto()  # no channel: the day's deal follows its player in a private panel


class Venue(Struct, frozen=True, array_like=True):
    """Where a table is. It says what the bot may do there, and where its games count."""

    kind: VenueKind
    channel: int
    server: int | None = None

    @property
    def home(self) -> int:
        """The server whose shard, defaults and lifetime the table shares."""
        return (self.kind is VenueKind.SERVER and self.server) or NO_SERVER

    @property
    def records(self) -> int:
        """The set of records that its games count in: a server's, a group's, or that of all DMs."""
        return (self.server or self.channel) if self.tokens_only else self.home

    @property
    def has_company(self) -> bool:
        """Whether other people can see the table and sit down."""
        return self.kind in (VenueKind.SERVER, VenueKind.GROUP)

    @property
    def tokens_only(self) -> bool:
        """Whether the bot can write here only through the answers to commands and taps."""
        return self.kind is VenueKind.GROUP


class Actor(NamedTuple):
    """The person behind a command or a tap, and where they are."""

    user: int
    name: str
    venue: Venue
    moderator: bool = False  # has Manage Messages
    manager: bool = False  # has Manage Server
    act: int = 0  # the id of the command or tap
    locale: str = "en"  # the catalogue for their Discord's language
    server_locale: str | None = None  # likewise for a Community server's


class Options(Struct, frozen=True):
    """What a lobby, or a server by default, has chosen."""

    rules: Rules = PRESETS["classic"]
    level: str = DEFAULT_LEVEL
    timer: int = 180  # seconds for a turn, or 0 for no limit
    hints: bool = False
    language: str | None = None  # of public messages; None is the host's


class Profile(Struct, frozen=True, omit_defaults=True):
    """A person's preferences, and what is known of their DMs."""

    in_words: bool = False  # reads cards as words
    hands_by_dm: bool = True
    notices: bool = True
    language: str | None = None  # None follows their Discord
    dm_channel: int | None = None
    dm_refused: float | None = None  # when Discord last said that their DMs are closed


class Presence(StrEnum):
    """Where a person is. A computer plays their seat unless they are `HERE`."""

    INVITED = auto()  # to a rematch
    HERE = auto()
    AWAY = auto()  # missed two turns in a row
    LEFT = auto()
    REMOVED = auto()


class Ending(StrEnum):
    FINISHED = auto()
    STOPPED = auto()  # by a player
    MODERATED = auto()  # stopped by a moderator
    ABANDONED = auto()  # stopped by a bystander, once nobody's time was running
    DESERTED = auto()  # everyone left
    DECLINED = auto()  # a challenge
    IDLE = auto()
    LOST = auto()  # its channel is gone
    LONG = auto()  # it reached the limit on events


class RemarkKind(StrEnum):
    TIMEOUT = auto()
    AWAY = auto()
    BACK = auto()
    LEFT = auto()
    REMOVED = auto()
    TOOK_OVER = auto()
    RESIGNED = auto()
    STOPPED = auto()


class Remark(Struct, array_like=True):
    """Something that happened to a person during a game, to be told among its moves."""

    move: int
    version: int
    kind: RemarkKind


class Unseated(Struct, array_like=True):
    """The seat that a player had in a game, and the move at which another took it."""

    seat: int
    move: int


class _Player(Struct, tag=True, omit_defaults=True, eq=False, kw_only=True):
    name: str
    unseated: list[Unseated] = []
    earlier_wins: int = 0  # in the games of which this is a rematch

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"


class Computer(_Player):
    """A computer player with a seat of its own."""


class _Human(_Player, kw_only=True):
    presence: Presence = Presence.HERE
    dealt_in: bool = False  # rather than taking over a seat
    missed: int = 0  # turns missed since they were last heard from
    forfeit: int | None = None  # the later they forfeited, the higher
    resigned: bool = False  # the forfeit stands even if they come back
    asks: list[int] = []  # the moves at which they asked in person
    remarks: list[Remark] = []

    @property
    def playing(self) -> bool:
        """Whether the seat is still theirs to play."""
        return self.presence in (Presence.HERE, Presence.AWAY)


class Person(_Human, kw_only=True):
    user: int
    own_name: str | None = None  # if `name` differs, because another seat had it
    opener: bool = False  # opened the table
    profile: Profile = Profile()  # a copy, so that drawing and delivery need no other row
    locale: str = "en"  # as in `Actor`, when they were last heard from
    typed: int = 0  # the id of their last `/ask`, which must not be played twice
    target: int | None = None  # the seat that their hand's buttons ask
    rating: tuple[int, int] | None = None  # before and after this game


class Forgotten(_Human):
    """A person who asked to be erased. Only their part in the game is left."""

    @staticmethod
    def replacing(person: Person, name: str) -> Forgotten:
        kept = {key: getattr(person, key) for key in _Human.__struct_fields__}
        return replace(Forgotten(**kept), name=name)


Human = Person | Forgotten
Player = Computer | Human


class Addresses(Struct, omit_defaults=True):
    """Where a table's messages are. They are stored apart from the table, once they are sent."""

    table: int | None = None
    dms: dict[int, tuple[int, int | None]] = {}  # user: channel and message
    closed: dict[int, bool] = {}  # user with closed DMs: whether they have been told
    notice: tuple[int, int] | None = None  # the turn notice: `Table.notice`, and its message
    trash: list[int] = []  # old public messages that are still to be deleted


class Daily(Struct, frozen=True, array_like=True):
    """A day's deal. The seed decides the deck and the computers' choices, so it is secret."""

    day: int  # since 1970, in UTC
    seed: int

    def __repr__(self) -> str:
        return f"<Daily {self.day}>"


class TableFacts(Struct, omit_defaults=True, eq=False):
    """All of a table but its cards. Times are Unix seconds, and move on by any outage."""

    id: int
    venue: Venue
    options: Options
    now: float  # the moment that this copy stands for
    active: float  # when a person last acted
    host_active: float
    since: float  # when the wait for the current move began
    version: int = 0
    seats: list[Player] = []
    former: list[Player] = []  # who no longer have a seat
    rated: bool = False
    notice: int | None = None  # the version at which those `awaited` were given notice
    ending: Ending | None = None
    rematch_of: int | None = None
    rematched: bool = False  # its players have been called to a rematch, which is done once
    duel: bool = False  # a challenge: only its two people may sit here
    daily: Daily | None = None

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.id} at version {self.version}>"

    @property
    def facts(self) -> tuple[Any, ...]:
        """The fields above, for making one kind of table from another."""
        return astuple(self)[: len(TableFacts.__struct_fields__)]

    @property
    def humans(self) -> list[Human]:
        """Everyone but the computers, seated or not."""
        return [player for player in self.seats + self.former if not isinstance(player, Computer)]

    @property
    def people(self) -> list[Person]:
        return [player for player in self.seats + self.former if isinstance(player, Person)]

    @property
    def present(self) -> list[Person]:
        """The people who are playing their own seats."""
        return [p for p in self.seats if isinstance(p, Person) and p.presence is Presence.HERE]

    @property
    def invited(self) -> list[Person]:
        return [person for person in self.people if person.presence is Presence.INVITED]

    @property
    def host(self) -> Person | None:
        """Of those present, whoever opened the table, else the first who was dealt in."""
        return min(self.present, key=lambda p: (not p.opener, not p.dealt_in), default=None)

    def is_at(self, actor: Actor) -> bool:
        """By channel alone, since the bot may join or leave a server during a game."""
        return self.venue.channel == actor.venue.channel

    def person(self, user: int) -> Person | None:
        return next((person for person in self.people if person.user == user), None)

    def seat_of(self, user: int) -> int | None:
        """The seat whose cards this user may see."""
        for seat, player in enumerate(self.seats):
            if isinstance(player, Person) and player.user == user and player.playing:
                return seat
        return None

    def others_playing(self, person: Person | None) -> list[Person]:
        return [other for other in self.people if other.playing and other is not person]

    def seat_held(self, player: Player) -> int:
        """The seat that a player has, or last had in the game."""
        return self.seats.index(player) if player in self.seats else player.unseated[-1].seat


class PublicTable(TableFacts):
    """What a public message is drawn from. It has no field for a hidden card."""

    view: TableView | None = None  # None until the deal


class Table(TableFacts):
    """A lobby, a game or a result, hidden cards included."""

    game: Game | None = None
    seen: list[Hand] = []  # each seat's hand before its last move, to mark what is new
    addresses: Addresses = field(default_factory=Addresses)

    @property
    def view(self) -> TableView | None:
        return self.game.table if self.game else None

    @property
    def awaited(self) -> list[Person]:
        """Whom other people are waiting for: the invited, or the player to move."""
        mover = self.mover
        if isinstance(mover, Person) and mover in self.present:
            return [mover] if self.others_playing(mover) else []
        return [] if self.ending else self.invited

    @property
    def public(self) -> PublicTable:
        public = PublicTable(*self.facts, view=self.view)  # type: ignore[misc]
        public.daily = self.daily and Daily(self.daily.day, 0)
        return public

    @property
    def move(self) -> int:
        """A number that grows with every move. A button is good for one value of it."""
        return len(self.game.events) if self.game else 0

    @property
    def mover(self) -> Player | None:
        """Whose turn it is, in a game that is going on."""
        return self.seats[self.game.turn] if self.game and not self.ending else None


AnyTable = Table | PublicTable


class Tally(Struct, omit_defaults=True):
    """One person's record in one server, for all time or for one month."""

    games: int = 0
    wins: int = 0
    ties: int = 0
    sets: int = 0
    asks: int = 0
    catches: int = 0
    streak: int = 0
    best_streak: int = 0
    levels: dict[str, tuple[int, int]] = {}  # computer level: wins and games
    rated: int = 0
    skill: tuple[float, float] | None = None  # openskill's mu and sigma
    ratings: list[tuple[int, int]] = []  # when, and the rating, around recent rated games
