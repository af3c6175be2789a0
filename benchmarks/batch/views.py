"""The odds and the features of the seat to play in each game."""

from functools import cached_property

import numpy as np

from gofish_core.computer.crowd import CLOSE, CROWD_FEATURES
from gofish_core.computer.features import FEATURES
from gofish_core.computer.odds import EASE, HONESTY, ROUNDS

from ..network import Grid
from .games import Games, some

NAMES = FEATURES + CROWD_FEATURES


class Views:
    """`Odds` for every game, with arrays in place of its methods."""

    def __init__(self, games: Games) -> None:
        self.games, self.me = games, (np.arange(len(games.turn)), games.turn)
        size, pond = games.rules.set_size, games.pond.astype(np.float32)[:, None]
        self.distance = (np.arange(games.seats) - games.turn[:, None]) % games.seats
        self.targets = (self.distance > 0) & (games.sizes > 0)
        others = self.targets[:, :, None]
        self.held = games.hands[self.me]
        self.exposed = games.known[self.me] + games.claimed[self.me] > 0
        known, claimed = games.known * others, games.claimed * others
        self.holds = known + claimed > 0
        self.unseen = 4 - self.held - size * over_seats(games.sets) - over_seats(known)
        room = np.minimum(games.room, size - 1 - known) * others
        free = self.unseen - over_seats(claimed)
        self._fit(free, (room > claimed) & (free > 0)[:, None], games.hidden - claimed.sum(2), pond)

        places, expected = (pond + over_seats(room))[:, None], self.expected
        unseen, copies = self.unseen[:, None], free[:, None]
        self.at_least = (known + np.maximum(0, unseen - places + room)) * others
        each, none = expected * (places / np.maximum(1, copies)), np.ones_like(expected)
        for dealt in range(3):  # an asker holds one of the four
            none *= np.maximum(0, 1 - each * ((dealt < copies) / np.maximum(1, places - dealt)))
        eased = np.minimum(expected, EASE + (expected - EASE) * EASE)
        chance = np.where(copies > 1, np.where(room == 1, eased, 1 - none), expected)
        chance = np.where(claimed > 0, HONESTY, chance.clip(0.01, 0.99))
        self.chance = np.maximum(self.at_least > 0, chance * ((room > 0) & (unseen > 0)))

    def only(self, kept: Grid) -> Views:
        """A copy of some of the views."""
        views = some(self, kept)
        views.games = some(self.games, kept)
        views.me = np.arange(len(views.held)), views.games.turn
        return views

    def _fit(self, free: Grid, possible: Grid, hidden: Grid, pond: Grid) -> None:
        games, (count, seats, _) = self.games, possible.shape
        order = np.argsort(np.where(possible, -games.share, 1), axis=2, kind="stable")
        order = np.ascontiguousarray(order.transpose(2, 0, 1))  # by layer, game and seat
        cell = order + 13 * np.arange(count * seats).reshape(count, seats)
        rank = order + 13 * np.arange(count)[:, None]
        live = possible.take(cell)
        own = games.weight.take(cell) * live
        cards = np.minimum(hidden, np.maximum(games.share.take(cell), 0.02)) * live
        cards[0] = hidden * live[0]
        cards[:-1] -= cards[1:].copy()
        below = np.tri(13, dtype=np.float32)
        weights, reach = free, np.empty(possible.shape, np.float32)
        for _ in range(ROUNDS):
            in_pond = pond / np.maximum(weights.sum(1, keepdims=True), 1e-9)
            mass = below @ (weights.take(rank) * own).reshape(13, -1)
            steps = cards.reshape(13, -1) / np.maximum(mass, 1e-9)
            reach.reshape(-1)[cell] = (below.T @ steps).reshape(own.shape) * own
            total = in_pond + over_seats(reach)
            weights = free / np.where(total > 0, total, 1)
        self.in_pond, self.expected = weights * in_pond, weights[:, None] * reach

    def describe(self) -> tuple[Grid, Grid, Grid, Grid]:
        """The game, target, rank and row of features of each ask that `hard` weighs."""
        games = self.games
        game, rank = np.nonzero(self.held)
        chances = np.where(self.targets[game], self.chance[game, :, rank], -1)
        order = np.argsort(chances, axis=1, kind="stable")[:, ::-1]
        each, count = np.arange(len(game)), self.targets.sum(1)[game]
        picks = np.stack([order[:, 0], order[:, 1], order[each, count - 1]], 1)
        odds = chances[each[:, None], picks]
        weighed = (np.arange(3) < count[:, None]) & (
            (games.pond[game, None] > 0) | (np.arange(3) < 2) & (odds > 0)
        )
        group, place = np.nonzero(weighed)
        target, best = picks[group, place], np.zeros_like(self.held)
        best[game, rank] = odds[:, 0]
        by_rank = self._about_ranks(game, rank)
        game, rank = game[group], rank[group]
        by_ask = self._about_asks(game, target, rank)
        by_ask["best_for_rank"] = place == 0
        by_ask["chance_elsewhere"] = np.maximum(0, odds[group, (place == 0).astype(int)])
        rows = np.empty((len(NAMES), len(game)), np.float32)
        for columns, at in ((by_ask, slice(None)), (by_rank, group), (self._about(best), game)):
            for name, column in columns.items():
                rows[NAMES.index(name)] = column[at] if np.ndim(column) else column
        return game, target, rank, rows.T

    def _about_asks(self, game: Grid, target: Grid, rank: Grid) -> dict[str, Grid]:
        games, seat = self.games, game * self.games.seats + target
        cell, unseen, held = seat * 13 + rank, self.unseen[game, rank], self.held[game, rank]
        chance, known = self.chance.take(cell), self.at_least.take(cell)
        expected, size = self.expected.take(cell), games.sizes.take(seat)
        cards = np.maximum(chance, games.known.take(cell) + expected)
        short = games.rules.set_size - held - known
        extra = np.where(known > 0, (cards - known).clip(0, 1), chance)
        pool = np.maximum(1, self.unseen.sum(1))[game]
        fresh = np.minimum(1, 2 * games.fresh.take(cell) * unseen / pool)
        attentive, leads = games.attention.take(seat), self.leads
        elsewhere = over_seats(self.expected)[game, rank] - expected
        return {
            "chance": chance,
            "sure": chance == 1,
            "hopeless": chance == 0,
            "cards_expected": cards / 2,
            "completes_set": np.where(short <= 0, 1, extra * (short == 1)),
            "chance_times_held": chance * held / 2,
            "claimed": games.claimed.take(cell),
            "share": np.minimum(4, games.share.take(cell)) / 4,
            "fresh": fresh,
            "fresh_if_attentive": fresh * attentive,
            "never_denied": 1 - games.denied.take(cell),
            "empties_target": chance * (size <= np.maximum(1, known)),
            "sure_with_unseen": (chance == 1) & (unseen > 0),
            "weight": games.weight.take(cell),
            "target_hand": size / 10,
            "target_hidden": games.hidden.take(seat) / 6,
            "target_lead": leads.take(seat),
            "target_attentive": attentive,
            "target_repeats": np.minimum(3, games.repeats.take(seat)) / 3,
            "target_next": 1 / self.distance.take(seat),
            "target_known": (games.known.take(cell) + games.claimed.take(cell)) / 2,
            "target_expected": expected,
            "no_rival": (1 - elsewhere / np.maximum(1, unseen)) ** unseen,
            "target_distance": self.distance.take(seat) / games.seats,
            "target_hunting": self.hunting.take(cell),
            "target_leads": leads.take(seat) == self.best_lead[game],
            "target_shown": (size - games.hidden.take(seat)) / 4,
            "target_tries": np.minimum(4, games.tries.take(cell)) / 3,
            **{
                f"target_{name}": (3 * self.habits[name] / (self.made + 2)).take(seat)
                for name in ("wastes", "opens", "takes")
            },
        }

    def _about_ranks(self, game: Grid, rank: Grid) -> dict[str, Grid]:
        games, at, row = self.games, (game, rank), (game, slice(None), rank)
        own, pond = (game, games.turn[game], rank), games.pond[game]
        held, unseen, in_pond = self.held[at], self.unseen[at], self.in_pond[at]
        exposed, asked, holds = self.exposed[at], games.asked[own], self.holds[row]
        soon, expected = 1 - self.distance[game] / games.seats, self.expected[row]
        in_hands = expected.sum(1) / np.maximum(1, unseen)
        look = games.share[own] * games.weight[own]
        looks = games.share[row] * games.weight[row] * self.targets[game]
        return {
            "hold_two": held == 2,
            "hold_three": held >= 3,
            "unseen": unseen / 3,
            "none_unseen": unseen == 0,
            "in_pond": in_pond / 2,
            "lucky_draw": np.minimum(1, 3 * in_pond / np.maximum(1, pond)),
            "exposed": exposed,
            "exposed_count": games.known[own] / 2,
            "never_asked": asked < 0,
            "asked_recently": (asked >= 0) * 0.95 ** (games.events[game] - asked),
            "known_elsewhere": (4 - held - unseen) / 2,
            "holders": (self.chance[row] == 1).sum(1) / 2,
            "risk": ~exposed * held * in_pond / 3,
            "one_unseen": unseen == 1,
            "two_unseen": unseen == 2,
            "all_in_pond": (1 - in_hands) ** unseen,
            "all_in_hands": in_hands**unseen,
            "own_share": np.minimum(4, games.share[own]) / 4,
            "own_weight": games.weight[own],
            "suspicion": look / (look + looks.sum(1) + 0.1),
            "cover": np.minimum(3, (looks > look[:, None] + CLOSE).sum(1)) / 3,
            "hunted": self.hunting[row].any(1),
            "holder_soon": (soon * holds).max(1),
            "holder_lead": (self.leads[game] * holds).sum(1),
            "rival_soon": (soon * expected).sum(1),
            "own_tries": np.minimum(4, games.tries[own]) / 3,
            "holder_tries": np.minimum(6, (games.tries[row] * holds).sum(1)) / 3,
            "holder_wastes": ((3 * games.wasted / (self.made + 2))[game] * holds).sum(1),
        }

    def _about(self, best: Grid) -> dict[str, Grid | float]:
        games, targets, held = self.games, self.targets, self.held > 0
        rules, pond, seats = games.rules, games.pond, games.seats
        ranks, exposed, others = held.sum(1), self.exposed.sum(1), targets.sum(1)
        seen = self.made.sum(1) - self.made[self.me]
        return {
            "pond": pond / 30,
            "pond_empty": pond == 0,
            "pond_low": np.maximum(0, 6 - pond) / 6,
            "own_hand": games.sizes[self.me] / 10,
            "own_ranks": ranks / 7,
            "own_secrets": (ranks - exposed) / 4,
            "own_exposed": exposed / 4,
            "sure_catches": (best == 1).sum(1) / 3,
            "best_chance": best.max(1),
            "smallest_hand": 1 / np.where(targets, games.sizes, 52).min(1),
            "seats": seats / 5,
            "pairs": rules.set_size == 2,
            "catch_again": rules.catch_again,
            "draw_again": rules.draw_again,
            "ends_early": rules.ending != "all-sets",
            "refills_at_once": rules.refill != "turn",
            "rounds_left": np.minimum(pond / seats, 8) / 4,
            "last_round": (pond > 0) & (pond < seats),
            "last_card": pond == 1,
            "last_draw": (pond - 1) % seats / seats * ((pond > 0) & (pond <= 2 * seats)),
            "lead": -self.best_lead,
            "sets_left": (pond + games.sizes.sum(1)) / 52,
            "table_attentive": (games.attention * targets).sum(1) / others,
            "table_repeats": (np.minimum(3, games.repeats) * targets).sum(1) / others / 3,
            "table_hidden": (games.hidden * targets).sum(1) / others / 4,
            "sure_sets": (held & (self.unseen == 0)).sum(1) / 2,
            "ambushes": (held & ~self.exposed & self.holds.any(1)).sum(1) / 2,
            "table_seen": seen / (seen + 12),
            **{
                f"table_{name}": 3 * (counts.sum(1) - counts[self.me]) / (seen + 4)
                for name, counts in self.habits.items()
            },
        }

    @cached_property
    def made(self) -> Grid:
        return self.games.tries.sum(2)

    @cached_property
    def habits(self) -> dict[str, Grid]:
        games = self.games
        return {
            "wastes": games.wasted,
            "opens": (games.tries > 0).sum(2),
            "takes": games.taken,
            "insists": games.repeats,
            "ignores": games.ignored,
        }

    @cached_property
    def hunting(self) -> Grid:
        asked = self.games.asked
        return self.holds & (asked == np.maximum(0, asked.max(2, keepdims=True)))

    @cached_property
    def leads(self) -> Grid:
        sets = self.games.sets.sum(2)
        return (sets - sets[self.me][:, None]) * self.games.rules.set_size / 16

    @cached_property
    def best_lead(self) -> Grid:
        return np.where(self.distance > 0, self.leads, -np.inf).max(1)


def over_seats(counts: Grid) -> Grid:
    """Add up the seats, several times faster than `sum` does."""
    return np.einsum("gsr->gr", counts)
