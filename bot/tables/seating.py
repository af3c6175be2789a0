"""Who sits where: joining, leaving, removal and names."""

from gofish_core.computer import COMPUTER_NAMES

from ..model import (
    Actor,
    AnyTable,
    Computer,
    Forgotten,
    Human,
    Person,
    Player,
    Presence,
    Remark,
    RemarkKind,
    Table,
    Unseated,
)
from . import limits
from .refusals import Reason, Refused


def remark(table: Table, kind: RemarkKind, human: Human) -> None:
    if table.game:
        human.remarks = [*human.remarks, Remark(table.move, table.version, kind)][-limits.REMARKS :]


def free_seats(table: AnyTable) -> list[int]:
    """The seats that a latecomer may take. A computer's go first: whoever left may come back."""
    free = {
        seat: 0 if isinstance(player, Computer) else 1 + (player.presence is Presence.LEFT)
        for seat, player in enumerate(table.seats)
        if isinstance(player, Computer) or not player.playing
    }
    return sorted(free, key=free.__getitem__)


def join(table: Table, actor: Actor) -> Person:
    """Take a new seat, a computer's seat, or the seat one had before."""
    known = table.person(actor.user)
    if known and known.presence is Presence.HERE:
        raise Refused(Reason.SEATED)
    if known and known.presence is Presence.REMOVED:
        raise Refused(Reason.REMOVED)
    if known and known in table.seats:
        come_back(table, known)
        return known
    seat = _seat_in_game(table, known) if table.game else _seat_in_lobby(table)
    table.former = [former for former in table.former if former is not known]
    if seat < len(table.seats):
        unseat(table, table.seats[seat])
    person = Person(user=actor.user, name=free_name(table, actor.name))
    table.seats.insert(seat, person)
    if table.game:
        table.seen[seat] = table.game.hand(seat)
        table.since = table.now if seat == table.game.turn else table.since
    remark(table, RemarkKind.TOOK_OVER, person)
    return person


def _seat_in_lobby(table: Table) -> int:
    if len(table.seats) < table.options.rules.max_seats:
        return len(table.seats)
    computers = [seat for seat, p in enumerate(table.seats) if isinstance(p, Computer)]
    if not computers:
        raise Refused(Reason.FULL, seats=len(table.seats))
    return computers[-1]


def _seat_in_game(table: Table, known: Person | None) -> int:
    if known and known.unseated:
        raise Refused(Reason.SEAT_TAKEN)  # they have seen one hand, and must not see a second
    if any(isinstance(human, Forgotten) for human in table.humans):
        raise Refused(Reason.NO_TAKEOVER)  # this may be them, with no record of the hand they saw
    if not (free := free_seats(table)):
        raise Refused(Reason.NO_COMPUTER_SEAT)
    return free[0]


def come_back(table: Table, person: Person) -> None:
    person.presence, person.missed, person.forfeit = Presence.HERE, 0, None
    table.active = table.now
    remark(table, RemarkKind.BACK, person)


def add_computer(table: Table) -> None:
    if len(table.seats) >= table.options.rules.max_seats:
        raise Refused(Reason.FULL, seats=len(table.seats))
    taken = {player.name for player in table.seats}
    name = next((name for name in COMPUTER_NAMES if name not in taken), COMPUTER_NAMES[0])
    table.seats.append(Computer(name=free_name(table, name)))


def has_seat(table: Table, human: Human) -> bool:
    return human in table.seats and human.presence not in (Presence.LEFT, Presence.REMOVED)


def leave(table: Table, human: Human) -> None:
    """Give up a seat: in a lobby altogether, in a game to a computer."""
    human.presence, human.forfeit = Presence.LEFT, human.forfeit or table.version
    remark(table, RemarkKind.LEFT, human)
    if not table.game:
        unseat(table, human)


def remove(table: Table, player: Player) -> None:
    if table.game and (isinstance(player, Computer) or player.presence is Presence.REMOVED):
        raise Refused(Reason.REMOVE_COMPUTER)
    if not isinstance(player, Computer):
        if player.presence is Presence.AWAY:  # they could have come back until now
            player.forfeit = None
        player.presence = Presence.REMOVED
        remark(table, RemarkKind.REMOVED, player)
        if table.game:
            # Being removed must cost nothing, or a host could remove whoever is ahead.
            places = dict(zip(table.seats, table.game.table.places, strict=True))
            place = places.pop(player)
            rivals = [places[p] for p in table.humans if p.dealt_in and p in places]
            player.kept_place = 0 if place < min(rivals or places.values()) else place
    if not table.game:
        unseat(table, player)


def unseat(table: Table, player: Player) -> None:
    if table.game:
        player.unseated = Unseated(table.seats.index(player), table.move)
    table.seats.remove(player)
    if table.game or not isinstance(player, Computer):
        table.former.append(player)


def named(table: Table, text: str) -> int:
    """The seat meant by a name, the start of one, or a mention."""
    wanted = text.strip().casefold()
    names = [player.name.casefold() for player in table.seats]
    mention = wanted.removeprefix("<@").removeprefix("!").removesuffix(">")
    bare = wanted.removeprefix("@").removesuffix(f" ({table.options.level})")
    users = [str(p.user) if isinstance(p, Person) else None for p in table.seats]
    for matches in (
        [seat for seat, name in enumerate(names) if name == wanted],
        [seat for seat, user in enumerate(users) if user == mention],
        [seat for seat, name in enumerate(names) if name == bare],
        [seat for seat, name in enumerate(names) if bare and name.startswith(bare)],
    ):
        if len(matches) == 1:
            return matches[0]
    raise Refused(Reason.NO_SUCH_PLAYER, names=", ".join(player.name for player in table.seats))


def free_name(table: Table, name: str) -> str:
    """No two seats share a name, so a name is enough to say who is meant."""
    taken = {player.name.casefold() for player in table.seats}
    tries = (name if number == 1 else f"{name} {number}" for number in range(1, len(taken) + 2))
    return next(text for text in tries if text.casefold() not in taken)
