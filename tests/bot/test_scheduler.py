"""Timers that fire late, or fail."""

import logging

import pytest

from bot.tables import deadlines, turns


async def freeze(world, seconds):
    """Time passes, and the bot runs nothing until it is over."""
    world.env.backend.advance_clock(seconds)
    await world.env.advance_time(1)


def missed(table):
    return sum(person.missed for person in table.people)


@pytest.mark.parametrize(("late", "left"), [(25, 114), (35, 180), (7200, 180)])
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

    def failing_once(table, rng):
        if table.id == broken.id:
            tries.append(table.now)
            if len(tries) == 1:
                raise RuntimeError("a bug")
        meet_deadline(table, rng)

    monkeypatch.setattr(turns, "on_deadline", failing_once)
    await freeze(world, 65)  # so that both are due in one round
    assert (await world.state(other)).notice
    await world.env.advance_time(120)
    assert missed(await world.state(other)) == 1
    await world.env.advance_time(3400)
    assert (len(tries), (await world.state()).version) == (1, broken.version)
    await world.env.advance_time(100)
    assert (await world.state()).version > broken.version

    [error] = [record for record in caplog.records if record.levelno >= logging.ERROR]
    assert str(broken.id) in error.getMessage()
    caplog.clear()
