"""The ways out of a dealt game: who may take each, what it does, and how it would come out.

An outcome is found by taking the way on a copy of the table, so it cannot differ from the real one.
"""

from contextlib import suppress
from copy import deepcopy, replace
from enum import Enum, IntEnum, auto
from typing import NamedTuple
from zlib import crc32

from ..model import Actor, Ending, Person, Player, Presence, RemarkKind, Table
from ..refusals import Refusal, Refused
from . import deadlines, seating, turns
from .standings import Result, Standing, is_void, last_person_left, standings, winners


class Way(IntEnum):
    """Posted buttons hold these numbers."""

    END = 0  # as the game stands
    REMOVE = 1
    RESIGN = 2
    LEAVE = 3  # and let the others play on


class Fate(Enum):
    WINS = auto()
    TIES = auto()
    PLACED = auto()  # neither first nor last
    LAST = auto()
    UNCOUNTED = auto()


class Row(NamedTuple):
    place: int
    name: str
    forfeited: bool
    away: bool


class Outcome(NamedTuple):
    """All that a person is told before they take a way out."""

    fate: Fate  # of whoever goes, or else of whoever ends the game
    ends: bool
    first: tuple[str, ...] = ()  # these two are empty unless it ends, and counts for somebody
    people: tuple[Row, ...] = ()

    @property
    def terms(self) -> int:
        """A number that changes when the outcome does, in any process."""
        return crc32(repr(self).encode())


class Offer(NamedTuple):
    way: Way
    removed: Person | None
    outcome: Outcome


def offers(table: Table, actor: Actor, named: Person | None = None) -> list[Offer]:
    """All that the actor may do now. They may remove those who hold up the game, or are `named`."""
    found = [offer(table, actor, way) for way in _own_ways(table, actor)]
    for person in table.people:
        if person is named or (person.playing and (person.missed or turns.is_idle(table, person))):
            with suppress(Refused):
                found.append(offer(table, actor, Way.REMOVE, person))
    return sorted(found, key=lambda one: (not named or one.removed is not named, one.way))


def offer(table: Table, actor: Actor, way: Way, removed: Person | None = None) -> Offer:
    """Raises `Refused` for a removal that is not allowed."""
    trial = replace(table, seats=deepcopy(table.seats), former=deepcopy(table.former))
    subject = trial.person(removed.user if removed else actor.user)
    take(trial, actor, way, removed and subject)
    turns.end_if_over(trial)
    order = standings(trial)
    if not trial.ending:
        return Offer(way, removed, Outcome(_fate(order, subject), ends=False))
    if is_void(trial, order):
        return Offer(way, removed, Outcome(Fate.UNCOUNTED, ends=True))
    first = tuple(standing.player.name for standing in order if standing.place == 1)
    people = tuple(_row(s) for s in order if s.result is not Result.UNCOUNTED)
    return Offer(way, removed, Outcome(_fate(order, trial.person(actor.user)), True, first, people))


def take(table: Table, actor: Actor, way: Way, removed: Player | None = None) -> None:
    person = table.person(actor.user)
    if removed:
        _remove(table, actor, removed)
    elif way is Way.END:
        _end(table, actor)
    elif person and way is Way.LEAVE:
        seating.leave(table, person)
    elif person and _outlasts(table, person):
        seating.leave(table, person, RemarkKind.RESIGNED)
    elif person:  # they keep their seat, to be shown the result and offered a rematch
        seating.forfeit(table, person, for_good=True)
        seating.remark(table, RemarkKind.CONCEDED, person)
        table.ending = Ending.STOPPED


def _is_referee(table: Table, actor: Actor) -> bool:
    """Whether the actor is a moderator who has no part in this game."""
    person = table.person(actor.user)
    return actor.moderator and not (person and (person.dealt_in or person.playing))


def _own_ways(table: Table, actor: Actor) -> list[Way]:
    person = table.person(actor.user)
    has_won = person is not None and last_person_left(table) is person
    may_end = table.now >= deadlines.time_runs_until(table) or _is_referee(table, actor)
    if not person or not person.playing:
        return [Way.END] if may_end else []
    others = [other.presence for other in table.others_playing(person)]
    if has_won:  # to leave must not hand the win to a rival who then comes back
        may_leave = Presence.HERE in others and Presence.AWAY not in others
        return [Way.END, Way.LEAVE] if may_leave else [Way.END]
    if not person.dealt_in:  # taking over a seat gives no right to end the game
        going = [Way.LEAVE]
    elif others == [Presence.HERE]:
        going = [Way.RESIGN, Way.LEAVE]
    else:
        going = [Way.RESIGN]
    return [Way.END, *going] if may_end else going


def _outlasts(table: Table, person: Person) -> bool:
    """Whether the game goes on if they resign: two other people are in it, and one is here."""
    others = table.others_playing(person)
    return len(others) > 1 and any(other in table.present for other in others)


def _end(table: Table, actor: Actor) -> None:
    turns.mark_idle_mover_away(table)
    if (person := table.person(actor.user)) and person.playing:
        seating.remark(table, RemarkKind.STOPPED, person)
        table.ending = Ending.STOPPED
    else:
        table.ending = Ending.MODERATED if _is_referee(table, actor) else Ending.ABANDONED


def _remove(table: Table, actor: Actor, player: Player) -> None:
    by_rival = not _is_referee(table, actor)
    if by_rival and player is table.mover:  # first, so that an idle host's role passes on
        turns.mark_idle_mover_away(table)
    remover = table.person(actor.user)
    if player is remover:
        raise Refused(Refusal.REMOVE_SELF)
    if not actor.moderator and not (remover and remover is table.host):
        raise Refused(Refusal.CANNOT_REMOVE)
    seating.remove(table, player, by_rival)


def _fate(order: list[Standing], player: Player | None) -> Fate:
    own = next((standing for standing in order if standing.player is player), None)
    if not own or own.result is Result.UNCOUNTED:
        return Fate.UNCOUNTED
    if own.place == 1:
        return Fate.WINS if player in winners(order) else Fate.TIES
    return Fate.LAST if own.place == order[-1].place else Fate.PLACED


def _row(standing: Standing) -> Row:
    player, forfeited = standing.player, standing.result is Result.FORFEITED
    away = forfeited and isinstance(player, Person) and player.presence is Presence.AWAY
    return Row(standing.place, player.name, forfeited, away)
