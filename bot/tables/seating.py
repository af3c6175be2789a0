"""Who sits where: joining, leaving, removal, and the host."""

from typing import NamedTuple

from gofish_core.computer import COMPUTER_NAMES

from ..storage.records import Notice, NoticeKind, Player, Table
from . import limits
from .refusals import Refused


class Actor(NamedTuple):
    """The person behind a command or a tap."""

    user: int
    name: str
    channel: int
    guild: int  # 0 in a DM
    moderator: bool = False


def note(table: Table, kind: NoticeKind, player: Player) -> None:
    if table.game:
        table.notices = [*table.notices, Notice(table.move, kind, player.user)][-limits.NOTICES :]


def join(table: Table, actor: Actor, words: bool) -> None:
    """Take a free seat, a computer's seat, or the seat one had before."""
    player = table.person(actor.user)
    if player and player.status == "here":
        raise Refused("seated")
    if player and player.status == "removed":
        raise Refused("removed")
    if player in table.seats:
        player.words = words
        return come_back(table, player)
    if player and table.game and player.seat >= 0:
        raise Refused("seat_taken")  # they have seen one hand, and must not see a second
    if table.game and any(p.user < 0 for p in table.people):
        raise Refused("no_takeover")  # this may be them, with no record of the hand they saw
    if table.game:
        # A computer's own seat goes first, since someone who left may yet come back.
        free = [p for p in table.seats if not p.user or p.status in ("left", "removed")]
        if not free:
            raise Refused("no_computer_seat")
        seat = table.seats.index(min(free, key=lambda p: (p.user != 0, p.status == "left")))
    elif len(table.seats) < table.options.rules.max_seats:
        seat = len(table.seats)
    else:
        computers = [seat for seat, p in enumerate(table.seats) if not p.user]
        if not computers:
            raise Refused("full", seats=len(table.seats))
        seat = computers[-1]

    table.former = [former for former in table.former if former is not player]
    if seat < len(table.seats):
        unseat(table, table.seats[seat])
    player = Player(actor.user, free_name(table, actor.name), words=words)
    table.seats.insert(seat, player)
    if table.game:
        player.seen = table.game.masks[seat]
        table.since = table.saved if seat == table.game.turn else table.since
    return note(table, "took_over", player)


def come_back(table: Table, player: Player) -> None:
    player.status, player.missed, player.quit = "here", 0, 0
    table.active = table.saved
    note(table, "back", player)


def add_computer(table: Table) -> None:
    if len(table.seats) >= table.options.rules.max_seats:
        raise Refused("full", seats=len(table.seats))
    taken = {player.name for player in table.seats}
    name = next((name for name in COMPUTER_NAMES if name not in taken), COMPUTER_NAMES[0])
    table.seats.append(Player(0, free_name(table, name)))


def leave(table: Table, user: int) -> None:
    """Give up a seat: in a lobby altogether, in a game to a computer."""
    player = table.person(user)
    if player not in table.seats or player.status in ("left", "removed"):
        raise Refused("not_seated")
    player.status, player.quit = "left", player.quit or table.version
    note(table, "left", player)
    if not table.game:
        unseat(table, player)


def remove(table: Table, actor: Actor, player: Player) -> None:
    if actor.user != table.host and not actor.moderator:
        raise Refused("cannot_remove")
    if player.user == actor.user:
        raise Refused("remove_self")
    if table.game and (not player.user or player.status == "removed"):
        raise Refused("remove_computer")
    if player.status == "away":  # they could have come back until now
        player.quit = 0
    player.status = "removed"
    note(table, "removed", player)
    if table.game:
        # Being removed must cost nothing, or a host could remove whoever is ahead.
        places = dict(zip(table.seats, table.game.table.places, strict=True))
        place = places.pop(player)
        rivals = [places[p] for p in places if p.starter] or places.values()
        player.kept_place = 0 if place < min(rivals) else place
    else:
        unseat(table, player)


def unseat(table: Table, player: Player) -> None:
    player.seat = table.seats.index(player) if table.game else -1
    player.until = table.move
    table.seats.remove(player)
    if player.user or table.game:
        table.former.append(player)


def pass_on_host(table: Table) -> None:
    present = [player.user for player in table.present]
    if present and table.host not in present:
        table.host, table.host_active = present[0], table.saved


def named(table: Table, text: str) -> int:
    """The seat meant by a name, the start of one, or a mention."""
    wanted = text.strip().casefold()
    names = [player.name.casefold() for player in table.seats]
    mention = wanted.removeprefix("<@").removeprefix("!").removesuffix(">")
    bare = wanted.removeprefix("@").removesuffix(f" ({table.options.level})")
    for matches in (
        [seat for seat, name in enumerate(names) if name == wanted],
        [seat for seat, p in enumerate(table.seats) if p.user and str(p.user) == mention],
        [seat for seat, name in enumerate(names) if name == bare],
        [seat for seat, name in enumerate(names) if bare and name.startswith(bare)],
    ):
        if len(matches) == 1:
            return matches[0]
    raise Refused("no_such_player", names=", ".join(player.name for player in table.seats))


def free_name(table: Table, name: str) -> str:
    """No two seats share a name, so a name is enough to say who is meant."""
    taken = {player.name.casefold() for player in table.seats}
    tries = (name if number == 1 else f"{name} {number}" for number in range(1, len(taken) + 2))
    return next(text for text in tries if text.casefold() not in taken)
