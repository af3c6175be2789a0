"""A table before the deal: its options, the deal itself, and rematches."""

from random import Random
from typing import Any

from msgspec.structs import replace

from gofish_core import PRESETS, Deck, Game
from gofish_core.rules import OPTIONS

from ..storage.records import Options, Player, Table
from . import seating, timers
from .refusals import Refused
from .seating import Actor

RATED_DEAL = 10  # cards each. With 24, the host wins five games in six by asking first


def new_table(table_id: int, actor: Actor, options: Options, now: float) -> Table:
    return Table(table_id, actor.guild, actor.channel, actor.user, options, now, now, now, now)


def with_choices(options: Options, choices: dict[str, Any]) -> Options:
    """Apply a preset's name (`rules`), single rules, `level`, `timer` and `hints`."""
    rules = PRESETS[choices["rules"]] if "rules" in choices else options.rules
    house = {key: value for key, value in choices.items() if key in OPTIONS}
    others = {key: value for key, value in choices.items() if key not in house}
    return replace(options, **others | {"rules": rules.changed(**house)})


def check_seats(options: Options, seats: int) -> None:
    try:
        options.rules.check_seats(max(2, seats))
    except ValueError as error:
        raise Refused("rules", why=str(error)) from None


def check_open(table: Table, actor: Actor) -> None:
    if table.game:
        raise Refused("dealt")
    if table.seat_of(actor.user) is None:
        raise Refused("not_seated")


def check_in_charge(table: Table, actor: Actor) -> None:
    """The host runs the lobby, and so does any player once the host is idle."""
    check_open(table, actor)
    idle = table.host_active + timers.HOST_IDLE
    if actor.user != table.host and table.saved < idle:
        host = table.person(table.host)
        raise Refused("host_only", name=host.name if host else "", when=int(idle))


def choose(table: Table, actor: Actor, choices: dict[str, Any]) -> None:
    check_in_charge(table, actor)
    options = with_choices(table.options, choices)
    check_seats(options, len(table.seats))
    table.options = options


def why_unrated(table: Table) -> str:
    """What would keep this lobby's game from being rated, or "" if nothing."""
    if len(table.present) < 2:
        return "alone"
    if table.options.level == "cheat" and any(not player.user for player in table.seats):
        return "cheat"
    if table.options.rules.hand_size(len(table.seats)) > RATED_DEAL:
        return "deal"
    return "hints" if table.options.hints else ""


def deal(table: Table, rng: Random) -> None:
    for player in [player for player in table.seats if player.status == "invited"]:
        player.status = "left"
        seating.unseat(table, player)
    if len(table.seats) == 1:
        seating.add_computer(table)
    table.rated = not why_unrated(table)
    table.game = Game.deal(table.options.rules, len(table.seats), Deck.shuffled(rng))
    for player, mask in zip(table.seats, table.game.masks, strict=True):
        player.starter, player.seen = player.user != 0, mask


def invite_back(table: Table, old: Table) -> None:
    """Hold the old game's seats, one further round. Nobody is dealt in without saying so."""
    table.rematch_of = old.id
    for player in old.seats[1:] + old.seats[:1]:
        if not player.user:
            table.seats.append(Player(0, player.name))
        elif player.user == table.host or (player.user > 0 and player.status in ("here", "away")):
            table.seats.append(Player(player.user, player.name, "invited"))


def deal_if_all_back(table: Table, rng: Random) -> None:
    everyone = all(player.status == "here" for player in table.seats)
    if table.rematch_of and not table.game and everyone and len(table.seats) > 1:
        deal(table, rng)
