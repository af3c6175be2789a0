"""A connection that is lost during a commit, so that nobody knows whether it landed."""

import pytest

from bot.refusals import Refusal, Refused
from bot.ui.context import explain
from gofish_core import Asked
from gofish_core.text import Words
from tests.databases import cut_off_next_commit


@pytest.mark.parametrize("landed", [True, False])
async def test_the_person_is_told_to_check_and_the_move_is_not_made_again(
    world, monkeypatch, landed
):
    # Whoever begins catches a 7 and keeps the turn, so a second run would be a second ask.
    await world.begin(world.ann, world.bob, hands=["7H 2C 3C", "7C 2D 3D"])
    bot, mover = world.env.bot, world.people[(await world.state()).mover.user]

    async def asks():
        return sum(isinstance(event, Asked) for event in (await world.state()).game.events)

    cut_off_next_commit(bot.database, monkeypatch, landed)
    told = await mover.refused("ask", rank="7")
    assert told == explain(Words(), Refused(Refusal.UNCONFIRMED))
    assert await asks() == landed
    assert not (await mover.do("ask", rank="2")).private
    assert await asks() == landed + 1
