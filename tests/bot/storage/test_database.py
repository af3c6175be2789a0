"""Migrations, saves, and a database that cannot be trusted."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event, inspect

from bot.host.settings import Settings
from bot.model import Options, Table, Venue, VenueKind
from bot.storage import migrate, saves
from bot.storage.database import Database
from bot.storage.errors import StorageError, Unreadable
from bot.storage.schema import metadata
from bot.tables.occasions.casual import Casual
from tests.decks import deal, random_play, random_rules

HANDS = ["7H 2C 3C", "7C 2D 3D"]


def open_and_close(url):
    Database(Settings.parse({"DATABASE_URL": url}).database).close()


def test_the_migrations_build_exactly_the_schema(database_url, sql):
    open_and_close(database_url)
    open_and_close(database_url)
    with sql.engine.connect() as db:
        assert compare_metadata(MigrationContext.configure(db), metadata) == []


def test_a_migration_that_fails_leaves_nothing_behind(database_url, sql, tmp_path, monkeypatch):
    folder = Path(shutil.copytree(migrate.FOLDER, tmp_path / "migrations"))
    (folder / "versions" / "0099_bad.py").write_text(
        "from alembic import op\nrevision, down_revision = '0099', '0003'\n"
        "def upgrade():\n    op.execute('DROP TABLE nothing_here')\n"
    )
    monkeypatch.setattr(migrate, "FOLDER", folder)
    with pytest.raises(StorageError, match="nothing_here"):
        open_and_close(database_url)
    assert inspect(sql.engine).get_table_names() == []


def test_a_database_from_a_newer_version_is_refused_untouched(database_url, sql, tmp_path):
    sql("CREATE TABLE alembic_version (version_num TEXT)")
    sql("INSERT INTO alembic_version VALUES ('9999')")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(StorageError, match="newer version"):
        open_and_close(database_url)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
    assert inspect(sql.engine).get_table_names() == ["alembic_version"]


def test_every_moment_of_a_game_comes_back_from_a_save():
    rng = Random(0)
    for _ in range(30):
        rules = random_rules(rng)
        for game in list(random_play(rules, rules.max_seats, rng))[::-5]:
            venue = Venue(VenueKind.SERVER, 2, 3)
            saved = saves.dump(Table(1, venue, Casual(), Options(rules), 0, 0, 0, 0, game=game))
            assert saves.load(1, saves.FORMAT, saved, None).game == game


async def test_a_save_from_a_newer_version_is_refused_untouched(world, sql):
    await world.begin(world.ann, world.bob)
    sql("UPDATE games SET format = 99")
    await world.restart()
    before = sql("SELECT * FROM games")
    assert "newer version" in await world.ann.refused("ask", rank="7")
    await world.env.advance_time(2 * 86400)
    assert sql("SELECT * FROM games") == before


@pytest.mark.parametrize("found_by", ["a move", "a look", "its timer"])
async def test_an_unreadable_game_is_kept_and_stops_no_other(world, sql, found_by):
    other = world.guild.create_text_channel("more")
    await world.begin(world.ann, world.bob, hands=HANDS)
    await world.begin(world.ann, world.bob, hands=HANDS, channel=other)
    sql(
        "UPDATE games SET state = :junk WHERE open_channel = :id", junk=b"junk", id=world.channel.id
    )
    if found_by != "its timer":
        command = {"command": "ask", "rank": "7"} if found_by == "a move" else {"command": "hand"}
        assert "damaged" in await world.ann.refused(**command)
    await world.env.advance_time(181)
    assert "ran out of time" in world.table_in(other).text
    assert not (await world.ann.do("start")).private
    await world.restart(down=40 * 86400)
    assert len(sql("SELECT id FROM games WHERE state = :junk", junk=b"junk")) == 1


async def test_with_a_read_only_database_the_move_is_not_made(world):
    await world.begin(world.ann, world.bob, hands=HANDS)
    engine = world.env.bot.database._engine

    def read_only(connection, *_):
        sqlite = engine.dialect.name == "sqlite"
        connection.execute(
            "PRAGMA query_only=ON" if sqlite else "SET default_transaction_read_only=on"
        )

    event.listen(engine, "checkout", read_only)
    assert "no move was made" in await world.ann.refused("ask", rank="7")
    assert "_of_" in await world.ann.refused("hand")
    assert (await world.state()).move == 0


async def test_dropped_database_connections_cost_no_move(world, sql):
    if sql.engine.dialect.name == "sqlite":
        pytest.skip("about PostgreSQL alone")
    await world.begin(world.ann, world.bob, hands=HANDS)
    sql(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
        " WHERE datname = current_database() AND pid != pg_backend_pid()"
    )
    assert "got 1" in (await world.ann.do("ask", rank="7")).story


@pytest.mark.sqlite
async def test_a_backup_of_a_live_database_restores(world, tmp_path):
    await world.begin(world.ann, world.bob, hands=HANDS)
    await world.ann.do("ask", rank="7")
    with closing(sqlite3.connect(tmp_path / "gofish.db")) as live:
        live.execute("VACUUM INTO ?", [str(tmp_path / "backup.db")])
    await world.ann.do("ask", rank="2")
    world.settings = Settings.parse(
        {"DATABASE_URL": f"sqlite:///{tmp_path}/backup.db", "SHARD_COUNT": "1"}
    )
    await world.restart()
    assert "for 2s and got 1" in (await world.ann.do("ask", rank="2")).story
    assert "🏆" in (await world.finish()).text


def test_a_save_that_has_lost_a_card_is_unreadable():
    game = deal("classic", *HANDS)
    table = Table(1, Venue(VenueKind.SERVER, 2, 3), Casual(), Options(game.rules), 0, 0, 0, 0)
    table.game = game._replace(pond=game.pond - 1)
    with pytest.raises(Unreadable):
        saves.load(1, saves.FORMAT, saves.dump(table), None)


async def test_a_table_is_marked_as_shown_only_for_its_newest_version(world, sql):
    await world.begin(world.ann, world.bob, hands=HANDS)
    table, save = await world.state(), world.env.bot.housekeeping.save_addresses
    sql("UPDATE games SET unshown = 1")
    for version, unshown in ((table.version - 1, 1), (table.version, None)):
        with world.env._bot_scope():
            await save({}, {table.id: version})
        assert sql("SELECT unshown FROM games") == [(unshown,)]
