"""The page that comes before anyone leaves, resigns, is removed or ends a game."""

import pytest

from bot.model import Ending
from tests.bot.world import Person
from tests.messages import broken_limits

from .test_results import BOB_LEADS, MISSES, THREE, bob_misses, changes, places

ANN_LEADS = [*BOB_LEADS[::-1], THREE[2]]


async def bob_sits_on_his_turn(world, *people):
    await world.mod.do("settings", timer=0)
    await world.begin(*people, hands=ANN_LEADS[: len(people)], pond=MISSES)
    await world.ann.do("ask", rank="8", player="Bob")
    await world.env.advance_time(601)


@pytest.mark.parametrize("command", ["leave", "stop", "remove"])
@pytest.mark.parametrize("who", ["ann", "mod"])
async def test_a_command_only_opens_a_private_page_that_names_the_game(world, who, command):
    await bob_sits_on_his_turn(world, world.ann, world.bob, world.cy)
    version, options = (
        (await world.state()).version,
        {"player": "Bob"} if command == "remove" else {},
    )
    page = await getattr(world, who).do(command, **options)
    assert (page.private, (await world.state()).version) == (True, version)
    assert all(text in page.text for text in ("Bob and Cy", f"<#{world.channel.id}>"))
    assert {"End the game", "Remove Bob"} <= page.buttons.keys()
    assert ("Resign" in page.buttons) == (who == "ann")


@pytest.mark.parametrize("stopper", ["ann", "mod"])
async def test_whoever_is_kept_waiting_ends_the_game_as_a_bystander_would(world, stopper):
    await bob_sits_on_his_turn(world, world.ann, world.bob, world.cy)
    page = await getattr(world, stopper).do("stop")
    said = "you win" if stopper == "ann" else "Ann wins"
    assert f"End the game: Bob is away, so {said}" in page.text
    assert ("Resign: you come last" in page.text) == (stopper == "ann")
    await getattr(world, stopper).tap(page, "End the game")
    assert await places(world) == {"Ann": 1, "Cy": 2, "Bob": 3}
    assert (await changes(world))["Ann"] == 1


async def test_a_waiting_player_is_told_when_they_need_not_resign(world):
    await world.mod.do("settings", timer=0)
    await world.begin(world.ann, world.bob, hands=BOB_LEADS, pond=MISSES)
    await world.ann.do("ask", rank="7")
    page, since = await world.ann.do("stop"), (await world.state()).since
    assert "End the game" not in page.buttons
    assert f"you can end the game <t:{int(since) + 600}:R>" in page.text


async def test_to_leave_a_rival_who_is_away_offers_the_win_and_no_way_to_lose_it(world):
    await world.begin(world.ann, world.bob, hands=BOB_LEADS, pond=MISSES)
    await bob_misses(world, 2)
    page = await world.ann.do("leave")
    assert "End the game: Bob is away, so you win" in page.text
    assert not {"Leave", "Resign"} & page.buttons.keys()
    await world.ann.tap(page, "End the game")
    await world.bob.refused("stop")
    assert await changes(world) == {"Ann": 1, "Bob": -1}


async def test_a_moderator_sees_whose_game_it_is_and_where_their_own_is(world):
    other = world.guild.create_text_channel("more cards")
    await world.begin(world.mod, channel=other)
    await world.begin(world.ann, world.bob)
    page = await world.mod.do("stop")
    assert all(text in page.text for text in ("The game of Ann and Bob", f"<#{other.id}>"))
    assert not (await world.state()).ending


@pytest.mark.parametrize("change", ["comes back", "plays on"])
async def test_an_outcome_that_has_changed_is_shown_again(world, change):
    await world.begin(world.ann, world.bob, hands=["7H 7D 7S 2C", "7C 8C 9C 3C"], pond=MISSES)
    if change == "comes back":
        for _ in range(2):
            await world.ann.do("ask", rank="2")
            await world.env.advance_time(181)
    page = await world.mod.do("stop")
    await (world.bob.do("hand") if change == "comes back" else world.ann.do("ask", rank="7"))
    await world.mod.tap(page, "End the game")
    assert ("has changed" in page.text, (await world.state()).ending) == (True, None)
    await world.mod.tap(page, "End the game")
    assert (await world.state()).ending is Ending.MODERATED


