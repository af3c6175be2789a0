"""Computers think between two transactions: one saves a person's move, the next their replies."""

import asyncio

import pytest

from bot.model import RemarkKind
from bot.tables import computers, deadlines, store
from bot.tables.spare_time import SpareTime
from gofish_core import Asked
from tests.databases import cut_off_next_commit

HANDS, POND = ["KH 2C 2D", "7C 8C 9C"], "3C 4C 5C"


@pytest.fixture
def slow(monkeypatch):
    """Computers finish thinking only once this is set."""
    done, gather = asyncio.Event(), SpareTime.gather

    async def gather_slowly(self, *arguments):
        steps = await gather(self, *arguments)
        while not done.is_set():
            await asyncio.sleep(20)  # simcord takes a bot that waits this long to be idle
        return steps

    monkeypatch.setattr(store, "QUICK", 0.01)
    monkeypatch.setattr(deadlines, "REPLY_AGAIN", 15)
    monkeypatch.setattr(SpareTime, "gather", gather_slowly)
    return done


async def askers(world):
    return [event.seat for event in (await world.state()).game.events if isinstance(event, Asked)]


async def test_one_answer_shows_a_move_and_the_quick_replies(world):
    await world.begin(world.ann, hands=HANDS, pond=POND)
    answer = await world.ann.do("ask", rank="K")
    assert "Marlin asked Ann" in answer.story and "Ann's turn" in answer.text
    edits = [call for call in world.env.http_requests if "Marlin's turn" in str(call.json)]
    assert not edits


async def test_slow_replies_hold_up_no_write_and_follow_the_answer(world, slow):
    await world.begin(world.ann, hands=HANDS, pond=POND)
    assert "Marlin's turn" in (await world.ann.do("ask", rank="K")).text
    assert "Marlin's turn" in await world.ann.refused("ask", rank="2")
    other = world.guild.create_text_channel("other")
    await world.begin(world.bob, world.cy, channel=other)
    assert await world.step(other)
    assert await askers(world) == [0]
    slow.set()
    await world.env.advance_time(20)
    assert await askers(world) == [0, 1]
    assert "Ann's turn" in world.table.text and world.ann.dms[0].ranks


async def test_replies_are_dropped_if_a_person_takes_the_seat_meanwhile(world, slow):
    await world.begin(world.ann, hands=HANDS, pond=POND)
    await world.ann.do("ask", rank="K")
    await world.bob.do("join")
    slow.set()
    await world.env.advance_time(20)
    assert await askers(world) == [0]
    assert "Bob's turn" in world.table.text


async def test_a_restart_between_a_move_and_its_replies_loses_nothing(world, slow):
    await world.begin(world.ann, hands=HANDS, pond=POND)
    await world.ann.do("ask", rank="K")
    await world.restart(down=20, meanwhile=slow.set)
    await world.env.advance_time(1)
    assert await askers(world) == [0, 1]
    assert "Ann's turn" in world.table.text


def cut_off_the_replies_commit(world, monkeypatch, landed):
    gather = SpareTime.gather

    async def gather_then_cut_off(self, steps):
        monkeypatch.setattr(SpareTime, "gather", gather)
        cut_off_next_commit(world.env.bot.database, monkeypatch, landed)
        return await gather(self, steps)

    monkeypatch.setattr(SpareTime, "gather", gather_then_cut_off)
    monkeypatch.setattr(deadlines, "REPLY_AGAIN", 0.4)


@pytest.mark.parametrize("landed", [True, False])
async def test_replies_whose_commit_is_cut_off_are_made_once_and_shown(world, monkeypatch, landed):
    await world.begin(world.ann, hands=HANDS, pond=POND)
    cut_off_the_replies_commit(world, monkeypatch, landed)
    assert not (await world.ann.do("ask", rank="K")).private  # the move itself was saved
    await world.env.advance_time(1)
    assert await askers(world) == [0, 1]
    assert "Ann's turn" in world.table.text


async def test_a_daily_deal_waits_for_replies_that_must_be_saved_again(world, monkeypatch):
    panel = await world.ann.do("daily")
    cut_off_the_replies_commit(world, monkeypatch, landed=False)
    while "Marlin:" not in panel.text:
        await world.ann.tap(panel, panel.ranks[0])
        assert "Your turn" in panel.text


async def test_a_computer_that_fails_is_put_off_for_an_hour(world, monkeypatch, caplog):
    await world.begin(world.ann, hands=HANDS, pond=POND)
    with monkeypatch.context() as patch:
        patch.setattr(computers, "computer_move", None)
        patch.setattr(deadlines, "REPLY_AGAIN", 15)
        await world.ann.do("ask", rank="K")
        await world.env.advance_time(3500)
    assert sum(record.levelname == "ERROR" for record in caplog.records) == 1
    caplog.clear()
    await world.env.advance_time(101)
    assert await askers(world) == [0, 1]


async def test_slow_replies_hold_up_no_timer(world, slow, monkeypatch):
    other = world.guild.create_text_channel("other")
    await world.begin(world.ann, world.bob)
    await world.begin(world.cy, world.mod, channel=other)
    monkeypatch.setattr(store, "QUICK", 100)
    await world.env.advance_time(182)
    assert [(await world.state(c)).mover.missed for c in (world.channel, other)] == [1, 1]
    assert "ran out of time" not in world.table.text  # until the turn has been played


async def test_a_missed_turn_is_played_once_however_slowly(world, slow):
    await world.begin(world.ann, world.bob, hands=HANDS, pond=POND)
    await world.env.advance_time(181)
    assert "played nothing" in await world.ann.refused("ask", rank="K")
    await world.env.advance_time(10)
    slow.set()
    await world.env.advance_time(20)
    table = await world.state()
    assert (await askers(world), table.seats[0].asks) == ([0], [])
    assert [remark.kind for remark in table.seats[0].remarks] == [RemarkKind.TIMEOUT]
