"""One seed's run, and the list of all that runs must reach."""

from collections import Counter
from datetime import UTC, datetime, timedelta
from random import Random
from typing import NamedTuple

from bot.model import Actor, Venue, VenueKind
from bot.tables.deadlines import TIMERS
from bot.tables.ways_out import Way
from bot.ui.render.controls import Control
from gofish_core import LEVELS, PRESETS
from gofish_core.text import LANGUAGES
from tests.decks import random_house_rules
from tests.wire.gateway import guild_of
from tests.wire.loopback import MODERATOR

from .crowd import Crowd, commands_of
from .fast_time import run_from
from .stage import staged
from .watch import Watch

DEEDS = 250  # in one run
_NEW_MONTH = datetime(2027, 2, 1, tzinfo=UTC)
_TOLD = 25  # lines of the diary that come with a failure


class Run(NamedTuple):
    reached: Counter  # how often it reached each thing, such as ("control", "join")
    required: set  # what some run must reach


def wander(seed, diary=None, postgres=None):
    """The same seed always does the same. Its first fault is raised."""
    rng, reached, diary = Random(seed), Counter(), [] if diary is None else diary

    async def run():
        async with staged(seed, postgres) as stage:
            watch = Watch(stage, reached, diary)
            with watch.listening():
                await _set_defaults(stage, seed, rng)
                crowd = Crowd(stage, watch, rng)
                for _ in range(DEEDS):
                    await crowd.act()
            return Run(reached, _everything(commands_of(stage.rest.commands)))

    try:
        return run_from(_NEW_MONTH - timedelta(minutes=rng.choice([3, 20, 120, 2000])), run())
    except Exception as error:
        again = f"To see it all: python -m tests.wander --seed {seed} --runs 1 --diary"
        error.add_note("\n".join([*diary[-_TOLD:], again]))
        raise


async def _set_defaults(stage, seed, rng):
    """Chance alone seldom picks the rarer rules. One server has each preset in turn; the other has
    house rules, under which sets are often laid by choice."""
    in_turn, base = list(PRESETS)[seed % len(PRESETS)], rng.choice(list(PRESETS))
    house = random_house_rules(PRESETS[base], rng)
    if not PRESETS[base].exact and rng.random() < 0.5:
        house |= {"laying": "choice", "set_size": 2}
    for channel, choices in ((1, {"rules": in_turn}), (2, {"rules": base, **house})):
        choices |= {"level": rng.choice(LEVELS), "hints": rng.random() < 0.2}
        choices["timer"] = rng.choice([TIMERS[0], TIMERS[0], rng.choice(TIMERS), 0])
        venue = Venue(VenueKind.SERVER, channel, guild_of(channel))
        for option, value in choices.items():
            manager = Actor(MODERATOR, "", venue, manager=True)
            await stage.client.services.people.set_defaults(manager, {option: value})


def _everything(commands):
    kinds = {
        "command": commands,
        "autocomplete": [
            f"{name} {option['name']}"
            for name, options in commands.items()
            for option in options
            if option.get("autocomplete")
        ],
        "control": Control.kinds.keys() - {"resign"},  # which only an earlier release posted
        "way out": [way.name for way in Way],
        "role": ("host", "player", "leaver", "bystander", "moderator"),
        "place": ("server", "thread", "group", "DM"),
        "preset": PRESETS,
        "language": LANGUAGES,
        "event": ("restart", "timer", "midnight"),
    }
    return {(kind, name) for kind, names in kinds.items() for name in names}
