"""What is kept of a table. Changing a field changes the save format: see `saves.py`."""

from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct, field

from gofish_core import PRESETS, Game, Rules
from gofish_core.computer import DEFAULT_LEVEL

if TYPE_CHECKING:
    Dealt = Game | None
else:
    Dealt = Any  # msgspec leaves the game to `saves.py`

Status = Literal["invited", "here", "away", "left", "removed"]
Ending = Literal["", "finished", "stopped", "deserted", "idle", "lost", "long"]
NoticeKind = Literal["timeout", "away", "back", "left", "removed", "took_over"]


class Options(Struct, frozen=True):
    """What a lobby, or a server by default, has chosen."""

    rules: Rules = PRESETS["classic"]
    level: str = DEFAULT_LEVEL
    timer: int = 180  # seconds for a turn, or 0 for no limit
    hints: bool = False


class Player(Struct, omit_defaults=True, eq=False):
    """A person or a computer. A computer also plays for any person who is not `here`."""

    user: int  # 0 for a computer; below 0 for a person who asked to be forgotten
    name: str
    status: Status = "here"
    words: bool = False  # show cards as words
    starter: bool = False  # was dealt in, rather than taking over a seat
    missed: int = 0  # turns missed in a row
    quit: int = 0  # the table's version when they forfeited, or 0
    kept_place: int | None = None  # the place they held when removed; 0 for a clear lead
    target: int = -1  # the seat their hand panel asks
    seen: int = 0  # the mask of their hand before their last move, to mark what is new
    asks: list[int] = []  # the events at which they asked in person
    rating: tuple[int, int] | None = None  # before and after this game
    seat: int = -1  # for a former player, the seat they held
    until: int = 0  # and the number of events when they lost it

    def __repr__(self) -> str:
        return "<Player>"


class Notice(Struct, array_like=True):
    """Something that happened to a person, after this many events of the game."""

    at: int
    kind: NoticeKind
    user: int


class Mail(Struct, omit_defaults=True):
    """Where a table's messages are. It is stored apart from the table, after they are sent."""

    table: int = 0
    dms: dict[int, tuple[int, int]] = {}  # user: channel and message
    closed: dict[int, bool] = {}  # user with closed DMs: whether they have been told
    trash: list[int] = []  # old table messages still to be deleted


class Table(Struct, omit_defaults=True, eq=False):
    """A lobby, a game or a result. Times are Unix seconds, and move on by any outage."""

    id: int
    guild: int  # 0 in a DM
    channel: int
    host: int
    options: Options
    saved: float  # when it last changed
    active: float  # when a person last acted
    host_active: float
    since: float  # when the wait for the current move began
    version: int = 0
    seats: list[Player] = []
    former: list[Player] = []  # who no longer have a seat
    game: Dealt = None
    rated: bool = False
    pinged: bool = False
    notices: list[Notice] = []
    ending: Ending = ""
    rematch_of: int = 0
    mail: Mail = field(default_factory=Mail)

    def __repr__(self) -> str:
        return f"<Table {self.id} at version {self.version}>"

    @property
    def people(self) -> list[Player]:
        """Everyone but the computers, seated or not."""
        return [player for player in self.seats + self.former if player.user]

    @property
    def present(self) -> list[Player]:
        """The people who are playing their own seats."""
        return [player for player in self.seats if player.user and player.status == "here"]

    @property
    def move(self) -> int:
        """A number that changes with every move. A button is good for one value of it."""
        return len(self.game.events) if self.game else 0

    def person(self, user: int) -> Player | None:
        return next((player for player in self.people if player.user == user), None)

    def seat_held(self, player: Player) -> int:
        """The seat that a player has, or last had in the game."""
        return self.seats.index(player) if player in self.seats else player.seat

    def seat_of(self, user: int) -> int | None:
        """The seat whose cards this user may see."""
        for seat, player in enumerate(self.seats):
            if player.user == user and player.status in ("here", "away"):
                return seat
        return None


class Tally(Struct, omit_defaults=True):
    """One person's record in one server, for all time or for one month."""

    games: int = 0
    wins: int = 0
    sets: int = 0
    asks: int = 0
    catches: int = 0
    streak: int = 0
    best_streak: int = 0
    levels: dict[str, tuple[int, int]] = {}  # computer level: wins and games
    rated: int = 0
    skill: tuple[float, float] | None = None  # openskill's mu and sigma
    ratings: list[tuple[int, int]] = []  # when, and the rating, around recent rated games
