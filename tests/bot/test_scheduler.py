"""Timers that fire late, or fail."""

import logging
from datetime import timedelta

import discord
import pytest

from bot.tables import deadlines, turns


async def freeze(world, seconds):
    """Time passes, and the bot runs nothing until it is over."""
    world.env.backend.advance_clock(seconds)
    await world.env.advance_time(1)


@pytest.fixture
def set_clock(monkeypatch):
    """Put the wall clock this many seconds out, while the steady one runs on."""
    true = discord.utils.utcnow
    return lambda out: monkeypatch.setattr(
        discord.utils, "utcnow", lambda: true() + timedelta(seconds=out)
    )


def missed(table):
    return sum(person.missed for person in table.people)


@pytest.mark.parametrize(("late", "left"), [(35, 180), (7200, 180)])
async def test_a_timer_over_30_seconds_late_is_an_outage(world, late, left):
    await world.begin(world.ann, world.bob)
    await freeze(world, 60 + late)  # the timer is for the turn notice, a minute in
    table = await world.state()
    assert missed(table) == 0
    assert deadlines.turn_ends(table) - world.env.now().timestamp() == pytest.approx(left, abs=3)
    await world.env.advance_time(left + 5)
    assert missed(await world.state()) == 1


async def test_a_freeze_after_the_turn_notice_costs_nobody_a_turn(world):
    await world.begin(world.ann, world.bob)
    await world.env.advance_time(70)
    await freeze(world, 7200)
    assert missed(await world.state()) == 0


async def test_a_failing_timer_is_put_off_for_an_hour_and_holds_up_no_other(
    world, monkeypatch, caplog
):
    other = world.guild.create_text_channel("more")
    await world.begin(world.ann, world.bob)
    await world.begin(world.cy, world.mod, channel=other)
    broken, meet_deadline, tries = await world.state(), turns.on_deadline, []

    def failing_once(table, *rest):
        if table.id == broken.id:
            tries.append(table.now)
            if len(tries) == 1:
                raise RuntimeError("a bug")
        meet_deadline(table, *rest)

    monkeypatch.setattr(turns, "on_deadline", failing_once)
    await world.env.advance_time(61)
    assert (await world.state(other)).notice_version
    await world.env.advance_time(120)
    assert missed(await world.state(other)) == 1
    await world.env.advance_time(3400)
    assert (len(tries), (await world.state()).version) == (1, broken.version)
    await world.env.advance_time(100)
    assert (await world.state()).version > broken.version

    [error] = [record for record in caplog.records if record.levelno >= logging.ERROR]
    assert str(broken.id) in error.getMessage()
    caplog.clear()


async def test_a_tap_just_after_a_step_forward_costs_nobody_a_turn(world, set_clock):
    await world.begin(world.ann, world.bob, world.cy)
    await world.env.advance_time(70)
    set_clock(7200)
    await world.bob.do("words")
    await world.env.advance_time(60)
    assert missed(await world.state()) == 0


@pytest.mark.parametrize("restart", [False, True])
async def test_timers_run_after_a_spell_with_the_clock_a_day_fast(world, set_clock, restart):
    other = world.guild.create_text_channel("more")
    await world.begin(world.ann, world.bob)
    for out in (86400, 0):
        await (
            world.restart(meanwhile=lambda out=out: set_clock(out))
            if restart
            else world.env.advance_time(1)
        )
        set_clock(out)
        await world.bob.do("words")
    await world.begin(world.cy, world.mod, channel=other)
    await world.env.advance_time(100)
    assert [missed(await world.state(where)) for where in (world.channel, other)] == [0, 0]
    await world.env.advance_time(100)
    assert [missed(await world.state(where)) for where in (world.channel, other)] == [1, 1]


@pytest.mark.parametrize("begins", [40, 160])
async def test_an_outage_of_rest_costs_nobody_a_turn_or_a_notice(world, begins):
    await world.begin(world.ann, world.bob)
    await world.env.advance_time(begins)
    world.env.inject_error("*", "/*", status=503, times=None)
    await world.env.advance_time(200)
    world.env.backend.faults.clear()
    await world.env.advance_time(19)
    assert missed(await world.state()) == 0
    await world.env.advance_time(50)
    assert any(f"<@{world.ann.id}>" in message.text for message in world.public())
    await world.env.advance_time(130)
    assert missed(await world.state()) == 1


async def test_no_turn_is_played_for_someone_whose_notice_is_still_failing(world):
    await world.begin(world.ann, world.bob)
    await world.restart()
    world.env.inject_error("POST", f"/channels/{world.channel.id}/*", status=503, times=None)
    await world.env.advance_time(400)
    assert missed(await world.state()) == 0
