"""Who sits where: joining, leaving, removal and names."""

import re
from unicodedata import category, normalize

from gofish_core.computer import COMPUTER_NAMES

from .. import model
from ..model import Actor, AnyTable, Computer, Human, Person, Player, Presence, RemarkKind, Table
from ..refusals import Refusal, Refused
from . import limits
from .standings import has_forfeited

# Fillers, the blank Braille cell, and marks that only choose how another character is drawn.
BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U0001d159\U000e0100-\U000e01ef]"
)


def remark(table: Table, kind: RemarkKind, human: Human) -> None:
    if table.game:
        human.remarks.append(model.Remark(table.move, table.version, kind))
        del human.remarks[: -limits.REMARKS]


def free_seats(table: AnyTable) -> list[int]:
    """The seats that a latecomer may take. Computers' are first, as a leaver may come back."""
    view = table.view
    if not view or table.occasion.closed or _has_forgotten(table):
        return []
    free = {
        seat: 0 if isinstance(player, Computer) else 1 + (player.presence is Presence.LEFT)
        for seat, player in enumerate(table.seats)
        if _is_free(player) and (view.hand_sizes[seat] or view.pond)
    }
    return sorted(free, key=free.__getitem__)


def _has_forgotten(table: AnyTable) -> bool:
    """If so, a latecomer could be that person, who has already seen a hand."""
    return any(isinstance(human, model.Forgotten) for human in table.shown_cards)


def _is_free(player: Player) -> bool:
    return isinstance(player, Computer) or not player.playing


def join(table: Table, actor: Actor) -> Person:
    """Take a new seat, a computer's seat, or the seat one had before."""
    known = table.person(actor.user)
    seat = _seat_for(table, known)
    if known and not known.playing:
        known.dm_log = None
    if known and known in table.seats:
        known.locale = actor.locale
        come_back(table, known)
        return known
    table.former = [former for former in table.former if former is not known]
    if seat < len(table.seats):
        unseat(table, table.seats[seat])
    person = known if known and known.unseated else Person(user=actor.user, name=actor.name)
    person.presence, person.missed, person.locale = Presence.HERE, 0, actor.locale
    rename(table, person, actor.name)
    table.seats.insert(seat, person)
    if table.game:
        table.seen[seat] = table.game.hand(seat)
    remark(table, RemarkKind.TOOK_OVER, person)
    return person


def not_seated(table: Table, user: int) -> Refused:
    """What to tell someone who needs a seat. It advises joining only if that would work."""
    if table.ending:
        return Refused(Refusal.ENDED)
    try:
        _seat_for(table, known := table.person(user))
    except Refused as refusal:
        return refusal if refusal.reason is Refusal.REMOVED else Refused(Refusal.ONLOOKER)
    reason = Refusal.LEFT if known and has_forfeited(table, known) else Refusal.NOT_SEATED
    return Refused(reason, channel=table.venue.channel or 0)


def _seat_for(table: Table, known: Person | None) -> int:
    """The seat that joining would give. Raises `Refused` if there is none."""
    if known and known.presence is Presence.HERE:
        raise Refused(Refusal.SEATED)
    if known and known.presence is Presence.REMOVED:
        raise Refused(Refusal.REMOVED)
    if known and known in table.seats:
        return table.seats.index(known)
    if table.occasion.closed and table.seats:
        raise Refused(table.occasion.closed)
    return _seat_in_game(table, known) if table.game else _seat_in_lobby(table)


def _seat_in_lobby(table: Table) -> int:
    if len(table.seats) < table.options.rules.max_seats:
        return len(table.seats)
    computers = [seat for seat, p in enumerate(table.seats) if isinstance(p, Computer)]
    if not computers:
        raise Refused(Refusal.FULL, seats=len(table.seats))
    return computers[-1]


def _seat_in_game(table: Table, known: Person | None) -> int:
    if known and known.unseated:  # they have seen one hand, and must not see a second
        if not _is_free(table.seats[seat := known.unseated[-1].seat]):
            raise Refused(Refusal.SEAT_TAKEN)
        return seat
    if free := free_seats(table):
        return free[0]
    raise Refused(Refusal.NO_TAKEOVER if _has_forgotten(table) else Refusal.NO_COMPUTER_SEAT)


