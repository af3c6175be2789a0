"""Fill a database before the bot starts."""

import time
from contextlib import contextmanager
from random import Random

from sqlalchemy import insert, select

from bot.model import Actor, Addresses, Options, Table, Venue, VenueKind
from bot.storage import games, saves, schema
from bot.storage.database import Database
from bot.storage.shards import Shards
from bot.tables import dealing, seating, turns
from bot.tables.occasions.casual import Casual
from bot.tables.transaction import Transaction
from gofish_core import choose
from tests.wire.gateway import GUILDS

FIRST_REGULAR = 1_000_000  # the people with finished games are numbered from here


@contextmanager
def _writing(players):
    Database(players.engine.url).close()  # to make the schema
    with players.engine.begin() as db:
        yield db, Transaction(db, True, time.time(), Random(0), Shards(), [])


def play_on(table, moves, rng):
    """Make this many of the people's moves, or all that are left."""
    for _ in range(moves):
        if not table.game.over:
            view = table.game.view(table.game.turn)
            turns.play(table, view, choose(view, "medium", rng))


def _add_game(tx, id, channel, users, moves, now):
    venue = Venue(VenueKind.SERVER, channel, GUILDS[1 - channel % 2])
    table = Table(id, venue, Casual(), Options(), now=now, active=now, host_active=now, since=now)
    with tx.changing(table):
        for user in users:
            seating.join(table, Actor(user, f"user{user}", venue))
        dealing.deal(table, tx.rng, shuffle_seats=True)
    with tx.changing(table):
        play_on(table, moves, tx.rng)
    return table


def open_games(players, count, seats=2, age=0, first=1):
    """Default games at every stage, in channels `first` to `count`, with their messages."""
    rest, sent = players.discord.rest, {}
    with _writing(players) as (db, tx):
        for channel in range(first, count + 1):
            users = range(channel * 10, channel * 10 + seats)
            moves, now = tx.rng.randrange(35), time.time() - age
            _add_game(tx, 10**6 + channel, channel, users, moves, now)
            dms = {
                u: (rest.dm_of(u), int(rest.create(rest.dm_of(u), {}, age=age)["id"]))
                for u in users
            }
            sent[10**6 + channel] = Addresses(int(rest.create(channel, {}, age=age)["id"]), dms)
        games.save_addresses(db, sent, dict.fromkeys(sent, 2))


def finished_games(players, count, people):
    """One server's history. Ten people play 100 games; the rest are copies under other ids."""
    regulars = range(FIRST_REGULAR, FIRST_REGULAR + people)
    with _writing(players) as (db, tx):
        rng, now = tx.rng, time.time()
        played = [
            _add_game(tx, id, 1, rng.sample(regulars[:10], 2), 1000, now) for id in range(1, 101)
        ]
        games.save_addresses(db, {}, {table.id: table.version for table in played})
        game = db.execute(select(schema.games)).mappings().first()
        tallies = db.execute(select(schema.tallies).filter_by(user_id=regulars[0])).mappings().all()
        pairs = {id: sorted(rng.sample(regulars[10:], 2)) for id in range(101, count + 1)}
        states, even = [saves.dump(t) for t in played], {"low_wins": 1, "high_wins": 1, "ties": 0}
        copies = {
            schema.games: [{**game, "id": id, "state": states[id % 100]} for id in pairs],
            schema.seats: [
                {"game_id": id, "user_id": user, "joined": now, "playing": False}
                for id, pair in pairs.items()
                for user in pair
            ],
            schema.duels: [
                {"guild_id": GUILDS[0], "low": low, "high": high, **even}
                for low, high in set(map(tuple, pairs.values()))
            ],
            schema.tallies: [
                {**tally, "user_id": user, "rating": round(rng.gauss(1250, 120))}
                for user in regulars[10:]
                for tally in tallies
            ],
        }
        for table, rows in copies.items():
            if rows:
                db.execute(insert(table), rows)
        db.exec_driver_sql("ANALYZE" if db.dialect.name == "postgresql" else "SELECT 1")
