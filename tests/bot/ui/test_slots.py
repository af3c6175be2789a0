"""Which messages a table should have, and the states that one may go through."""

from itertools import product

import pytest

from bot.model import Profile
from bot.ui.delivery.slots import TABLE, wanted
from bot.ui.delivery.states import TRANSITIONS, Message, State


@pytest.mark.parametrize(("old", "new"), list(product(State, State)), ids=lambda state: state.name)
def test_a_message_makes_only_the_listed_transitions(old, new):
    message = Message(TABLE, state=old)
    if new in TRANSITIONS[old]:
        message.become(new)
        assert message.state is new
    else:
        with pytest.raises(RuntimeError):
            message.become(new)
        assert message.state is old


def test_a_write_that_was_overtaken_cannot_end_the_answer():
    message = Message(TABLE)
    write, answer = message.begin(State.WRITING), message.begin(State.ANSWERING)
    message.end(write, State.RESTING)
    assert (message.state, message.write) == (State.ANSWERING, answer)


async def test_the_messages_that_are_wanted_follow_from_the_table_alone(world):
    await world.begin(world.ann, world.bob, world.cy)
    table = await world.state()
    ann, bob, cy = table.seats
    ann.profile, bob.profile = Profile(dm_channel=5), Profile(hands_by_dm=False)
    cy.profile = Profile(dm_refused=table.now - 60)
    assert wanted(table) == ({ann.user: 5}, [cy.user], [bob.user], None)
    table.give_notice()
    table.now += 8 * 86400
    assert wanted(table) == ({ann.user: 5, cy.user: None}, [], [bob.user], table.version + 1)
    ann.profile = Profile(notices=False)
    assert wanted(table).notice_version is None
