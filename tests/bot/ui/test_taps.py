"""A tap means what it did when the finger set out."""

import re

import pytest

HANDS = ["7H 2C 3C", "8C 9C 10C"]
MISSES = "KD QD JD AD 4D 5D 6D KH QH JH AH 4H 5H 6H"


async def asks_made(world):
    return len((await world.state()).person(world.ann.id).asks)


@pytest.mark.parametrize("where", ["panel", "DM", "DM, over a restart"])
async def test_the_log_stays_until_its_reader_leaves_it_and_tells_of_their_turn(world, where):
    await world.begin(world.ann, world.bob, hands=HANDS, pond=MISSES)
    await world.ann.do("ask", rank="7")
    page = await world.ann.do("hand") if where == "panel" else world.ann.dms[0]
    await world.ann.tap(page, "Log")
    text, buttons = page.text, page.buttons
    if "restart" in where:
        await world.restart()
    await world.bob.do("ask", rank="8")
    assert page.buttons == buttons
    assert re.fullmatch(re.escape(text) + r"\n.*It is your turn.*", page.text)
    await world.ann.tap(page, "Refresh")
    assert "Bob asked you for 8s" in page.story
    await world.ann.tap(page, "My hand")
    assert page.ranks


async def test_a_log_in_a_dm_outlasts_its_game_and_then_gives_way_to_the_result(world):
    await world.begin(world.ann, world.bob, hands=["7H 2C 2D", "7C 8C 9C"], rules="pairs")
    await world.bob.tap(dm := world.bob.dms[0], "Log")
    await world.ann.do("ask", rank="7")
    assert all(text in dm.text for text in ("Log, page", "is over"))
    await world.bob.tap(dm, "My hand")
    assert "Ann wins" in dm.text
    assert (await world.ann.tally()).games == 1


@pytest.mark.parametrize("by", ["tap", "command"])
async def test_a_hint_aims_the_buttons_at_the_player_it_names(world, by):
    hands = ["7H 7D 7S 2C", "8C 9C 10C 3C", "7C JC QC 4C"]
    await world.begin(
        world.ann, world.bob, world.cy, hands=hands, pond=MISSES, house=["Hints are on"]
    )
    for person, rank, name in [
        (world.ann, "2", "Bob"),
        (world.bob, "8", "Cy"),
        (world.cy, "7", "Bob"),
    ]:
        await person.do("ask", rank=rank, player=name)
    panel = await world.ann.do("hand" if by == "tap" else "hint")
    if by == "tap":
        await world.ann.tap(panel, "Hint")
    assert "Ask Cy for 7s" in panel.text.replace("*", "")
    await world.ann.tap(panel, "7")
    assert "Ann asked Cy for 7s and got 1" in world.table.story


async def test_a_held_tap_does_not_restart_the_wait(world):
    await world.begin(world.ann, hands=HANDS, pond=MISSES)
    panel, made = await world.ann.do("hand"), []
    for _ in range(4):
        await world.ann.tap(panel, "7", after=0.3)
        made.append(await asks_made(world))
    assert made == [1, 1, 2, 2]


async def test_a_second_tap_after_the_picker_plays_nothing_and_the_picker_has_a_back(world):
    await world.begin(world.ann, computers=9)
    rank = str((await world.state()).game.view(0).ranks[0])
    picker = await world.ann.do("ask", rank=rank)
    await world.ann.tap(picker, "Back")
    assert (bool(picker.ranks), await asks_made(world)) == (True, 0)
    picker = await world.ann.do("ask", rank=rank)
    await world.ann.tap(picker, "Marlin")
    await world.ann.tap(picker, picker.ranks[0], after=0.2)
    assert await asks_made(world) == 1


async def test_a_missed_turn_is_told_whole_and_as_the_computers(world):
    hands = ["7H 2C 3C", "7C 2D 3D"]
    await world.begin(world.ann, world.bob, hands=hands, pond=MISSES)
    panel = await world.ann.do("hand")
    await world.env.advance_time(181)
    await world.step()
    timeout, turn, *_ = panel.text.splitlines()
    assert "ran out of time" in timeout
    assert (turn.count("✅"), turn.startswith("🤖"), "**You**" in panel.text) == (3, True, False)
