"""The pages of stats and the leaderboard."""

import io
import re

import pytest
from PIL import Image

from bot.storage import tallies
from bot.storage.tallies import Tally
from tests.bot.world import Person
from tests.messages import parts


async def test_stats_show_streaks_levels_head_to_head_and_a_chart(world):
    ann, bob = world.ann, world.bob
    assert "/gofish start" in await ann.refused("stats")
    await world.quick_game(ann, bob)
    await world.quick_game(ann, bob)
    await world.quick_game(bob, ann)
    await world.begin(ann, hands=["7H 2C 2D", "7C 8C 9C"], rules="pairs", level="hard")
    await ann.do("ask", rank="7")
    stats = await bob.do("stats", user=ann.member)
    for line in [
        "**Games** 4 · **Wins** 3 (75%)\n**Sets** 6",
        "**Catch rate** 100% of 3 asks",
        "**Streak** 1 now, 2 at best",
        "**Against hard** won 1 of 1",
        "**You against Ann**\n1 won, 2 lost, 0 tied",
        "after 3 rated games",
    ]:
        assert line in stats.text
    [gallery] = [part for part in parts(stats.json["components"]) if part["type"] == 12]
    assert gallery["items"][0]["description"].startswith("Rating over 3 rated games: 1,000 to")
    png = world.env.backend.cdn.get(gallery["items"][0]["media"]["url"])
    assert len(Image.open(io.BytesIO(png)).getcolors()) == 4


async def test_the_leaderboard_pages_and_always_shows_the_caller(world):
    assert "/gofish start" in await world.ann.refused("leaderboard")
    for number in range(11):
        await world.quick_game(Person(world, f"P{number}"), world.bob)
    board = await world.bob.do("leaderboard")
    assert re.findall(r"#(\d+)", board.text) == [*map(str, range(1, 11)), "12"]
    assert "Bob (you)\n-# You have 11 rated games" in board.text
    await world.bob.tap(board, "Next")
    assert re.findall(r"#(\d+)", board.text) == ["11", "12"]
    assert "no rated game here" in await world.cy.refused("leaderboard")


async def test_each_month_starts_afresh(world):
    await world.quick_game(world.ann, world.bob)
    await world.restart(down=32 * 86400)
    assert "Nobody is ranked" in await world.ann.refused("leaderboard", period="month")
    await world.quick_game(world.cy, world.bob)
    board = await world.ann.do("leaderboard", period="month")
    assert re.findall(r"#\d+\*\* · \S+ · (\w+)", board.text) == ["Cy", "Bob"]
    await world.ann.tap(board, "All time")
    assert "Ann" in board.text


async def test_nothing_crosses_between_servers(world):
    await world.quick_game(world.ann, world.bob)
    guild = world.env.create_guild("Elsewhere")
    channel = guild.create_text_channel("cards")
    world.ann.member = guild.add_member(world.ann.user)
    assert "not finished a game here" in await world.ann.refused("stats", channel=channel)
    assert "Nobody is ranked" in await world.ann.refused("leaderboard", channel=channel)


async def test_equal_ratings_share_a_place(world):
    await world.quick_game(world.ann, world.bob)
    await world.quick_game(world.cy, world.mod)
    assert re.findall(r"#(\d+)", await world.ann.refused("leaderboard")) == ["1", "1", "3", "3"]


async def test_manage_server_takes_someone_off_the_board(world):
    await world.quick_game(world.ann, world.bob)
    assert "Manage Server" in await world.bob.refused("unrank", user=world.ann.member)
    await world.mod.do("unrank", user=world.ann.member)
    assert "Ann" not in await world.bob.refused("leaderboard")
    assert (await world.ann.tally()).wins == 1


async def test_a_ban_unseats_and_unranks(world):
    await world.quick_game(world.ann, world.bob)
    await world.begin(world.ann, world.bob)
    world.env.backend.apply_ban(world.guild.id, world.ann.id, None)
    await world.env.settle()
    assert not world.ann.dms[-1].buttons
    assert "Ann" not in await world.bob.refused("leaderboard")


async def test_a_ban_in_one_server_changes_nothing_in_another(world):
    await world.quick_game(world.ann, world.bob)
    await world.begin(world.ann, world.bob)
    world.env.backend.apply_ban(world.env.create_guild("Elsewhere").id, world.ann.id, None)
    await world.env.settle()
    assert (await world.state()).person(world.ann.id).playing
    assert "Ann" in await world.bob.refused("leaderboard")


async def test_equal_ratings_share_a_place_across_pages(world):
    def rate_twelve(db):
        for user, rating in enumerate([1100] * 9 + [1000] * 2 + [900], 1):
            tallies.put(db, world.guild.id, tallies.ALL_TIME, user, "P", Tally(), rating)

    await world.env.bot.database.write(rate_twelve)
    board = await world.ann.do("leaderboard")
    await world.ann.tap(board, "Next")
    assert re.findall(r"#(\d+)", board.text) == ["10", "12"]


@pytest.mark.parametrize("gone", ["left", "away"])
async def test_a_game_that_ends_after_a_ban_does_not_rank_the_banned_player_again(world, gone):
    await world.begin(world.ann, world.bob, hands=["7H 2C", "8C 9C"], pond="KD QD JD AD")
    for _ in range(2):
        await world.ann.do("ask", rank="7")
        await world.env.advance_time(181 if gone == "away" else 0)
    if gone == "left":
        await world.bob.leave()
    world.env.backend.apply_ban(world.guild.id, world.bob.id, None)
    await world.env.settle()
    await world.finish()
    for period in ("all", "month"):
        board = await world.ann.refused("leaderboard", period=period)
        assert ("Ann" in board, "Bob" in board) == (True, False)


async def test_an_unranked_player_is_told_so_and_only_the_ranked_can_be_unranked(world):
    await world.quick_game(world.ann, world.bob)
    await world.mod.do("unrank", user=world.ann.member)
    for page in ("leaderboard", "stats"):
        assert "ff the leaderboard until" in await world.ann.refused(page)
        assert "ff the leaderboard until" not in await world.bob.refused(page)
    for person in (world.ann, world.cy):
        assert "is not on the leaderboard" in await world.mod.refused("unrank", user=person.member)


@pytest.mark.parametrize("played_since", [False, True])
async def test_last_months_open_board_is_not_shared_as_this_months(world, played_since):
    await world.quick_game(world.ann, world.bob)
    board = await world.ann.do("leaderboard", period="month")
    await world.restart(down=32 * 86400)
    if played_since:
        await world.quick_game(world.cy, world.bob)
    assert (await world.ann.tap(board, "Share")).private


async def test_the_board_in_a_dm_points_to_where_there_is_one(world):
    assert "in a server or group" in await world.ann.refused("leaderboard", channel="dm")
