import re

import pytest

from bot.tables import limits
from gofish_core import Asked

HANDS = ["7H 2C 3C", "8C 9C 10C"]


def pings(world):
    return [message for message in world.public() if "<@" in message.text]


def seconds_left(world):
    return int(re.search(r"<t:(\d+):R>", world.table.text)[1]) - world.env.now().timestamp()


async def test_one_ping_after_a_minute_and_a_computer_plays_the_turn_after_three(world):
    table = await world.begin(world.ann, world.bob, hands=HANDS)
    assert seconds_left(world) == pytest.approx(180, abs=1)
    await world.env.advance_time(59)
    assert not pings(world)
    await world.env.advance_time(120)
    [ping] = pings(world)
    assert [user["id"] for user in ping.json["mentions"]] == [str(world.ann.id)]
    assert "Ann's turn" in table.text
    await world.env.advance_time(2)
    assert "Ann ran out of time" in table.text
    assert "Bob's turn" in table.text
    assert seconds_left(world) == pytest.approx(179, abs=2)
    assert not ping.exists
    await world.env.advance_time(61)
    [ping] = pings(world)
    assert (await world.bob.tap(ping, "My hand")).private
    assert ping.exists
    await world.bob.do("ask", rank="8")
    assert not ping.exists


@pytest.mark.parametrize(
    "act", [{"command": "hand"}, {"command": "join"}, {"command": "ask", "rank": "7"}]
)
async def test_after_two_missed_turns_a_computer_keeps_the_seat_until_they_act(world, act):
    await world.begin(world.ann, world.bob, hands=HANDS, pond="4C 5C 6C JC QC KC")
    await world.env.advance_time(181)
    await world.bob.do("ask", rank="8")
    await world.env.advance_time(181)
    assert "Ann (away; a computer plays)" in world.table.text
    assert "<t:" not in world.table.text
    assert "Bob's turn" in (await world.bob.do("ask", rank="9")).text
    await world.env.advance_time(3000)
    await world.ann.do(**act)
    assert "Ann is back" in world.table.text
    assert "away;" not in world.table.text
    assert seconds_left(world) == pytest.approx(180, abs=1)


@pytest.mark.parametrize("absence", ["out of time", "left"])
async def test_a_stand_in_never_cheats(world, absence):
    # A cheat would take Bob's 7 every time. A fair player has one chance in ten.
    caught = 0
    for _ in range(4):
        hands = ["7H 2C 3C 4C 5C", "AC AD AH KC KD", "7C 8C 9C 10C JC"]
        await world.begin(world.ann, world.bob, hands=hands, computers=1, level="cheat")
        await (world.ann.leave() if absence == "left" else world.env.advance_time(181))
        first = (await world.state()).game.events[0]
        caught += isinstance(first, Asked) and first.got
        await world.mod.end_game()
    assert caught < 3


async def test_a_lone_person_is_never_hurried_and_the_game_closes_after_a_day(world):
    table = await world.begin(world.ann)
    await world.env.advance_time(86390)
    assert "Ann's turn" in table.text
    assert not pings(world)
    await world.env.advance_time(20)
    assert "Nobody played for" in table.text


async def test_with_nobody_active_the_game_waits(world):
    await world.begin(world.ann, world.bob, hands=HANDS, pond="4C 5C 6C JC QC KC")
    await world.env.advance_time(3 * 181)
    before = (await world.state()).game
    await world.mod.remove("Bob")
    await world.env.advance_time(3600)
    assert "Waiting for a player" in world.table.text
    assert (await world.state()).game == before
    await world.ann.do("hand")
    assert "Ann's turn" in world.table.text


@pytest.mark.parametrize("timer", [86400, 0])
async def test_a_server_may_choose_a_slow_timer_or_none(world, timer):
    await world.mod.do("settings", timer=timer)
    table = await world.begin(world.ann, world.bob, hands=HANDS)
    await world.env.advance_time(86000)
    assert "Ann's turn" in table.text
    assert len(pings(world)) == 1
    await world.env.advance_time(500)
    assert ("Bob's turn" if timer else "closed") in table.text


async def test_time_that_the_bot_was_down_costs_nobody_a_turn(world):
    table = await world.begin(world.ann, world.bob, hands=HANDS)
    await world.env.advance_time(100)
    await world.restart(down=7200)
    assert seconds_left(world) == pytest.approx(80, abs=2)
    await world.env.advance_time(75)
    assert "Ann's turn" in table.text
    await world.env.advance_time(10)
    assert "Bob's turn" in table.text
    assert not pings(world)


async def test_nor_does_time_that_the_gateway_was_down(world):
    table = await world.begin(world.ann, world.bob, hands=HANDS)
    with world.env._bot_scope():
        world.env.bot.dispatch("shard_disconnect", 0)
    await world.env.advance_time(1000)
    with world.env._bot_scope():
        world.env.bot.dispatch("shard_resumed", 0)
    await world.env.advance_time(170)
    assert "Ann's turn" in table.text
    await world.env.advance_time(20)
    assert "Bob's turn" in table.text


async def test_a_game_that_is_dragged_out_ends_at_the_log_limit(world, monkeypatch):
    monkeypatch.setattr(limits, "LOG_EVENTS", 6)
    await world.begin(world.ann, world.bob, hands=HANDS, rules="pairs")
    for _ in range(3):
        await world.ann.do("ask", rank="8")
        result = await world.bob.do("ask", rank="8")
    assert "ran too long" in result.text


async def test_missed_turns_with_an_ask_between_them_are_not_in_a_row(world):
    await world.begin(world.ann, world.bob, hands=HANDS, pond="4C 5C 6C JC QC KC")
    await world.env.advance_time(181)
    for person, rank in ((world.bob, "8"), (world.ann, "7"), (world.bob, "9")):
        await person.do("ask", rank=rank)
    await world.env.advance_time(181)
    ann = (await world.state()).person(world.ann.id)
    assert (ann.missed, ann.forfeit) == (1, None)


async def test_time_that_the_bot_was_down_does_not_make_a_host_idle(world):
    lobby = await world.begin(world.ann, world.bob, deal=False)
    await world.restart(down=600)
    await world.bob.tap(lobby, "Deal")
    assert not (await world.state()).game
