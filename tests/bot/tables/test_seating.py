import pytest

from tests.bot.world import Person

HANDS = ["7H 2C 3C", "8C 9C 10C", "JC QC KC"]


@pytest.mark.parametrize("leaver", ["ann", "bob"])
async def test_a_computer_takes_a_leavers_seat_and_the_game_ends(world, leaver):
    await world.begin(world.ann, world.bob, world.cy, hands=HANDS)
    table = await getattr(world, leaver).do("leave")
    assert f"{leaver.title()} (left; a computer plays)" in table.text
    assert ("Bob's turn" if leaver == "ann" else "Ann's turn") in table.text
    assert "no longer in this game" in getattr(world, leaver).dms[0].text
    await world.finish()
    assert sum(map(len, (await world.state()).game.sets)) == 13


async def test_leaving_and_joining_again_gives_the_same_seat_and_cards(world):
    await world.begin(world.ann, world.bob, hands=HANDS[:2])
    await world.bob.do("leave")
    assert "take your seat back" in await world.bob.refused("hand")
    await world.bob.do("join")
    assert (await world.state()).seats[1].user == world.bob.id
    assert "nine_of_clubs" in world.bob.dms[0].text


async def test_the_game_closes_when_the_last_person_leaves(world):
    await world.begin(world.ann, computers=2)
    before = (await world.state()).game
    assert "Everyone left" in (await world.ann.do("leave")).text
    assert (await world.state()).game == before


async def test_a_newcomer_takes_over_a_computers_seat(world):
    table = await world.begin(world.ann, hands=HANDS[:2])
    await world.bob.tap(table, "Join")
    assert "Bob took over a computer's seat" in table.text
    assert "nine_of_clubs" in world.bob.dms[0].text
    assert "Every seat has a person" in await world.cy.refused("join")


async def test_asks_from_before_a_takeover_keep_the_earlier_name(world):
    await world.begin(world.ann, hands=["7H 2C 3C", "8C 9C 10C"], pond="KD QD JD AD")
    table = await world.ann.do("ask", rank="7")
    await world.bob.tap(table, "Join")
    table = await world.ann.do("ask", rank="2")
    lines = (await world.bob.tap(table, "Log")).text.splitlines()[1:]
    starts = ["Ann asked Marlin", "Marlin asked Ann", "👋 Bob took over", "Ann asked you"]
    assert all(line.startswith(start) for line, start in zip(lines, starts, strict=True))


async def test_nobody_sees_two_hands_in_one_game(world):
    await world.begin(world.ann, world.bob, world.cy, hands=HANDS)
    await world.bob.do("leave")
    await world.mod.do("join")
    await world.cy.do("leave")
    assert "Someone else has your seat" in await world.bob.refused("join")
    assert "_of_" not in world.bob.dms[0].text


async def test_the_host_or_a_moderator_removes_and_the_host_role_passes_on(world):
    await world.begin(world.ann, world.bob, world.cy, hands=HANDS)
    assert "Only the host" in await world.bob.refused("remove", player="Cy")
    assert await world.ann.offered("player", command="gofish remove") == ["Bob", "Cy"]
    assert "Ann (removed" in (await world.mod.do("remove", player=f"<@{world.ann.id}>")).text
    assert "were removed" in await world.ann.refused("join")
    assert "/gofish leave" in await world.bob.refused("remove", player="bob")
    assert "Cy (removed" in (await world.bob.do("remove", player="c")).text


async def test_a_lobby_drops_whoever_is_removed(world):
    await world.bob.tap(await world.ann.do("start", computers=1), "Join")
    await world.ann.do("remove", player="Marlin (medium)")
    lobby = await world.ann.do("remove", player="Bob")
    assert "Players (1 of 10)" in lobby.text
    assert "were removed" in (await world.bob.tap(lobby, "Join")).text


@pytest.mark.parametrize("stopper", ["ann", "mod"])
async def test_only_the_host_or_a_moderator_stops_a_live_game(world, stopper):
    await world.begin(world.ann, world.bob)
    assert "Only the host" in await world.bob.refused("stop")
    assert "was stopped" in (await getattr(world, stopper).do("stop")).text
    assert "was stopped" in world.bob.dms[0].text
    assert "no game here" in await world.ann.refused("ask", rank="7")


async def test_two_people_with_one_name_can_be_told_apart(world):
    await world.begin(world.ann, world.bob, Person(world, "bob"), hands=HANDS)
    assert await world.ann.offered("player") == ["Bob", "bob 2"]
    assert "Ann asked bob 2" in (await world.ann.do("ask", rank="7", player="bob 2")).text
