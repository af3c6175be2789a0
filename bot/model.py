"""What a table is made of. These types are saved: to change one, see `storage/saves.py`."""

from abc import ABC, abstractmethod
from copy import replace
from enum import StrEnum, auto
from random import Random
from typing import Any, ClassVar, NamedTuple

from msgspec import Struct, field
from sqlalchemy import Connection

from gofish_core import PRESETS, Game, Hand, Rules, TableView
from gofish_core.computer import DEFAULT_LEVEL

from .refusals import Refusal

NO_SERVER = 0  # stands for a server's id in storage and shards, for what is in no server


class VenueKind(StrEnum):
    SERVER = auto()  # a server's channel or thread
    BOT_DM = auto()  # one person's DM with the bot
    GROUP = auto()  # a group DM, a friend's DM, or a server that the bot is not in
    PANEL = auto()  # no channel: the table is a private panel, wherever its player opens it


class Venue(Struct, frozen=True, array_like=True):
    """Where a table is. It says what the bot may do there, and where its games count."""

    kind: VenueKind
    channel: int | None = None
    server: int | None = None

    @property
    def home(self) -> int:
        """The server whose shard, defaults and lifetime the table shares."""
        return (self.kind is VenueKind.SERVER and self.server) or NO_SERVER

    @property
    def records(self) -> int:
        """The set of records that its games count in: a server's, a group's, or that of all DMs."""
        return (self.answers_only and (self.server or self.channel)) or self.home

    @property
    def has_company(self) -> bool:
        """Whether other people can see the table and sit down."""
        return self.kind in (VenueKind.SERVER, VenueKind.GROUP)

    @property
    def answers_only(self) -> bool:
        """Whether the bot can only answer here. It cannot send DMs or notices by itself."""
        return self.kind is VenueKind.GROUP


class Actor(NamedTuple):
    """The person behind a command or a tap, and where they are."""

    user: int
    name: str
    venue: Venue
    moderator: bool = False  # has Manage Messages
    manager: bool = False  # has Manage Server
    input_id: int = 0  # of the command or tap
    locale: str = "en"  # the catalogue for their Discord's language
    server_locale: str | None = None  # likewise for a Community server's


class Options(Struct, frozen=True):
    """What a lobby, or a server by default, has chosen."""

    rules: Rules = PRESETS["classic"]
    level: str = DEFAULT_LEVEL
    timer: int = 180  # seconds for a turn, or 0 for no limit
    hints: bool = False
    language: str | None = None  # of public messages; None follows whoever opens the table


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

    INVITED = auto()  # to a rematch or a challenge
    HERE = auto()
    AWAY = auto()  # missed two turns in a row
    LEFT = auto()
    REMOVED = auto()


class Ending(StrEnum):
    FINISHED = auto()
    STOPPED = auto()  # by a player, or a lobby by its host
    MODERATED = auto()  # stopped by a moderator
    ABANDONED = auto()  # stopped by a bystander, once nobody's time was running
    DESERTED = auto()  # everyone left
    DECLINED = auto()  # a challenge was turned down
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
    CONCEDED = auto()  # resigned, which ended the game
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


class LogPage(Struct, frozen=True, array_like=True):
    """A page of the log as it was when its reader turned to it, at this move and version."""

    number: int
    move: int
    version: int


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
    forfeit: int | None = None  # 1 for the first player to forfeit, 2 for the next, and so on
    resigned: bool = False  # the forfeit stands even if they come back
    asks: list[int] = []  # the moves at which they asked in person
    remarks: list[Remark] = []

    @property
    def playing(self) -> bool:
        """Whether the seat is still theirs to play."""
        return self.presence in (Presence.HERE, Presence.AWAY)


class Person(_Human, kw_only=True):
    user: int
    own_name: str | None = None  # their real name, if another seat had it first
    opener: bool = False  # opened the table
    profile: Profile = Profile()  # a copy, so that drawing and delivery need no other row
    locale: str = "en"  # as in `Actor`, when they were last heard from
    typed: int = 0  # the id of their last `/ask`, which must not be played twice
    target: int | None = None  # the seat that their hand's buttons ask
    rating: tuple[int, int] | None = None  # before and after this game
    banned: bool = False  # from the server, so this game must not put them on its leaderboard
    dm_log: LogPage | None = None  # what their DM shows in place of their hand

    @property
    def language(self) -> str:
        return self.profile.language or self.locale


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
    notice: tuple[int, int] | None = None  # `Table.notice_version`, and the notice's message
    trash: list[int] = []  # old public messages that are still to be deleted


