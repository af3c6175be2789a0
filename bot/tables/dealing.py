"""The rules of a lobby: its options, whether its game is rated, the deal and rematches."""

from copy import replace
from random import Random
from typing import Any

from gofish_core import PRESETS, Deck, Game
from gofish_core.options import MIN_SEATS, OPTIONS
from gofish_core.text import phrase

from ..model import AnyTable, Computer, Options, Person, Presence, Table
from ..refusals import Refusal, Refused
from . import seating
from .standings import series

RATED_DEAL = 10  # the most cards each. With 24, whoever asks first wins five games in six
_TRIES = range(100)  # at a deal that does not end the game at once

Choices = dict[str, Any]  # a preset (`rules`), single rules, other `Options`, and `computers`


def with_choices(options: Options, choices: Choices, seats: int = MIN_SEATS) -> Options:
    """Raises `GoFishError` if the rules that result cannot deal to this many seats."""
    rules = PRESETS[choices["rules"]] if "rules" in choices else options.rules
    house = {key: value for key, value in choices.items() if key in OPTIONS}
    others = {key: choices[key] for key in choices.keys() - {"rules", "computers", *house}}
    options = replace(options, rules=rules.changed(**house), **others)
    options.rules.check_seats(max(options.rules.min_seats, seats))
    return options


def why_unrated(table: AnyTable) -> str | None:
    """The message that says what would keep this lobby's game from being rated."""
    if table.options.level == "cheat" and any(isinstance(p, Computer) for p in table.seats):
        return phrase("This game is not rated, because a computer cheats.")
    if (table.options.rules.cards or 0) > RATED_DEAL:
        return phrase("This game is not rated, because so large a deal favours whoever asks first.")
    if table.options.hints:
        return phrase("This game is not rated, because hints are on.")
    alone = len(table.present) + len(table.invited) < 2
    return phrase("This game will be rated if a second person joins.") if alone else None


def deal(table: Table, rng: Random, shuffle_seats: bool) -> None:
    if table.occasion.closed and table.invited:
        raise Refused(table.occasion.closed)
    for person in table.invited:
        person.presence = Presence.LEFT
        seating.unseat(table, person)
    while len(table.seats) < table.options.rules.min_seats:
        seating.add_computer(table)
    table.rated = not why_unrated(table)
    deals = (Game.deal(table.options.rules, len(table.seats), Deck.shuffled(rng)) for _ in _TRIES)
    table.game = game = next((game for game in deals if not game.over), None)
    if not game:
        raise Refused(Refusal.OVER_AT_DEAL)
    if shuffle_seats:
        rng.shuffle(table.seats)
    table.seen = [game.hand(seat) for seat in range(game.seats)]
    for person in table.present:
        person.dealt_in = True


def invite_back(table: Table, old: Table, opener: int) -> None:
    """Hold the old game's seats, with the next player first. Each person must still accept."""
    table.rematch_of, wins = old.id, series(old)
    for player in old.seats[1:] + old.seats[:1]:
        if isinstance(player, Computer):
            table.seats.append(Computer(name=player.name, earlier_wins=wins[player]))
        elif isinstance(player, Person) and (player.playing or player.user == opener):
            person = Person(user=player.user, name=player.name, own_name=player.own_name)
            person.earlier_wins, person.presence = wins[player], Presence.INVITED
            person.locale = player.locale
            table.seats.append(person)
    table.occasion = old.occasion.rematch(len(table.seats))
