"""The league's scripted players. Each scores every ask, and makes the best that is legal."""

from collections.abc import Callable

import numpy as np

from ..network import Choices, Grid, Network, softmax
from .views import Views

Style = Callable[[Views, np.random.Generator], Grid]


def easy(views: Views, rng: np.random.Generator) -> Grid:
    return rng.random(views.chance.shape, np.float32)


def medium(views: Views, rng: np.random.Generator) -> Grid:
    stale = rng.random(views.held.shape) - views.games.asked[views.me]
    target = rng.random((*views.targets.shape, 1)) / 1000
    return views.holds * 1000 * views.held[:, None] + stale[:, None] + target


def careless(views: Views, rng: np.random.Generator) -> Grid:
    """Overlooks some sure catches, and otherwise leans to its largest group."""
    noticed = views.holds & (easy(views, rng) < 0.7)
    return 3 * noticed + 0.3 * views.held[:, None] + easy(views, rng)


def counter(views: Views, rng: np.random.Generator) -> Grid:
    return views.chance + 0.3 * views.held[:, None] + easy(views, rng) / 1000


def sly(views: Views, rng: np.random.Generator) -> Grid:
    """A counter with a taste of its own, in each game, for groups, secrets and sure sets."""
    groups, secrets, sets = (views.games.number * [[0.618], [0.414], [0.732]] % 1)[:, :, None]
    taste = 0.5 * groups * views.held + secrets * views.exposed + sets * (views.unseen == 0)
    return views.chance + taste[:, None] + easy(views, rng) / 20


STYLES: dict[str, Style] = {
    style.__name__: style for style in (easy, medium, careless, counter, sly)
}


def scripted(style: Style, views: Views, rng: np.random.Generator) -> Grid:
    """The targets and ranks that the style picks."""
    scores = style(views, rng)
    useful = (views.chance > 0) | (views.games.pond > 0)[:, None, None] | (style is easy)
    legal = views.targets[:, :, None] & (views.held > 0)[:, None] & useful
    best = np.where(legal, scores, -np.inf).reshape(len(legal), -1).argmax(1)
    return np.stack(np.divmod(best, 13))


def learned(policy: Network, views: Views, rng: np.random.Generator | None) -> tuple[Grid, Choices]:
    """The targets and ranks that a policy picks: its best, or by chance if given a generator."""
    game, target, rank, rows = views.describe()
    scores, sizes = policy(rows), np.bincount(game)
    starts = np.cumsum(sizes) - sizes
    luck = scores + rng.gumbel(size=len(scores)) if rng else scores
    best = np.flatnonzero(luck == np.maximum.reduceat(luck, starts)[game])
    picked = best[np.searchsorted(best, starts)]
    choices = Choices(rows, sizes, picked - starts, softmax(scores, sizes)[picked])
    return np.stack([target[picked], rank[picked]]), choices