async def test_moves_that_leave_the_outcome_as_it_was_do_not_void_the_page(world):
    await world.begin(world.ann, world.bob, hands=BOB_LEADS, pond=MISSES)
    await world.step()
    page = await world.ann.do("stop")
    await world.step()
    await world.restart()
    await world.ann.tap(page, "Resign")
    assert await changes(world) == {"Ann": -1, "Bob": 1}


async def test_an_offer_that_is_no_longer_open_does_nothing(world):
    await bob_sits_on_his_turn(world, world.ann, world.bob)
    page = await world.cy.do("stop")
    await world.step()
    await world.cy.tap(page, "End the game")
    assert (page.buttons, (await world.state()).ending) == ({}, None)


async def test_whoever_has_forfeited_sees_so_for_as_long_as_they_play_on(world):
    await world.begin(world.ann, world.bob, hands=BOB_LEADS, pond=MISSES)
    await world.step()
    await world.bob.leave()
    assert "come last" in await world.bob.refused("hand")
    await world.bob.do("join")
    for _ in range(5):
        assert "You have forfeited" in world.bob.dms[0].text
        assert "Bob (forfeited)" in world.table.text
        assert "forfeited" not in world.ann.dms[0].text
        await world.step()


@pytest.mark.parametrize("stopper", ["ann", "cy", None])
async def test_a_game_in_which_nobody_moved_counts_for_nobody(world, stopper):
    await world.begin(world.ann, world.bob, hands=BOB_LEADS, pond=MISSES)
    await world.env.advance_time(3 * 181 + 601)
    if stopper:
        page = await getattr(world, stopper).do("stop")
        assert "End the game: it counts for nobody" in page.text
        await getattr(world, stopper).tap(page, "End the game")
    else:
        await world.env.advance_time(86400)
    assert "counts for nobody" in world.table.text
    assert [(await person.tally()).games for person in (world.ann, world.bob)] == [0, 0]


async def test_to_lay_a_set_is_to_have_moved(world):
    house = ["You lay sets when"]
    hands = ["7H 7C 2C", "8C 9C JC"]
    await world.begin(world.ann, world.bob, hands=hands, rules="pairs", house=house)
    await world.ann.tap(world.ann.dms[0], "Lay")
    await world.bob.resign()
    assert await changes(world) == {"Ann": 1, "Bob": -1}


async def test_ten_seats_of_absentees_fit_one_page(world):
    people = [Person(world, f"{number}{'<' * 31}") for number in range(10)]
    await world.begin(*people)
    await world.env.advance_time(10 * 181)
    page = await world.mod.do("stop")
    assert (len(page.buttons), broken_limits(page.json)) == (12, [])


async def test_keep_playing_gives_an_away_player_their_seat_back(world):
    await world.begin(world.ann, world.bob, hands=BOB_LEADS, pond=MISSES)
    await bob_misses(world, 2)
    await world.bob.tap(await world.bob.do("leave"), "Keep playing")
    assert "End the game" not in (await world.ann.do("stop")).buttons


async def test_a_third_players_comings_and_goings_do_not_restart_a_stallers_time(world):
    await bob_sits_on_his_turn(world, world.ann, world.bob, world.cy)
    await world.cy.leave()
    await world.cy.do("join")
    assert "Bob is away, so you win" in (await world.ann.do("stop")).text


async def test_a_moderators_removal_of_an_idle_player_promises_no_win_and_is_done_once(world):
    await world.begin(world.ann, world.bob, hands=BOB_LEADS, pond=MISSES)
    await bob_misses(world, 2)
    await world.env.advance_time(601)
    pages = [await world.mod.do("remove", player="Ann") for _ in range(2)]
    assert "Remove Ann: the game does not count for Ann" in pages[0].text
    for page in pages:
        await world.mod.tap(page, "Remove Ann")
    assert ("already been removed" in pages[1].text, pages[1].buttons) == (True, {})


async def test_a_way_out_before_any_move_says_that_the_game_may_not_count(world):
    await world.begin(world.ann, world.bob, world.cy)
    for moved in (False, True):
        assert ("counts for nobody" in (await world.bob.do("leave")).text) != moved
        await world.step()
