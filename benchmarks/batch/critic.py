"""What the league's two critics see, hidden cards included."""

import numpy as np

from ..network import Array, Grid
from .games import Games
from .views import Views, over_seats

RANK_FACTS, RACE_FACTS = 43, 10  # besides one for each kind of player


def points(games: Games) -> Grid:
    """By game, seat and rank: sets laid, less the opponents' average."""
    return games.sets - (over_seats(games.sets)[:, None] - games.sets) / (games.seats - 1)


def truth(views: Views, company: Grid) -> tuple[Grid, Array, Array]:
    """The ranks still in play, a row about each, and a row about each game's race to win."""
    games, own, exposed = views.games, views.held, views.exposed
    rules, seats, pond = games.rules, games.seats, games.pond
    others = views.distance > 0
    hands = games.hands * others[:, :, None]
    theirs, laid = over_seats(hands), over_seats(games.sets) * rules.set_size
    in_pond, mine = 4 - own - theirs - laid, own > 0
    secret = ((hands > 0) & ~views.holds).astype("f")
    secrets, holders = over_seats(secret), over_seats(views.holds.astype("f"))
    soon = (1 - views.distance / seats).astype("f")[:, :, None]
    looks, chance = games.share * games.weight, views.chance.max(1)
    look, found = looks[views.me] * mine, views.chance * secret
    by_rank = (
        *(own == 1, own == 2, own >= 3, theirs / 2, theirs > 0, hands.max(1) / 2),
        *(in_pond / 2, in_pond == 0, in_pond == 1, views.unseen == 0, views.unseen / 3),
        *(exposed, holders, holders > 0, secrets, secrets > 0, views.hunting.any(1)),
        *(mine & (theirs > 0), exposed & (theirs > 0), mine & (holders > 0)),
        *(chance * mine, (views.chance * (hands > 0)).max(1) * mine, chance * own / 2),
        *(np.minimum(look, 3) / 3, look / (over_seats(looks) + 0.1)),
        *((soon * secret).max(1), (soon * views.holds).max(1), over_seats(found)),
        found.max(1) >= (views.chance * ~views.holds).max(1),
    )
    stage = (pond / 30, pond == 0, 3 / seats, rules.set_size == 2, rules.ending != "all-sets")
    by_game = _columns(
        *(*stage, *company.T, rules.catch_again, rules.draw_again, np.minimum(pond / seats, 3) / 3),
        (pond - 1) % seats / seats * (pond > 0) * (pond <= 2 * seats),
        *(games.sizes[views.me] / 10, mine.sum(1) / 7, (games.hidden * others).sum(1) / 20),
        *((exposed & (theirs == 0)).sum(1) / 2, (mine & (theirs > 0)).sum(1) / 3),
    )
    live = laid < 4
    cells = np.flatnonzero(live)
    ranks = np.concatenate([_columns(*(c.take(cells) for c in by_rank)), by_game[:, cells // 13]])

    sets = games.sets.sum(2) * rules.set_size / 8
    prospects = sets + (games.hands**2).sum(2) / rules.set_size / 10 - sets[views.me][:, None]
    rivals = np.sort(np.where(others, prospects, -9))[:, -2:].T
    left = (52 - laid.sum(1)) / 26
    race = _columns(sets[views.me], *rivals, views.best_lead * 2, left, *stage, *company.T)
    return live, ranks.T, race.T


def _columns(*columns: Grid | float) -> Array:
    stacked = np.empty((len(columns), np.size(columns[0])), "f")
    for index, column in enumerate(columns):
        stacked[index] = column
    return stacked
