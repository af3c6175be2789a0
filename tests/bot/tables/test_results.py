"""How games come out, and the ways people would try to farm or dodge a result."""

import pytest

from bot.model import Ending, Presence
from bot.tables.standings import Result, standings

# Bob holds a book from the deal, so he leads.
BOB_LEADS = ["7H 2C 3C 4C 5C", "9C 9D 9H 9S 8C"]
THREE = [*BOB_LEADS, "KC QC JC 6C AC"]
MISSES = "KD QD JD AD 10D 6D"


async def changes(world):
    """The sign of each person's change of rating."""
    rated = [(p.name, p.rating[1] - p.rating[0]) for p in (await world.state()).people if p.rating]
    return {name: (change > 0) - (change < 0) for name, change in rated}


async def places(world):
    order = standings(await world.state())
    return {s.player.name: s.place for s in order if s.result is not Result.UNCOUNTED}


async def bob_misses(world, turns):
    for _ in range(turns):
        await world.ann.do("ask", rank="7")
        await world.env.advance_time(181)


async def test_the_result_shows_each_rating_change_and_is_counted_once(world):
    result = await world.quick_game(world.ann, world.bob)
    assert await changes(world) == {"Ann": 1, "Bob": -1}
    assert all(f"{p.rating[1]:,}" in result.text for p in (await world.state()).people)
    await world.restart()
    await world.ann.tap(result, "Replay")
    tally = await world.ann.tally()
    assert (tally.games, tally.wins, tally.sets) == (1, 1, 2)


@pytest.mark.parametrize(
    ("options", "menu", "why"),
    [
        ({"computers": 1, "level": "cheat"}, None, "a computer cheats"),
        ({}, "Hints are on", "hints are on"),
        ({}, "Cards dealt: 24", "so large a deal"),
    ],
)
async def test_an_unfair_game_is_not_rated_and_the_lobby_says_so(world, options, menu, why):
    lobby = await world.begin(
        world.ann, world.bob, rules="pairs", house=[menu] if menu else [], deal=False, **options
    )
    assert why in lobby.text
    await world.ann.tap(lobby, "Deal")
    await world.finish()
    assert not await changes(world)


@pytest.mark.parametrize("ending", ["played out", "stopped"])
@pytest.mark.parametrize("missed", [1, 2])
async def test_the_forfeit_of_a_removed_absentee_stands(world, missed, ending):
    await world.begin(world.ann, world.bob, hands=BOB_LEADS, pond=MISSES)
    await bob_misses(world, missed)
    await world.ann.remove("Bob")
    result = await (world.finish() if ending == "played out" else world.ann.end_game())
    assert await changes(world) == {"Ann": 1, "Bob": -1}
    assert "Ann wins" in result.text


async def test_stopping_after_a_rival_misses_one_turn_is_resigning(world):
    await world.begin(world.ann, world.bob, hands=BOB_LEADS[::-1], pond=MISSES)
    await world.ann.do("ask", rank="8")
    await world.env.advance_time(181)
    question = await world.ann.do("stop")
    assert (question.private, "Bob" in question.text) == (True, True)
    assert not (await world.state()).ending
    await world.ann.tap(question, "Resign")
    assert await changes(world) == {"Ann": -1, "Bob": 1}


async def test_two_who_leave_share_last_place_and_neither_gains(world):
    await world.begin(world.ann, world.bob, world.cy, hands=THREE)
    await world.ann.do("ask", rank="7", player="Bob")
    for person in (world.cy, world.bob):
        await person.leave()
    await world.ann.end_game()
    assert await places(world) == {"Ann": 1, "Bob": 2, "Cy": 2}
    rated = await changes(world)
    assert rated["Ann"] == 1 > max(rated["Bob"], rated["Cy"])


async def test_joint_last_never_gains(world):
    for _ in range(3):
        await world.quick_game(world.cy, world.bob)
    await world.begin(
        world.ann,
        world.bob,
        world.cy,
        hands=["7H 2C 2D", "7C 8C 9C", "JC QC KC"],
        rules="pairs",
        house=["Most sets wins"],
    )
    await world.ann.do("ask", rank="7", player="Bob")
    assert await places(world) == {"Ann": 1, "Bob": 2, "Cy": 2}
    assert (await changes(world))["Bob"] <= 0


