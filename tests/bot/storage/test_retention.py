import pytest
from sqlalchemy import select

from bot.storage.schema import metadata
from tests.databases import traces

DAY = 86400


def everything(sql):
    with sql.engine.connect() as db:
        return {name: db.execute(select(table)).all() for name, table in metadata.tables.items()}


def mentions(sql, person):
    with sql.engine.connect() as db:
        return traces(db, person.id, person.user.name)


async def test_forget_asks_once_then_erases_everything_and_leaves_others_whole(world, sql):
    ann, bob = world.ann, world.bob
    result = await world.quick_game(ann, bob)
    await ann.do("words", enabled=True)
    await ann.do("start", "dm")
    await world.begin(ann, bob, rules="pairs")
    await world.env.advance_time(181)
    before = await bob.refused("stats")
    question = await ann.do("forget")
    assert len(mentions(sql, ann)) == 3
    await ann.tap(question, "Erase everything")
    assert "You are erased" in question.text
    assert mentions(sql, ann) == []
    assert await bob.refused("stats") == before
    assert "Former player" in (await bob.tap(result, "Replay")).text
    assert "Ann" not in world.table.text
    assert "Bob: " in (await world.finish()).text
    await world.restart()
    assert mentions(sql, ann) == []
    assert "Ann" not in await bob.refused("leaderboard")


async def test_replays_expire_after_thirty_days_and_stats_stay(world):
    result = await world.quick_game(world.ann, world.bob)
    await world.restart(down=29 * DAY)
    assert "Replay, move 0" in (await world.ann.tap(result, "Replay")).text
    await world.restart(down=2 * DAY)
    assert "no longer here" in (await world.ann.tap(result, "Replay")).text
    assert "**Games** 1" in await world.ann.refused("stats")


async def test_a_server_is_erased_thirty_days_after_it_removes_the_bot(world, sql):
    await world.mod.do("settings", rules="pairs")
    await world.quick_game(world.ann, world.bob)
    await world.begin(world.ann, world.bob)
    world.env.backend.remove_guild(world.guild.id)
    await world.env.settle()
    assert "its channel is gone" in world.ann.dms[-1].text
    await world.restart(down=29 * DAY)
    assert mentions(sql, world.ann)
    await world.restart(down=2 * DAY)
    await world.env.advance_time(1)
    assert {name for name, rows in everything(sql).items() if rows} <= {
        "heartbeats",
        "outages",
        "profiles",
    }


async def test_a_removal_while_the_bot_was_down_is_noticed_and_a_return_calls_it_off(world, sql):
    await world.quick_game(world.ann, world.bob)
    sql("INSERT INTO guilds (id) VALUES (5)")
    sql("UPDATE guilds SET removed = :now WHERE id != 5", now=world.env.now().timestamp())
    await world.restart()
    assert sql("SELECT id FROM guilds WHERE removed IS NOT NULL") == [(5,)]


async def forget(person):
    await person.tap(await person.do("forget"), "Erase everything")


async def test_being_forgotten_is_no_way_into_a_second_hand(world):
    await world.begin(world.ann, world.bob, computers=1)
    await world.mod.remove("Bob")
    await forget(world.bob)
    assert "seats in this game are closed" in await world.bob.refused("join")


async def test_a_game_that_forgetting_ends_shows_its_result(world):
    await world.begin(world.ann, world.bob, hands=["7H", "7C"], rules="pairs")
    await world.restart()
    await forget(world.ann)
    assert "Rematch" in world.table.buttons


async def test_forgotten_players_can_be_asked_and_hold_up_no_rematch(world):
    await world.begin(world.ann, world.bob, world.cy, computers=1)
    await forget(world.bob)
    await forget(world.cy)
    assert (await world.ann.offered("player"))[1:] == ["Former player", "Former player 2"]
    rematch = await world.ann.tap(await world.finish(), "Rematch")
    assert "Former" not in rematch.text
    assert "My hand" in rematch.buttons


@pytest.mark.sqlite
async def test_a_forgotten_name_is_in_none_of_the_databases_files(world, tmp_path):
    await world.quick_game(world.ann, world.bob)
    await forget(world.bob)
    stored = b"".join(path.read_bytes() for path in tmp_path.glob("gofish.db*"))
    assert b"Ann" in stored
    assert b"Bob" not in stored


async def test_a_dm_game_leaves_no_trace_even_when_its_old_hand_is_tapped(world, sql):
    await world.ann.do("start", "dm")
    old, dm = world.ann.dms[-1], world.ann.user.dm_channel.id
    await forget(world.ann)
    for label in old.buttons:
        await world.ann.tap(old, label)
    await world.restart()
    assert mentions(sql, world.ann) == []
    assert sql("SELECT id FROM games") == []
    assert dm not in [value for rows in everything(sql).values() for row in rows for value in row]


async def test_forgetting_in_mid_game_closes_ones_hands(world):
    await world.begin(world.ann, world.bob, computers=1)
    panel = await world.ann.do("hand")
    await forget(world.ann)
    assert (panel.buttons, world.ann.dms[0].buttons) == ({}, {})
    assert "Join" not in world.table.buttons


async def test_a_save_from_a_newer_version_does_not_keep_the_rest_from_being_erased(world, sql):
    await world.quick_game(world.ann, world.bob)
    sql("UPDATE games SET format = 999")
    await forget(world.ann)
    assert "but 1 game" in world.ann.notes[-1].text
    assert not (await world.ann.tally()).games


async def test_forget_can_be_cancelled(world):
    await world.quick_game(world.ann, world.bob)
    await world.ann.tap(await world.ann.do("forget"), "Cancel")
    assert (await world.ann.tally()).games == 1


async def test_nobody_else_reads_a_dm_record(world):
    assert "only your own" in await world.bob.refused("stats", channel="dm", user=world.ann.user)


async def test_a_past_months_records_are_erased_in_batches(world, sql):
    await world.quick_game(world.ann, world.bob)
    rows = [
        {"guild_id": world.guild.id, "period": 202001, "user_id": n, "name": "", "tally": b""}
        for n in range(500)
    ]
    with sql.engine.begin() as db:
        db.execute(metadata.tables["tallies"].insert(), rows)
    left = []
    with world.env._bot_scope():
        while await world.env.bot.housekeeping.expire():
            left += sql("SELECT count(*) FROM tallies")
    assert left == [(304,), (104,), (4,)]
