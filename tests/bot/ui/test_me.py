"""Preferences, DMs and notices."""

import pytest

from bot.storage import preferences

HANDS = ["7H 2C 3C", "8C 9C 10C"]


def calls(world, path):
    return sum(c.method == "POST" and c.path == path for c in world.env.http_requests)


def notices(world):
    return [message for message in world.public() if message.json["mentions"]]


async def test_a_dm_is_opened_once_for_each_person(world):
    for _ in range(2):
        await world.quick_game(world.ann, world.bob)
        await world.restart()
    assert (calls(world, "/users/@me/channels"), len(world.bob.dms)) == (2, 2)


async def test_closed_dms_are_tried_again_only_after_a_week_or_when_asked(world):
    path = f"/channels/{world.bob.user.dm_channel.id}/messages"
    world.env.inject_error("POST", path, status=403, code=50007, times=None)
    tries = []
    for wait in (0, 0, 8 * 86400):
        await world.restart(down=wait)
        await world.quick_game(world.ann, world.bob)
        tries.append(calls(world, path))
    assert tries == [1, 1, 2]
    world.env.backend.faults.clear()
    page = await world.bob.do("me")
    for _ in range(2):
        await world.bob.tap(page, "Hands by DM")
    await world.begin(world.ann, world.bob)
    assert len(world.bob.dms) == 1


async def test_hands_by_dm_can_be_turned_off_and_the_lobby_says_so(world):
    await world.bob.tap(await world.bob.do("me"), "Hands by DM: on")
    assert "by DM" in (await world.begin(world.ann, world.bob, deal=False)).text
    await world.ann.tap(world.table, "Deal")
    assert (len(world.ann.dms), len(world.bob.dms)) == (1, 0)


async def test_without_notices_nobody_is_pinged_and_turns_still_run_out(world):
    await world.begin(world.ann, world.bob, hands=HANDS)
    await world.ann.tap(await world.ann.do("me"), "Turn notices: on")
    await world.env.advance_time(170)
    assert not notices(world)
    await world.env.advance_time(20)
    assert (await world.state()).seats[0].missed == 1


async def test_preferences_open_with_a_language_that_only_a_later_version_has(world):
    database, user = world.env.bot.database, world.ann.id
    await database.write(lambda db: preferences.change_profile(db, user, language="eo"))
    page = await world.ann.do("me")
    await world.ann.tap(page, "Turn notices: on")
    assert "Turn notices: off" in page.buttons


async def test_forget_erases_preferences(world, sql):
    await world.ann.tap(await world.ann.do("me"), "Turn notices")
    assert sql("SELECT user_id FROM profiles") == [(world.ann.id,)]
    await world.ann.tap(await world.ann.do("forget"), "Erase")
    assert sql("SELECT user_id FROM profiles") == []


@pytest.mark.parametrize("timer", [180, 3600, 86400, 0])
async def test_one_notice_after_a_minute_with_text_that_stays_until_it_is_spent(world, timer):
    await world.mod.do("settings", timer=timer)
    await world.begin(world.ann, world.bob, hands=HANDS)
    await world.env.advance_time(61)
    [notice] = notices(world)
    assert f"<@{world.ann.id}>" in notice.json["content"]
    assert f"<#{world.channel.id}>" in notice.json["content"]
    await world.restart()
    await world.bob.tap(notice, "My hand")
    assert [message.id for message in notices(world)] == [notice.id]
    await world.bob.leave()
    assert not notices(world)


async def test_a_rematch_invites_the_others_once(world):
    result = await world.quick_game(world.ann, world.bob)
    await world.ann.tap(result, "Rematch")
    [notice] = notices(world)
    assert [user["id"] for user in notice.json["mentions"]] == [str(world.bob.id)]
    await world.bob.tap(notice, "Decline")
    await world.ann.do("stop")
    await world.ann.tap(result, "Rematch")
    assert not notices(world)


async def test_accepting_a_rematch_deals(world):
    await world.ann.tap(await world.quick_game(world.ann, world.bob), "Rematch")
    assert "My hand" in (await world.bob.tap(notices(world)[0], "Accept")).buttons
    assert (len(world.public()), notices(world)) == (2, [])


async def test_hands_by_dm_stop_and_start_in_the_middle_of_a_game(world):
    await world.begin(world.ann, world.bob, hands=HANDS)
    page, [dm] = await world.bob.do("me"), world.bob.dms
    await world.bob.tap(page, "Hands by DM")
    off = dm.text
    await world.ann.do("ask", rank="7")
    assert (dm.text, dm.buttons, "_of_" in off) == (off, {}, False)
    await world.bob.tap(page, "Hands by DM")
    assert dm.ranks


async def test_off_and_on_tries_closed_dms_again_in_the_middle_of_a_game(world):
    path = f"/channels/{world.bob.user.dm_channel.id}/messages"
    world.env.inject_error("POST", path, status=403, code=50007)
    await world.begin(world.ann, world.bob)
    page = await world.bob.do("me")
    assert not world.bob.dms
    for _ in range(2):
        await world.bob.tap(page, "Hands by DM")
    assert len(world.bob.dms) == 1
