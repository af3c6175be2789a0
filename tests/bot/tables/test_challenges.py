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
    await world.bob.leave()
    await world.cy.refused("join")
    table = await world.state()
    assert (table.rated, [p.user for p in table.seats]) == (True, [world.ann.id, world.bob.id])
    await world.ann.end_game()
    assert not (await world.ann.do("challenge", player=world.bob.member)).private


CLOSINGS = {
    "Bob declined Ann's": lambda world: world.bob.tap(pings(world)[0], "Decline"),
    "Bob did not answer Ann's": lambda world: world.env.advance_time(901),
    "Ann withdrew their challenge to Bob": lambda world: world.ann.do("stop"),
    "Ann withdrew": lambda world: world.ann.do("leave"),
    "Ann's challenge to Bob was called off": lambda world: world.ann.do("remove", player="Bob"),
    "Ann's challenge to Former player was called off": lambda world: forget(world.bob),
}


@pytest.mark.parametrize("said", CLOSINGS)
async def test_a_closed_challenge_says_who_and_how_and_only_a_decline_blocks(world, said):
    await world.ann.do("challenge", player=world.bob.member)
    await CLOSINGS[said](world)
    assert (said in world.table.text, pings(world)) == (True, [])
    again = await world.ann.do("challenge", player=world.bob.member)
    assert again.private == ("declined" in said)


@pytest.mark.parametrize("lifted_by", ["a day", "a game"])
async def test_a_decline_blocks_until_a_day_has_passed_or_they_have_played(world, lifted_by):
    await world.ann.do("challenge", player=world.bob.member)
    await world.bob.tap(pings(world)[0], "Decline")
    if lifted_by == "a day":
        await world.restart(down=86401)
    else:
        await world.ann.tap(await world.bob.do("challenge", player=world.ann.member), "Join")
        await world.ann.resign()
    assert not (await world.ann.do("challenge", player=world.bob.member)).private


async def test_the_challenger_is_told_when_there_is_no_ping(world):
    await world.ann.do("challenge", player=world.cy.member)
    assert not world.ann.notes
    await world.ann.do("stop")
    await world.bob.tap(await world.bob.do("me"), "Turn notices: on")
    await world.ann.do("challenge", player=world.bob.member)
    assert not pings(world)
    assert "Bob was not pinged" in world.ann.notes[-1].text


async def test_the_limits_outlast_an_erasure_and_then_leave_nothing(world, sql):
    pinged = 0
    for _ in range(6):
        await world.ann.do("challenge", player=world.bob.member)
        pinged += len(pings(world))
        await forget(world.ann)
        await forget(world.bob)
    assert pinged == 3
    await world.cy.do("challenge", player=world.bob.member)
    assert (pings(world), "not pinged" in world.cy.notes[-1].text) == ([], True)
    assert "hash" in await world.ann.refused("forget")
    await world.restart(down=86400 + 3600)
    await world.env.advance_time(5)
    assert sql("SELECT * FROM challenges") == []


async def test_someone_who_is_not_in_the_server_is_not_challenged(world):
    await world.ann.refused("challenge", player=world.env.create_user("Zed"))
    assert world.public() == []


async def test_to_challenge_ones_challenger_is_to_accept(world):
    await world.ann.do("challenge", player=world.bob.member)
    await world.bob.refused("challenge", player=world.cy.member)
    await world.bob.do("challenge", player=world.ann.member)
    assert (await world.state()).game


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
    await world.bob.leave()
    lobby = await world.ann.tap(await world.ann.end_game(), "Rematch")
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


async def test_a_challenge_back_from_another_channel_points_to_the_first(world):
    await world.ann.do("challenge", player=world.bob.member)
    other = world.guild.create_text_channel("more cards")
    said = await world.bob.refused("challenge", channel=other, player=world.ann.member)
    assert f"<#{world.channel.id}>" in said
