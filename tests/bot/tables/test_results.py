"""Stats and ratings, and the ways people would try to farm or dodge them."""

import io
import re

import pytest
from PIL import Image

from tests.bot.world import Person
from tests.messages import parts

# Bob holds a book from the deal, so he leads.
BOB_LEADS = ["7H 2C 3C 4C 5C", "9C 9D 9H 9S 8C"]


def changes(message):
    return {
        name: int(change) for name, change in re.findall(r"(\w+): .* \(([+-]\d+)\)", message.text)
    }


async def test_the_result_shows_each_rating_change_and_is_counted_once(world):
    result = await world.quick_game(world.ann, world.bob)
    assert changes(result)["Ann"] > 0 > changes(result)["Bob"]
    await world.restart()
    await world.ann.tap(result, "Replay")
    assert "**Games** 1 · **Wins** 1 (100%) · **Sets** 2" in await world.ann.refused("stats")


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
        "**Games** 4 · **Wins** 3 (75%) · **Sets** 6",
        "**Catch rate** 100% of 3 asks",
        "**Winning streak** 1 now, 2 at best",
        "**Against hard computers** won 1 of 1",
        "**You against Ann** 1 won, 2 lost, 0 tied",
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
    assert "11 rated games (you)" in board.text
    await world.bob.tap(board, "Next")
    assert re.findall(r"#(\d+)", board.text) == ["11", "12"]
    assert "no rated game here" in await world.cy.refused("leaderboard")


async def test_each_month_starts_afresh(world):
    await world.quick_game(world.ann, world.bob)
    await world.restart(down=32 * 86400)
    assert "No rated games" in await world.ann.refused("leaderboard", period="month")
    await world.quick_game(world.cy, world.bob)
    board = await world.ann.do("leaderboard", period="month")
    assert re.findall(r"#\d+\*\* (\w+)", board.text) == ["Cy", "Bob"]
    await world.ann.tap(board, "All time")
    assert "Ann" in board.text


async def test_nothing_crosses_between_servers(world):
    await world.quick_game(world.ann, world.bob)
    guild = world.env.create_guild("Elsewhere")
    channel = guild.create_text_channel("cards")
    world.ann.member = guild.add_member(world.ann.user)
    assert "not finished a game here" in await world.ann.refused("stats", channel=channel)
    assert "No rated games" in await world.ann.refused("leaderboard", channel=channel)


@pytest.mark.parametrize(
    ("options", "menu", "why"),
    [
        ({"computers": 1, "level": "cheat"}, None, "a computer cheats"),
        ({}, "Hints are on", "hints are on"),
    ],
)
async def test_games_with_help_are_not_rated_and_the_lobby_says_so(world, options, menu, why):
    lobby = await world.ann.do("start", rules="pairs", **options)
    assert "not rated until a second person" in lobby.text
    await world.bob.tap(lobby, "Join")
    if menu:
        assert "This game is rated." in lobby.text
        await world.ann.pick(await world.ann.tap(lobby, "House rules"), menu)
    assert why in lobby.text
    await world.ann.tap(lobby, "Deal")
    assert not changes(await world.finish())
    assert "No rated games" in await world.ann.refused("leaderboard")


async def test_a_leaver_ranks_last_even_if_their_seat_wins_and_the_other_leaves_too(world):
    await world.begin(world.ann, world.bob, hands=BOB_LEADS)
    await world.bob.do("leave")
    result = await world.ann.do("leave")
    assert changes(result)["Ann"] > 0 > changes(result)["Bob"]
    assert "**Wins** 0" in await world.bob.refused("stats")


async def test_a_seat_that_a_computer_holds_at_the_end_ranks_last(world):
    await world.begin(world.bob, world.ann, hands=BOB_LEADS[::-1], pond="6C 10C JC QC")
    await world.env.advance_time(181)
    await world.ann.do("ask", rank="7")
    await world.env.advance_time(181)
    result = await world.finish()
    assert changes(result)["Ann"] > 0 > changes(result)["Bob"]
    assert "ranked last for not finishing" in result.text


@pytest.mark.parametrize("hands", [BOB_LEADS, BOB_LEADS[::-1]])
async def test_a_host_who_stops_the_game_loses_it(world, hands):
    await world.begin(world.ann, world.bob, hands=hands)
    result = await world.ann.do("stop")
    assert changes(result)["Bob"] > 0 > changes(result)["Ann"]


@pytest.mark.parametrize("how", ["moderator", "channel"])
async def test_any_other_stop_is_rated_as_things_stand(world, how):
    await world.begin(world.ann, world.bob, hands=BOB_LEADS)
    if how == "moderator":
        await world.mod.do("stop")
    else:
        world.env.backend.delete_channel(world.channel.id)
        await world.env.settle()
    assert changes(world.ann.dms[0])["Bob"] > 0 > changes(world.ann.dms[0])["Ann"]


