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
    side: object  # equal for those who win or lose together


def standings(table: AnyTable) -> list[Standing]:
    """Best first, as if the game ended now.

    Sides rank by their scores, and all who forfeited share last place. But if only one of several
    people has not forfeited, or was the last to, that person is first.
    """
    assert table.view
    places, last = table.view.places, last_person_left(table)
    side_of = {seat: side for side in table.view.sides for seat in side}
    ranks: dict[Player, tuple[int, object]] = {  # each player's rank, and their side
        player: (places[seat], side_of[seat]) for seat, player in enumerate(table.seats)
    }
    results: dict[Player, Result] = dict.fromkeys(counted(table), Result.FINISHED)
    for human in counted(table):
        if human is last:
            ranks[human] = 0, human
        elif human.forfeit:
            ranks[human], results[human] = (len(places) + 1, human), Result.FORFEITED
    best_first = sorted(rank for rank, _ in set(ranks.values()))
    return [
        Standing(1 + best_first.index(rank), player, results.get(player, Result.UNCOUNTED), side)
        for player, (rank, side) in sorted(ranks.items(), key=lambda entry: entry[1][0])
    ]


def winners(order: list[Standing]) -> list[Player]:
    """The players of the side that is first alone. After a tie there are none."""
    first = [standing for standing in order if standing.place == 1]
    return [s.player for s in first] if len({s.side for s in first}) == 1 else []


def counted(table: AnyTable) -> list[Human]:
    """The people for whom the game counts: nobody, if it ended before any of them moved."""
    if table.ending and not table.played:
        return []
    dealt_in = (human for human in table.humans if human.dealt_in)
    return [human for human in dealt_in if human.forfeit or human.presence is not Presence.REMOVED]


def last_person_left(table: AnyTable) -> Human | None:
    people = counted(table)
    if len(people) < 2 or sum(not human.forfeit for human in people) > 1:
        return None
    return max(people, key=lambda human: (not human.forfeit, human.forfeit or 0))


def has_forfeited(table: AnyTable, human: Human) -> bool:
    """Whether they have given up the game for good, and come last even if they play on."""
    return human.resigned and human in counted(table) and human is not last_person_left(table)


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
    won = winners(order) if order and not is_void(table, order) else []
    return {player: player.earlier_wins + (player in won) for player in table.seats}
