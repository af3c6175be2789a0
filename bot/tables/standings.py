"""The one rule for how a game came out. The headline, ratings and stats all follow from it."""

from enum import Enum, auto
from typing import NamedTuple

from ..model import AnyTable, Ending, Human, Player, Presence


class Result(Enum):
    FINISHED = auto()
    FORFEITED = auto()
    UNCOUNTED = auto()  # a computer, a latecomer, or someone removed through no fault of theirs


class Standing(NamedTuple):
    place: int  # from 1; equals share the better place
    player: Player
    result: Result


def standings(table: AnyTable) -> list[Standing]:
    """Best first, as if the game ended now.

    Seats rank by their scores, and all who forfeited share last place. But if only one of several
    people has not forfeited, or was the last to, that person is first.
    """
    assert table.view
    places, last = table.view.places, last_person_left(table)
    keys: dict[Player, int] = dict(zip(table.seats, places, strict=True))
    results: dict[Player, Result] = {}
    for human in counted(table):
        results[human] = Result.FINISHED
        if human is last:
            keys[human] = 0
        elif human.forfeit:
            keys[human], results[human] = len(places) + 1, Result.FORFEITED
    return [
        Standing(
            1 + sum(other < key for other in keys.values()), p, results.get(p, Result.UNCOUNTED)
        )
        for p, key in sorted(keys.items(), key=lambda entry: entry[1])
    ]


def counted(table: AnyTable) -> list[Human]:
    """The people for whom the game counts."""
    dealt_in = (human for human in table.humans if human.dealt_in)
    return [human for human in dealt_in if human.forfeit or human.presence is not Presence.REMOVED]


def last_person_left(table: AnyTable) -> Human | None:
    people = counted(table)
    if len(people) < 2 or sum(not human.forfeit for human in people) > 1:
        return None
    return max(people, key=lambda human: (not human.forfeit, human.forfeit or 0))


def is_void(table: AnyTable, order: list[Standing]) -> bool:
    """Whether a game counts for nobody: it was cut short before any person beat another."""
    assert table.view
    people = [standing for standing in order if standing.result is not Result.UNCOUNTED]
    if people and (table.view.winners or people[-1].result is Result.FORFEITED):
        return False
    if len(people) == 1:  # walking away from computers that are ahead is still a loss
        return table.ending is not Ending.IDLE or people[0].place == 1
    return len({standing.place for standing in people}) < 2


def series(table: AnyTable) -> dict[Player, int]:
    """Each seated player's wins in this run of rematches, this table's included."""
    order = standings(table) if table.view else []
    won = order and order[0].place < order[1].place and not is_void(table, order)
    return {p: p.earlier_wins + bool(won and p is order[0].player) for p in table.seats}
