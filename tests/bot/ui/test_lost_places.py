"""Messages, permissions and channels that go away during a game."""

HANDS = ["7H 2C 3C", "7C 2D 3D"]


async def test_a_deleted_table_comes_back_on_the_next_move(world):
    table = await world.begin(world.ann, world.bob, hands=HANDS)
    await world.mod.member.delete(table.handle)
    await world.ann.tap(world.ann.dms[0], "7")
    assert "Ann asked Bob for 7s" in world.table.story
    assert len(world.public()) == 1


async def test_a_deleted_channel_closes_its_game(world, sql):
    await world.begin(world.ann, world.bob)
    world.env.backend.delete_channel(world.channel.id)
    await world.env.settle()
    assert "its channel is gone" in world.bob.dms[0].text
    assert sql("SELECT open_channel FROM games") == [(None,)]


async def test_a_channel_deleted_while_the_bot_was_down_closes_at_the_next_move(world):
    await world.begin(world.ann, world.bob, hands=HANDS)
    await world.restart()
    world.env.inject_error(
        "*", f"/channels/{world.channel.id}/*", status=404, code=10003, times=None
    )
    await world.ann.tap(world.ann.dms[0], "7")
    assert "its channel is gone" in world.bob.dms[0].text


async def test_without_permissions_commands_work_and_say_what_is_missing(world):
    await world.begin(world.ann, world.bob, hands=HANDS)
    await world.restart()
    world.env.inject_error(
        "*", f"/channels/{world.channel.id}/*", status=403, code=50001, times=None
    )
    calls = len(world.env.http_requests)
    await world.ann.tap(world.ann.dms[0], "7")
    await world.ann.tap(world.ann.dms[0], "2")
    assert "with View Channel" in world.ann.dms[0].text
    assert (
        sum(
            c.method == "PATCH" and f"/channels/{world.channel.id}" in c.path
            for c in world.env.http_requests[calls:]
        )
        == 2
    )
    assert "for 3s and got 1" in (await world.ann.do("ask", rank="3")).story
    assert "cannot update" not in (await world.ann.do("hand")).text


async def test_the_table_catches_up_once_a_permission_is_back(world):
    await world.begin(world.ann, world.bob, hands=HANDS)
    await world.restart()
    world.env.inject_error("PATCH", f"/channels/{world.channel.id}/*", status=403, code=50013)
    for rank in "72":
        await world.ann.tap(world.ann.dms[0], rank)
    assert "2s" in world.table.story


async def test_start_posts_a_deleted_lobby_again_and_links_to_that(world):
    lobby = await world.ann.do("start")
    await world.mod.member.delete(lobby.handle)
    pointer = await world.bob.do("start")
    assert "Deal" in world.table.buttons
    assert f"/{world.table.id})" in pointer.text