async def test_leaving_is_final_even_after_sitting_down_again(world):
    await world.begin(world.ann, world.bob, hands=BOB_LEADS, pond=MISSES)
    await world.ann.do("ask", rank="7")
    await world.bob.leave()
    await world.bob.do("join")
    await world.env.advance_time(181)
    await world.bob.resign()
    assert await changes(world) == {"Ann": 1, "Bob": -1}


async def test_a_stand_ins_win_is_not_the_leavers(world):
    await world.begin(
        world.ann, world.bob, hands=["7H 8C 9C", "7C 2C 2D"], rules="pairs", pond="KD"
    )
    await world.bob.leave()
    result = await world.ann.do("ask", rank="8")
    assert (await world.state()).game.winners == (1,)
    assert "Ann wins" in result.text
    ann, bob = await world.ann.tally(), await world.bob.tally()
    assert (ann.wins, bob.wins, bob.sets, bob.asks) == (1, 0, 0, 0)


async def test_a_win_that_is_cut_short_is_neither_a_win_nor_a_loss_against_computers(world):
    await world.begin(world.ann, world.bob, computers=1, level="hard")
    await world.step()
    await world.bob.leave()
    assert "Ann wins" in (await world.ann.end_game()).text
    ann, bob = await world.ann.tally(), await world.bob.tally()
    assert (ann.wins, ann.levels, bob.levels) == (1, {}, {"hard": (0, 1)})


async def test_a_tie_is_no_win_and_leaves_a_streak(world):
    await world.quick_game(world.ann, world.bob)
    await world.begin(world.ann, world.bob, hands=["7H", "7C"], rules="pairs")
    await world.ann.do("ask", rank="7")
    ann, bob = await world.ann.tally(), await world.bob.tally()
    assert (ann.wins, ann.ties, ann.streak, bob.wins, bob.ties, bob.streak) == (1, 1, 1, 0, 1, 0)


async def test_a_seat_that_a_computer_holds_at_the_end_forfeits(world):
    await world.begin(world.ann, world.bob, hands=BOB_LEADS, pond=MISSES)
    await bob_misses(world, 2)
    await world.finish()
    assert standings(await world.state())[-1].result is Result.FORFEITED
    assert await changes(world) == {"Ann": 1, "Bob": -1}


async def test_coming_back_before_the_end_lifts_the_forfeit(world):
    await world.begin(world.ann, world.bob, hands=BOB_LEADS, pond=MISSES)
    await bob_misses(world, 2)
    await world.bob.do("hand")
    await world.mod.end_game()
    assert await places(world) == {"Bob": 1, "Ann": 2}


@pytest.mark.parametrize("how", ["moderator", "channel"])
async def test_a_stop_by_nobody_who_plays_is_rated_as_things_stand(world, how):
    await world.begin(world.ann, world.bob, hands=BOB_LEADS)
    await world.ann.do("ask", rank="7")
    if how == "moderator":
        await world.mod.end_game()
    else:
        world.env.backend.delete_channel(world.channel.id)
        await world.env.settle()
    assert [(await person.tally()).wins for person in (world.ann, world.bob)] == [0, 1]


@pytest.mark.parametrize("stopper", ["ann", "bob", "cy", None])
async def test_a_leader_who_stalls_is_told_and_then_forfeits_whoever_stops(world, stopper):
    await world.mod.do("settings", timer=0)
    await world.begin(world.ann, world.bob, hands=BOB_LEADS)
    await world.ann.do("ask", rank="7")
    await world.env.advance_time(601)
    assert any(f"<@{world.bob.id}>" in message.text for message in world.public())
    await (getattr(world, stopper).end_game() if stopper else world.env.advance_time(86400))
    assert await changes(world) == {"Ann": 1, "Bob": -1}


async def test_one_of_three_resigns_and_the_others_play_on(world):
    await world.begin(world.ann, world.bob, world.cy, hands=THREE)
    await world.bob.resign()
    assert not (await world.state()).ending
    await world.finish()
    assert (await places(world))["Bob"] == 3


async def test_a_bystander_cannot_stop_a_game_while_anyones_time_runs(world):
    await world.begin(world.ann, world.bob, hands=BOB_LEADS, pond=MISSES)
    await world.env.advance_time(182)
    await world.cy.refused("stop")
    assert not (await world.state()).ending


async def test_a_lone_players_game_is_not_a_bystanders_to_stop_or_to_lose(world):
    await world.mod.do("settings", timer=86400)
    await world.begin(world.ann, computers=2)
    await world.env.advance_time(601)
    await world.cy.refused("stop")
    await world.cy.do("join")
    await world.cy.refused("stop")
    assert not (await world.state()).ending