class Occasion(ABC):
    """What a table is for. Each kind is a frozen dataclass in `tables/occasions/`.

    It owns who may sit, which clocks run, when the table closes and what its result counts for.
    Saves hold its class's name and its fields.
    """

    kinds: ClassVar[dict[str, type[Occasion]]] = {}
    closed: ClassVar[Refusal | None] = None  # what the uninvited are told; None lets anyone sit
    hints_alone: ClassVar[bool] = True  # whether someone alone with computers may have hints

    def __init_subclass__(cls) -> None:
        Occasion.kinds[cls.__name__] = cls

    @abstractmethod
    def closes(self, table: AnyTable) -> float:
        """When the table closes, unless a change before then puts that off."""

    @abstractmethod
    def record(self, db: Connection, table: Table) -> None:
        """Count the result, in the transaction that ended the game."""

    def turn_time(self, table: AnyTable) -> int:
        """The seconds that a turn may take, or 0 for no limit."""
        return table.options.timer

    def called_off(self, table: Table) -> Ending | None:
        """Why the table must end now, if it must."""
        return None

    def dealt(self, db: Connection, table: Table) -> None:  # noqa: B027
        """Called in the transaction that deals."""

    def never_dealt(self, db: Connection, table: Table) -> None:  # noqa: B027
        """Called in the transaction that closes a lobby."""

    def rematch(self, seats: int) -> Occasion:
        """The occasion of the next game, given how many seats are held for it."""
        return self

    def dice(self, move: int | None) -> Random | None:
        """Seeded chance, if any: for the deal (None), or for computers' turns from this move."""
        return None

    def stray_command(self, now: float) -> Refusal | None:
        """For a table with no channel: a refusal, if a command could be meant for this table."""
        return None

    @property
    def secret_until(self) -> int:
        """Until this time, even an ended game's hands are shown to nobody."""
        return 0

    @property
    def public(self) -> Occasion:
        """This occasion without anything that could give away hidden cards."""
        return self


class TableFacts(Struct, omit_defaults=True, eq=False):
    """All of a table but its cards. Times are Unix seconds, and an outage moves them later."""

    id: int
    venue: Venue
    occasion: Occasion
    options: Options
    now: float  # the moment that this copy stands for
    active: float  # when a person last acted
    host_active: float
    since: float  # when the wait for the current move began
    version: int = 0
    seats: list[Player] = []
    former: list[Player] = []  # who no longer have a seat
    rated: bool = False
    played: bool = False  # someone who was dealt in has made a move of their own
    notice_version: int | None = None  # the `version` at which those `awaited` were told
    ending: Ending | None = None
    rematch_of: int | None = None
    rematched: bool = False  # its players have been called to a rematch, which is done once

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.id} at version {self.version}>"

    def facts(self, **changes: Any) -> dict[str, Any]:
        """The fields above, for making one kind of table from another."""
        return {name: getattr(self, name) for name in TableFacts.__struct_fields__} | changes

    @property
    def humans(self) -> list[Human]:
        """Everyone but the computers, seated or not."""
        return [player for player in self.seats + self.former if not isinstance(player, Computer)]

    @property
    def shown_cards(self) -> list[Human]:
        """In a dealt game: those who have, or have had, a seat in it."""
        return [human for human in self.humans if human in self.seats or human.unseated]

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

    @property
    def language(self) -> str:
        """That of its public messages. Unless its options fix one, it follows whoever opened it."""
        opener = min(self.people, key=lambda person: not person.opener, default=None)
        return self.options.language or (opener.language if opener else "en")

    def is_at(self, actor: Actor) -> bool:
        """Only the channel counts, since the bot may join or leave a server during a game."""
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
        return PublicTable(**self.facts(occasion=self.occasion.public), view=self.view)

    @property
    def move(self) -> int:
        """A number that grows with every move. A button is good for one value of it."""
        return len(self.game.events) if self.game else 0

    @property
    def mover(self) -> Player | None:
        """Whose turn it is, in a game that is going on."""
        return self.seats[self.game.turn] if self.game and not self.ending else None

    @property
    def computer_to_move(self) -> bool:
        """Whether a computer must play now: for itself, an absent person or a missed turn."""
        if not (mover := self.mover) or not (present := self.present):
            return False
        if not isinstance(mover, Person) or mover not in present:
            return True
        return any(r.kind is RemarkKind.TIMEOUT and r.move == self.move for r in mover.remarks)

    def give_notice(self) -> None:
        """Have those `awaited` told, once, when this change is saved."""
        self.notice_version = self.notice_version or self.version + 1


AnyTable = Table | PublicTable
