"""What an ended game adds to stats and ratings."""

from datetime import UTC, datetime
from itertools import chain, combinations

from openskill.models import PlackettLuce
from sqlalchemy import Connection

from gofish_core import Laid
from gofish_core.events import AnyAsked

from ..model import Computer, Person, Table
from ..storage import tallies
from ..storage.tallies import ALL_TIME, Tally
from .standings import Result, Standing, is_void, standings, winners

CHART_GAMES = 100  # ratings kept for the chart
_MODEL = PlackettLuce()


def month_of(when: float) -> int:
    date = datetime.fromtimestamp(when, UTC)
    return date.year * 100 + date.month


def points(skill: tuple[float, float] | None) -> int:
    """A skill as people see it: a cautious estimate, 1,000 for a newcomer."""
    mu, sigma = skill or (_MODEL.mu, _MODEL.sigma)
    return round(1000 + 20 * (mu - 3 * sigma))


def record(db: Connection, table: Table) -> None:
    """Add a game that has just ended, in the transaction that ended it."""
    order = standings(table)
    people = [standing for standing in order if standing.result is not Result.UNCOUNTED]
    void, records = is_void(table, order), table.venue.records
    table.rated &= len({standing.side for standing in people}) > 1 and not void
    if void:
        return
    users = {s.player.user: s for s in people if isinstance(s.player, Person)}
    for period in (ALL_TIME, month_of(table.now)) if table.rated else (ALL_TIME,):
        # Lock in order of user, to avoid deadlock. A newer version's tally is None, and is skipped.
        own = {user: tallies.lock(db, records, period, user) for user in sorted(users)}
        kept = {users[user]: tally for user, tally in own.items() if tally}
        if table.rated:
            _rate(table, {s: kept.get(s) or Tally() for s in people}, period)
        for standing, tally in kept.items():
            person = standing.player
            assert isinstance(person, Person)
            _count(table, order, standing, tally)
            name = person.own_name or person.name
            rating = points(tally.skill) if table.rated and not person.banned else None
            tallies.put(db, records, period, person.user, name, tally, rating)
    rivals = ((a, b) for a, b in combinations(sorted(users), 2) if users[a].side != users[b].side)
    leads = [(a, b, users[b].place - users[a].place) for a, b in rivals]
    tallies.add_head_to_heads(db, records, leads)


def _rate(table: Table, own: dict[Standing, Tally], period: int) -> None:
    sides = {s.side: [mate for mate in own if mate.side == s.side] for s in own}.values()
    places = [side[0].place for side in sides]
    teams = [[_MODEL.rating(*own[standing].skill or ()) for standing in side] for side in sides]
    rated = _MODEL.rate(teams, ranks=list(map(float, places)))
    kept = CHART_GAMES + 1 if period == ALL_TIME else 1
    for standing, new in zip(chain(*sides), chain(*rated), strict=True):
        tally = own[standing]
        before, (mu, sigma) = points(tally.skill), tally.skill or (_MODEL.mu, _MODEL.sigma)
        # Points also move with the model's certainty, which must never reward a loss or cost a win.
        unchanged, mu = mu + 3 * (new.sigma - sigma), new.mu
        if standing.place == max(places) > 1:
            mu = min(mu, unchanged)
        elif standing.place == min(places) and places.count(standing.place) == 1:
            mu = max(mu, unchanged)
        tally.skill, tally.rated = (mu, new.sigma), tally.rated + 1
        earlier = tally.ratings or [(int(table.now), before)]
        tally.ratings = [*earlier, (int(table.now), points(tally.skill))][-kept:]
        if period == ALL_TIME and isinstance(standing.player, Person):
            standing.player.rating = before, points(tally.skill)


def _count(table: Table, order: list[Standing], own: Standing, tally: Tally) -> None:
    person = own.player
    assert table.game and isinstance(person, Person)
    won, asks = person in winners(order), [table.game.events[move] for move in person.asks]
    tally.games += 1
    tally.wins += won
    tally.ties += own.place == 1 and not won
    tally.sets += _own_sets(table, person)
    tally.asks += len(asks)
    tally.catches += sum(isinstance(ask, AnyAsked) and ask.got > 0 for ask in asks)
    tally.streak = tally.streak + won if own.place == 1 else 0
    tally.best_streak = max(tally.best_streak, tally.streak)
    rivals = (standing.player for standing in order if standing.side != own.side)
    computers = [table.seat_held(player) for player in rivals if isinstance(player, Computer)]
    played_out = table.game.over and not person.forfeit
    if computers and (played_out or own.result is Result.FORFEITED):
        places = table.game.table.places
        ahead = all(places[table.seat_held(person)] < places[seat] for seat in computers)
        wins, games = tally.levels.get(table.options.level, (0, 0))
        tally.levels[table.options.level] = wins + (won and ahead), games + 1


def _own_sets(table: Table, person: Person) -> int:
    """The sets that were dealt to a person's seat, or that followed an ask of their own."""
    assert table.game
    seat, asks, own, sets = table.seat_held(person), set(person.asks), True, 0
    for move, event in enumerate(table.game.events):
        if event.seat == seat:
            own = move in asks if isinstance(event, AnyAsked) else own
            sets += own and isinstance(event, Laid)
    return sets