async def test_a_bystander_stops_a_deserted_game_and_it_counts_for_nobody(world):
    await world.begin(world.ann)
    await world.env.advance_time(601)
    await world.cy.end_game()
    assert (await world.state()).ending is Ending.ABANDONED
    assert not (await world.ann.tally()).games


async def test_an_away_player_can_stop_a_game_that_has_long_been_idle(world):
    await world.begin(world.ann, world.bob, hands=BOB_LEADS, pond=MISSES)
    await world.env.advance_time(5000)
    assert (await world.state()).seats[0].presence is Presence.AWAY
    await world.ann.end_game()
    assert (await world.state()).ending


@pytest.mark.parametrize(
    "command", [{"command": "stop"}, {"command": "leave"}, {"command": "remove", "player": "Bob"}]
)
async def test_nothing_ends_a_servers_game_from_a_dm(world, command):
    await world.begin(world.ann, world.bob)
    version = (await world.state()).version
    await world.ann.refused(channel="dm", **command)
    assert (await world.state()).version == version


async def test_a_game_cut_short_with_everyone_level_counts_for_nothing(world):
    await world.begin(world.ann, world.bob, hands=["7H 2C 3C", "8C 9C 10C"], pond="KD")
    await world.ann.do("ask", rank="7")
    await world.mod.end_game()
    assert not (await world.ann.tally()).games


async def test_a_rated_game_does_not_count_for_someone_whom_a_moderator_removes(world):
    await world.begin(world.ann, world.bob, world.cy, hands=THREE)
    await world.ann.refused("remove", player="Bob")
    await world.mod.remove("Bob")
    await world.finish()
    assert set(await changes(world)) == {"Ann", "Cy"}
    assert not (await world.bob.tally()).games


async def test_a_moderator_who_plays_removes_only_as_a_player_may(world):
    await world.begin(world.mod, world.bob, hands=BOB_LEADS)
    assert "has not missed a turn" in await world.mod.refused("remove", player="Bob")


async def test_taking_over_a_seat_late_earns_nothing(world):
    hands = ["2C 3C 4C", "7H 5C 5D", "7C 8C 9C"]
    await world.begin(world.ann, world.bob, hands=hands, rules="pairs", computers=1)
    await world.cy.do("join")
    await world.ann.do("ask", rank="2", player="Bob")
    result = await world.cy.do("ask", rank="7", player="Bob")
    assert "Cy wins!" in result.text
    assert set(await changes(world)) == {"Ann", "Bob"}
    assert not (await world.cy.tally()).games


@pytest.mark.parametrize("damage", ["tallies SET tally", "guilds SET options"])
async def test_a_damaged_row_keeps_no_game_from_ending(world, sql, damage):
    await world.quick_game(world.ann, world.bob)
    sql(f"UPDATE {damage} = :junk", junk=b"\xc1junk")
    await world.quick_game(world.ann, world.bob)
    assert (await world.state()).ending is Ending.FINISHED


async def test_a_moderator_who_has_left_a_game_cannot_stop_it(world):
    await world.begin(world.ann, world.bob, world.mod, hands=THREE)
    await world.mod.leave()
    await world.mod.refused("stop")
    assert not (await world.state()).ending


async def test_a_latecomer_cannot_end_the_game_of_someone_who_was_dealt_in(world):
    await world.begin(world.ann, hands=BOB_LEADS)
    await world.bob.do("join")
    assert list((await world.bob.do("stop")).buttons) == ["Leave", "Keep playing"]
    assert not (await world.state()).ending


@pytest.mark.parametrize(("cards", "rated"), [(10, True), (11, False)])
async def test_ten_cards_each_is_the_largest_rated_deal(world, cards, rated):
    await world.begin(world.ann, world.bob, house=[f"Cards dealt: {cards}"])
    assert (await world.state()).rated == rated


async def test_a_game_that_counts_for_nobody_is_no_win_in_a_series(world):
    await world.begin(world.ann, world.bob, hands=[THREE[0], THREE[2], THREE[1]], deal=False)
    await world.ann.tap(world.table, "Add computer")
    await world.ann.tap(world.table, "Deal")
    await world.step()
    await world.ann.tap(await world.mod.end_game(), "Rematch")
    assert [player.earlier_wins for player in (await world.state()).seats] == [0, 0, 0]