@pytest.mark.parametrize("stopper", ["ann", "bob", "cy"])
async def test_a_leader_who_stalls_ranks_last_whoever_stops_the_game(world, stopper):
    await world.mod.do("settings", timer=0)
    await world.begin(world.ann, world.bob, hands=BOB_LEADS)
    await world.ann.do("ask", rank="7")
    await world.env.advance_time(601)
    result = changes(await getattr(world, stopper).do("stop"))
    assert result["Ann"] > 0 > result["Bob"]


async def test_leaving_and_joining_does_not_let_a_leader_stop_the_game(world):
    await world.begin(world.ann, world.bob, hands=BOB_LEADS)
    await world.ann.do("ask", rank="7")
    await world.env.advance_time(181)
    await world.bob.do("leave")
    await world.bob.do("join")
    assert "Only the host" in await world.bob.refused("stop")


async def test_one_missed_turn_does_not_let_a_third_player_bank_a_lead(world):
    hands = ["7H 2C 3C 4C 5C", "KC QC JC 6C AC", "9C 9D 9H 9S 8C"]
    await world.begin(world.ann, world.bob, world.cy, hands=hands, pond="10D")
    await world.env.advance_time(181)
    result = changes(await world.cy.do("stop"))
    assert result["Bob"] > 0 > result["Cy"]


async def test_the_last_person_left_may_stop_and_has_won(world):
    await world.begin(world.ann, world.bob, hands=BOB_LEADS)
    await world.bob.do("leave")
    assert (await world.ann.do("stop")).text.count("ranked last") == 1
    assert "**Wins** 1" in await world.ann.refused("stats")


async def test_a_bystander_cannot_give_a_lone_player_a_loss(world):
    await world.begin(world.ann)
    await world.env.advance_time(601)
    assert "was stopped" in (await world.cy.do("stop")).text
    assert "not finished a game" in await world.ann.refused("stats")


async def test_a_deal_that_favours_the_host_is_not_rated(world):
    lobby = await world.ann.do("start")
    await world.bob.tap(lobby, "Join")
    await world.ann.pick(await world.ann.tap(lobby, "House rules"), "Cards dealt: 24")
    assert "not rated, because so large a deal" in lobby.text
    await world.ann.tap(lobby, "Deal")
    assert not changes(await world.finish())


async def test_removing_a_leader_who_is_away_does_not_erase_a_loss(world):
    await world.begin(world.ann, world.bob, hands=BOB_LEADS, pond="KD QD JD AD")
    for _ in range(2):
        await world.ann.do("ask", rank="7")
        await world.env.advance_time(181)
    assert "away" in world.table.text
    await world.ann.do("remove", player="Bob")
    result = changes(await world.finish())
    assert result["Bob"] > 0 > result["Ann"]


async def test_a_removed_person_keeps_their_lead_behind_a_computer(world):
    hands = ["2C 3C 4C 5C 6C", "KC KD QC QD 7D", "9C 9D 2D 3D 4D"]
    await world.begin(world.ann, world.bob, hands=hands, rules="australian", computers=1)
    await world.ann.do("remove", player="Bob")
    for rank in "23":
        await world.ann.do("ask", rank=rank, player="Bob")
    result = await world.mod.do("stop")
    assert result.text.index("**Ann**") < result.text.index("**Bob")
    assert changes(result)["Bob"] > 0 > changes(result)["Ann"]


async def test_a_game_cut_short_with_everyone_level_counts_for_nothing(world):
    await world.begin(world.ann, world.bob, hands=["7H 2C 3C", "8C 9C 10C"])
    assert not changes(await world.mod.do("stop"))
    assert "not finished a game" in await world.ann.refused("stats")


async def test_removing_the_leader_does_not_erase_a_loss(world):
    await world.begin(
        world.ann, world.bob, hands=["7H 7C 2C 3C", "9C 9D 8C 8D"], rules="australian"
    )
    await world.ann.do("remove", player="Bob")
    result = await world.finish()
    assert changes(result)["Bob"] > 0 > changes(result)["Ann"]


async def test_removing_the_leader_and_then_winning_the_game_still_loses(world):
    hands = ["7H 2C 2D 3C 3D", "7C 8C 8D 9C 10C"]
    await world.begin(world.bob, world.ann, hands=hands[::-1], rules="pairs", pond="KC")
    await world.bob.do("ask", rank="K")
    await world.mod.do("remove", player="Bob")
    result = await world.ann.do("ask", rank="7")
    assert "Ann wins!" in result.text
    assert changes(result)["Bob"] > 0 > changes(result)["Ann"]


async def test_taking_over_a_seat_late_earns_nothing(world):
    hands = ["2C 3C 4C", "7H 5C 5D", "7C 8C 9C"]
    await world.begin(world.ann, world.bob, hands=hands, rules="pairs", computers=1)
    await world.cy.do("join")
    await world.ann.do("ask", rank="2", player="Bob")
    result = await world.cy.do("ask", rank="7", player="Bob")
    assert "Cy wins!" in result.text
    assert set(changes(result)) == {"Ann", "Bob"}
    assert "not finished a game" in await world.cy.refused("stats")
