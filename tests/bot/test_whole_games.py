"""Whole games through the real bot."""

import re

from tests.decks import stacked


async def test_two_people_play_with_ask_and_keep_one_table_and_one_dm_each(world):
    await world.begin(world.ann, world.bob)
    result = await world.finish()
    assert "wins!" in result.text
    assert re.search(r"#1\*\* \*\*\w+\*\* · \d+ books", result.text)
    assert "Rematch" in result.buttons
    assert len(world.public()) == 1
    assert [len(person.dms) for person in (world.ann, world.bob)] == [1, 1]
    assert sum("You win!" in person.dms[0].text for person in (world.ann, world.bob)) == 1


async def test_two_channels_play_at_once_and_each_dm_is_for_its_own_game(world):
    other = world.guild.create_text_channel("more")
    hands = ["7H 2C 3C", "7C 8C 9C"]
    await world.begin(world.ann, world.bob, hands=hands, rules="pairs")
    await world.begin(world.ann, world.cy, hands=hands, rules="pairs", channel=other)
    first, second = world.ann.dms
    for dm, channel in ((first, world.channel), (second, other)):
        assert f"<#{channel.id}>" in dm.text
        assert f"https://discord.com/channels/{world.guild.id}/{channel.id}" in dm.text
    await world.ann.tap(second, "7")
    assert "Ann asked Cy" in world.table_in(other).story
    assert "asked" not in world.table.story
    assert "several games" in await world.ann.refused("ask", channel="dm", rank="7")
    while any([await world.step(), await world.step(other)]):
        pass
    assert "🏆" in world.table.text
    assert "🏆" in world.table_in(other).text


async def test_with_closed_dms_the_game_goes_on_and_the_player_is_told_once(world):
    path = f"/channels/{world.bob.user.dm_channel.id}/messages"
    world.env.inject_error("POST", path, status=403, code=50007, times=None)
    await world.begin(world.ann, world.bob, rules="pairs")
    [told] = world.bob.notes
    assert "cannot DM you" in told.text
    await world.step()
    await world.restart()
    assert "_of_" in (await world.bob.tap(told, "My hand")).text
    assert "🏆" in (await world.finish()).text
    assert sum("cannot DM" in note.text for note in world.bob.notes) == 1
    assert sum(call.path == path for call in world.env.http_requests) == 1


async def test_blocking_the_bot_after_the_deal_does_not_stop_play(world):
    await world.begin(world.ann, world.bob, hands=["7H 2C 3C", "7C 8C 9C"])
    path = f"/channels/{world.bob.user.dm_channel.id}/messages/*"
    world.env.inject_error("PATCH", path, status=403, code=50007, times=None)
    await world.ann.do("ask", rank="7")
    await world.ann.do("ask", rank="2")
    await world.bob.do("ask", rank="8")
    panel = await world.bob.do("hand")
    assert "eight_of_clubs" in panel.text
    assert "seven_of_clubs" not in panel.text
    assert sum("cannot DM" in note.text for note in world.bob.notes) == 1


async def test_after_a_restart_the_game_goes_on_and_old_buttons_work(world):
    table = await world.begin(world.ann, world.bob, hands=["7H 2C 3C", "7C 2D 9C"])
    panel = await world.ann.tap(table, "My hand")
    await world.restart()
    await world.ann.tap(panel, "7")
    await world.restart()
    await world.ann.tap(world.ann.dms[0], "2")
    assert "Ann asked Bob for 7s and got 1.\nAnn asked Bob for 2s and got 1." in table.story
    await world.restart()
    assert "🏆" in (await world.finish()).text
    assert (len(world.public()), len(world.bob.dms)) == (1, 1)


async def test_in_a_dm_start_deals_against_the_computer_at_once(world):
    world.rng.stack(stacked("7H 2C 2D 3C 3D 4C 4D", "7C 5C 6C 8C 9C JC QC"))
    table = await world.ann.do("start", "dm", rules="pairs")
    assert "Ann's turn" in table.text
    assert "seven_of_hearts" in world.ann.dms[-1].text
    result = await world.ann.do("ask", "dm", rank="7")
    assert "Ann wins!" in result.text
    assert "Marlin asked Ann" in (await world.ann.tap(result, "Rematch")).story


async def test_ask_in_a_dm_plays_the_one_game_a_person_is_in(world):
    table = await world.begin(world.ann, world.bob, hands=["7H 2C", "7C 8C"])
    assert "You asked Bob for 7s" in (await world.ann.do("ask", "dm", rank="7")).story
    assert "Ann asked Bob for 7s" in table.story
