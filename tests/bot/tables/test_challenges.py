import pytest

from tests.bot.storage.test_retention import forget, mentions
from tests.bot.world import Person


def pings(world):
    return [message for message in world.public() if message.json["mentions"]]


async def test_a_challenge_tells_one_person_and_deals_for_those_two_alone(world):
    lobby = await world.ann.do("challenge", player=world.bob.member)
    [notice] = pings(world)
    assert [user["id"] for user in notice.json["mentions"]] == [str(world.bob.id)]
    assert (await world.cy.tap(lobby, "Join")).private
    assert (await world.cy.tap(notice, "Decline")).private
    await world.bob.tap(notice, "Accept")
    await world.bob.do("leave")
    await world.cy.refused("join")
    table = await world.state()
    assert (table.rated, [p.user for p in table.seats]) == (True, [world.ann.id, world.bob.id])
    await world.ann.do("stop")
    assert not (await world.ann.do("challenge", player=world.bob.member)).private


async def test_a_declined_or_expired_challenge_frees_the_channel_and_waits_a_day(world):
    await world.ann.do("challenge", player=world.bob.member)
    await world.bob.tap(pings(world)[0], "Decline")
    await world.ann.do("challenge", player=world.cy.member)
    await world.env.advance_time(901)
    assert not pings(world)
    for rival in (world.bob, world.cy):
        assert "has not accepted" in await world.ann.refused("challenge", player=rival.member)
    await world.restart(down=86401)
    assert not (await world.ann.do("challenge", player=world.bob.member)).private


async def test_nobody_can_pester_many_or_be_pestered_by_many(world):
    pinged = []
    for number in range(4):
        await (stranger := Person(world, f"P{number}")).do("challenge", player=world.bob.member)
        pinged.append(len(pings(world)))
        await stranger.do("stop")
        answer = await world.ann.do("challenge", player=stranger.member)
        assert answer.private == (number == 3)
        await world.ann.do("stop")
    assert pinged == [1, 1, 1, 0]


async def test_one_cannot_challenge_oneself(world):
    assert "another person" in await world.ann.refused("challenge", player=world.ann.member)


async def test_a_rematch_after_the_rival_has_left_is_an_ordinary_lobby(world):
    await world.bob.tap(await world.ann.do("challenge", player=world.bob.member), "Join")
    await world.bob.do("leave")
    lobby = await world.ann.tap(await world.ann.do("stop"), "Rematch")
    assert "Deal" in lobby.buttons


async def test_a_challenge_is_played_by_rules_that_seat_two(world):
    await world.mod.do("settings", rules="authors")
    lobby = await world.ann.do("challenge", player=world.bob.member)
    await world.ann.pick(await world.ann.tap(lobby, "House rules"), "Rules: authors")
    await world.bob.tap(lobby, "Join")
    game = (await world.state()).game
    assert (game.rules.preset, game.seats) == ("classic", 2)


@pytest.mark.parametrize("erased", ["ann", "bob"])
async def test_a_challenge_keeps_nothing_of_either_person_once_they_are_erased(world, sql, erased):
    await world.ann.do("challenge", player=world.bob.member)
    await forget(getattr(world, erased))
    assert mentions(sql, getattr(world, erased)) == []
