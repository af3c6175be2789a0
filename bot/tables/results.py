"""What an ended game adds to stats and ratings."""

from datetime import UTC, datetime
from itertools import combinations

from openskill.models import PlackettLuce
from sqlalchemy import Connection

from gofish_core import Asked

from ..model import AnyTable, Computer, Human, Person, Table, Tally
from ..storage import tallies

CHART_GAMES = 100  # ratings kept for the chart
_MODEL = PlackettLuce()


def month_of(when: float) -> int:
    date = datetime.fromtimestamp(when, UTC)
    return date.year * 100 + date.month


def points(skill: tuple[float, float] | None) -> int:
    """A skill as people see it: a cautious estimate, 1,000 for a newcomer."""
    mu, sigma = skill or (_MODEL.mu, _MODEL.sigma)
    return round(1000 + 20 * (mu - 3 * sigma))


def finishing_order(table: AnyTable) -> list[tuple[int, Human]]:
    """The people who were dealt in, best first, each after the number who finished ahead."""
    assert table.view
    places = table.view.places

    def key(player: Human) -> tuple[int, int]:
        if player.forfeit:
            return 1, -player.forfeit  # behind all who stayed, and behind those who quit later
        place = places[table.seat_held(player)]
        return 0, place if player.kept_place is None else min(place, player.kept_place)

    starters = sorted((player for player in table.humans if player.dealt_in), key=key)
    return [(sum(key(other) < key(player) for other in starters), player) for player in starters]


def is_void(table: Table) -> bool:
    """Whether a game was cut short with its people level and none to blame. It is not counted."""
    assert table.game
    return not table.game.over and not any(
        ahead or p.forfeit for ahead, p in finishing_order(table)
    )


def record(db: Connection, table: Table) -> None:
    """Add a game that has just ended, in the transaction that ended it."""
    if is_void(table):
        table.rated = False
        return
    order = sorted(finishing_order(table), key=lambda entry: _user(entry[1]))  # one order for locks
    for period in (tallies.ALL_TIME, month_of(table.now)) if table.rated else (tallies.ALL_TIME,):
        own = [tallies.get(db, table.venue.records, period, _user(p), lock=True) for _, p in order]
        if table.rated:
            _rate(table, order, own, period)
        for (ahead, player), tally in zip(order, own, strict=True):
            _count(table, player, tally, not ahead and _won(table, player, order))
            if isinstance(player, Person):
                tallies.put(db, table.venue.records, period, player.user, player.name, tally)
    known = [(ahead, player.user) for ahead, player in order if isinstance(player, Person)]
    pairs = [(low, high, b - a) for (a, low), (b, high) in combinations(known, 2)]
    tallies.add_duels(db, table.venue.records, pairs)


def _won(table: Table, player: Human, order: list[tuple[int, Human]]) -> bool:
    """Whether someone who finished ahead of the other people won the game."""
    assert table.game
    if player.forfeit:
        return False
    if table.game.over:
        return table.seat_held(player) in table.game.winners or player.kept_place == 0
    return sum(not ahead for ahead, _ in order) == 1


def _rate(table: Table, order: list[tuple[int, Human]], own: list[Tally], period: int) -> None:
    teams = [[_MODEL.rating(*tally.skill or ())] for tally in own]
    rated = _MODEL.rate(teams, ranks=[float(ahead) for ahead, _ in order])
    kept = CHART_GAMES + 1 if period == tallies.ALL_TIME else 1
    for (_, player), tally, (new,) in zip(order, own, rated, strict=True):
        before, tally.skill = points(tally.skill), (new.mu, new.sigma)
        tally.rated += 1
        earlier = tally.ratings or [(int(table.now), before)]
        tally.ratings = [*earlier, (int(table.now), points(tally.skill))][-kept:]
        if period == tallies.ALL_TIME and isinstance(player, Person):
            player.rating = before, points(tally.skill)


def _count(table: Table, player: Human, tally: Tally, won: bool) -> None:
    assert table.game
    asks = [table.game.events[index] for index in player.asks]
    tally.games += 1
    tally.wins += won
    tally.sets += len(table.game.sets[table.seat_held(player)])
    tally.asks += len(asks)
    tally.catches += sum(isinstance(ask, Asked) and ask.got > 0 for ask in asks)
    tally.streak = tally.streak + 1 if won else 0
    tally.best_streak = max(tally.best_streak, tally.streak)
    if any(isinstance(seat, Computer) for seat in table.seats):
        wins, games = tally.levels.get(table.options.level, (0, 0))
        tally.levels[table.options.level] = wins + won, games + 1


def _user(human: Human) -> int:
    return human.user if isinstance(human, Person) else 0