def forfeit(table: Table, human: Human, for_good: bool) -> None:
    if table.game:
        human.forfeit = human.forfeit or 1 + max(other.forfeit or 0 for other in table.humans)
        human.resigned |= for_good


def go_away(table: Table, person: Person) -> None:
    """A computer keeps the seat. They forfeit unless they come back before the end."""
    person.presence, person.missed = Presence.AWAY, person.missed or 1
    forfeit(table, person, for_good=False)


def come_back(table: Table, person: Person) -> None:
    if person.presence is not Presence.HERE:
        table.active = table.now
        remark(table, RemarkKind.BACK, person)
    person.presence, person.missed = Presence.HERE, 0
    person.forfeit = person.forfeit if person.resigned else None


def add_computer(table: Table) -> None:
    if len(table.seats) >= table.options.rules.max_seats:
        raise Refused(Refusal.FULL, seats=len(table.seats))
    taken = {player.name for player in table.seats}
    name = next((name for name in COMPUTER_NAMES if name not in taken), COMPUTER_NAMES[0])
    table.seats.append(Computer(name=free_name(table, name)))


def has_seat(table: Table, human: Human) -> bool:
    return human in table.seats and human.presence not in (Presence.LEFT, Presence.REMOVED)


def leave(table: Table, human: Human, kind: RemarkKind = RemarkKind.LEFT) -> None:
    """Give up a seat: in a lobby altogether, in a game to a computer."""
    human.presence = Presence.LEFT
    forfeit(table, human, for_good=True)
    remark(table, kind, human)
    if not table.game:
        unseat(table, human)


def remove(table: Table, player: Player, by_rival: bool) -> None:
    """It is a forfeit only if they had already forfeited, or missed a turn and a rival acts."""
    if not isinstance(player, Computer):
        if player.presence is Presence.REMOVED:
            raise Refused(Refusal.ALREADY_REMOVED, name=player.name)
        if player.forfeit or (by_rival and player.missed):
            forfeit(table, player, for_good=True)
        elif by_rival and table.rated and player.playing:
            raise Refused(Refusal.STILL_PLAYING, name=player.name)
        player.presence = Presence.REMOVED
        remark(table, RemarkKind.REMOVED, player)
    if not table.game:
        unseat(table, player)


def unseat(table: Table, player: Player) -> None:
    if table.game:
        player.unseated.append(model.Unseated(table.seats.index(player), table.move))
    table.seats.remove(player)
    if table.game or not isinstance(player, Computer):
        table.former.append(player)


def named(table: Table, text: str) -> int:
    """The seat meant by a name, the start of one, or a mention."""
    wanted, names = as_seen(text), [as_seen(player.name) for player in table.seats]
    mention = wanted.removeprefix("<@").removeprefix("!").removesuffix(">")
    bare = wanted.removeprefix("@").partition(" (")[0]
    users = [str(p.user) if isinstance(p, Person) else None for p in table.seats]
    for matches in (
        [seat for seat, name in enumerate(names) if name == wanted],
        [seat for seat, user in enumerate(users) if user == mention],
        [seat for seat, name in enumerate(names) if name == bare],
        [seat for seat, name in enumerate(names) if bare and name.startswith(bare)],
    ):
        if len(matches) == 1:
            return matches[0]
    raise Refused(Refusal.NO_SUCH_PLAYER, names=", ".join(player.name for player in table.seats))


def rename(table: Table, person: Person, name: str) -> None:
    person.name = free_name(table, name, person)
    person.own_name = name if name != person.name else None


def free_name(table: Table, name: str, owner: Player | None = None) -> str:
    """No two players' names look alike, so a name is enough to say who is meant."""
    others = table.seats + table.former if table.game else table.seats
    taken = {as_seen(player.name) for player in others if player is not owner}
    tries = (name if number == 1 else f"{name} {number}" for number in range(1, len(taken) + 2))
    return next(text for text in tries if as_seen(text) not in taken)


def as_seen(name: str) -> str:
    """A name without its case, or any character that shows nothing."""
    shown = (c for c in normalize("NFKC", name) if category(c) != "Cf" and not BLANK.match(c))
    return " ".join("".join(shown).casefold().split())
