import discord

from bot.tables import limits
from tests.bot.world import Person


async def test_the_lobby_seats_people_and_computers(world):
    ann, bob = world.ann, world.bob
    lobby = await ann.do("start", computers=1, level="easy")
    assert {"Join", "Leave", "Add computer", "Deal"} <= set(lobby.buttons)
    await bob.tap(lobby, "Join")
    await ann.tap(lobby, "Add computer")
    for label in ("Add computer", "Remove computer"):
        assert "up to the host" in (await bob.tap(lobby, label)).text
    assert "- Ann (host)\n- 🤖 Marlin (easy)\n- Bob\n- 🤖 Coral (easy)" in lobby.text
    assert "already have a seat" in (await bob.tap(lobby, "Join")).text
    assert "not playing" in (await world.cy.tap(lobby, "Add computer")).text
    assert "not dealt yet" in await bob.refused("hand")
    await ann.tap(lobby, "Leave")
    assert "Ann" not in lobby.text
    assert "Bob (host)" in lobby.text
    await bob.tap(lobby, "Leave")
    assert "lobby is closed" in lobby.text
    assert not (await ann.do("start")).private


async def test_a_full_table_gives_a_computers_seat_to_a_person_and_then_refuses(world):
    assert "only to 5" in await world.ann.refused("start", rules="rosetta", computers=5)
    lobby = await world.ann.do("start", rules="rosetta", computers=4)
    assert "these rules seat 5" in (await world.ann.tap(lobby, "Add computer")).text
    for person in (world.bob, world.cy, world.mod, Person(world, "Di")):
        await person.tap(lobby, "Join")
    assert "🤖" not in lobby.text
    assert "full" in (await Person(world, "Ed").tap(lobby, "Join")).text


async def test_any_player_may_deal_once_the_host_is_idle(world):
    lobby = await world.ann.do("start")
    await world.bob.tap(lobby, "Join")
    assert "up to the host, Ann" in (await world.bob.tap(lobby, "Deal")).text
    world.guild.remove_member(world.ann.member)
    await world.env.advance_time(61)
    assert "not playing" in (await world.cy.tap(lobby, "Deal")).text
    await world.bob.tap(lobby, "Deal")
    assert "My hand" in lobby.buttons


async def test_a_lobby_closes_after_fifteen_idle_minutes(world):
    lobby = await world.ann.do("start")
    await world.env.advance_time(600)
    await world.bob.tap(lobby, "Join")
    await world.env.advance_time(890)
    assert "Deal" in lobby.buttons
    await world.env.advance_time(20)
    assert "lobby is closed" in lobby.text
    assert not (await world.cy.do("start")).private


async def test_a_second_start_points_to_the_first_and_offers_a_thread(world):
    lobby = await world.ann.do("start")
    offer = await world.bob.do("start", rules="rosetta", computers=2, level="hard")
    assert offer.private
    assert f"{world.channel.id}/{lobby.id}" in offer.text
    await world.bob.tap(offer, "New table in a thread")
    [thread] = world.channel.threads
    assert f"<#{thread.id}>" in offer.text
    second = world.table_in(thread)
    assert all(text in second.text for text in ("Bob (host)", "Coral (hard)", "Rules: rosetta"))
    await world.bob.tap(second, "Deal")
    assert "My hand" in second.buttons
    assert "Deal" in lobby.buttons


async def test_no_thread_is_offered_where_the_bot_may_not_make_one(world):
    denied = discord.PermissionOverwrite(create_public_threads=False)
    channel = world.guild.create_text_channel(
        "plain", overwrites={world.guild.default_role: denied}
    )
    await world.ann.do("start", channel)
    pointer = await world.bob.do("start", channel)
    assert "already a table" in pointer.text
    assert not pointer.buttons


async def test_a_thread_that_cannot_be_made_says_what_is_missing(world):
    await world.ann.do("start")
    offer = await world.bob.do("start")
    world.env.inject_error("POST", "/channels/*/threads", status=403, code=50013)
    await world.bob.tap(offer, "New table")
    assert "Create Public Threads" in offer.text


async def test_every_house_rule_is_set_from_the_lobby_and_stated(world):
    lobby = await world.ann.do("start", computers=4)
    await world.bob.tap(lobby, "Join")
    assert "up to the host" in (await world.bob.tap(lobby, "House rules")).text
    editor = await world.ann.tap(lobby, "House rules")
    assert "only to 5" in (await world.ann.pick(editor, "Rules: rosetta")).text
    rules = [
        "Everyone is dealt 6 cards.",
        "A set is a pair.",
        "You may ask for any rank while the pond lasts.",
        "A catch ends your turn.",
        "A draw always ends your turn.",
        "You lay sets when you choose, before you ask.",
        "The game ends when a hand or the pond is empty.",
    ]
    for rule in ["An empty hand draws up to 7", "Whoever runs out", *rules]:
        await world.ann.pick(editor, rule)
        assert rule in lobby.text
    await world.ann.tap(lobby, "Deal")
    helped = await world.cy.refused("help")
    assert all(rule in lobby.text and rule in helped for rule in [*rules, "Most sets wins."])
    assert "already dealt" in (await world.ann.pick(editor, "A set is a book")).text


async def test_server_defaults_need_manage_server_and_outlast_a_restart(world):
    assert "Manage Server" in await world.ann.refused("settings", rules="pairs")
    editor = await world.mod.do("settings", rules="pairs", level="hard")
    await world.mod.pick(editor, "A turn may take an hour")
    await world.mod.pick(editor, "You must hold")
    await world.restart()
    assert "You must hold the rank" in await world.ann.refused("help")
    lobby = await world.ann.do("start", computers=1)
    assert all(text in lobby.text for text in ("A set is a pair", "an hour", "Marlin (hard)"))
    assert "classic" in await world.bob.refused("help", channel="dm")


async def test_a_rematch_waits_for_everyone_and_rotates_who_starts(world):
    result = await world.quick_game(world.ann, world.bob)
    assert "for those who played" in (await world.cy.tap(result, "Rematch")).text
    lobby = await world.ann.tap(result, "Rematch")
    assert "Bob (invited)" in lobby.text
    assert "already have a seat" in (await world.ann.tap(result, "Rematch")).text
    table = await world.bob.tap(result, "Rematch")
    assert "Bob's turn" in table.text
    assert "Rules: house" in table.text
    assert [message.id for message in world.public()] == [result.id, table.id]


async def test_a_rematch_starts_from_the_hand_panel_too(world):
    await world.begin(world.ann)
    panel = await world.ann.do("hand")
    result = await world.finish()
    assert "nothing to review" in (await world.cy.tap(result, "Review")).text
    assert "My hand" in (await world.ann.tap(panel, "Rematch")).buttons


async def test_a_rematch_can_go_ahead_without_someone(world):
    lobby = await world.bob.tap(await world.quick_game(world.ann, world.bob), "Rematch")
    await world.bob.tap(lobby, "Deal")
    assert "Marlin" in lobby.text
    assert "Ann" not in lobby.text
    assert len(world.ann.dms) == 1


async def test_one_person_sits_at_only_so_many_tables(world, monkeypatch):
    channels = [world.guild.create_text_channel(f"c{n}") for n in range(limits.OPEN_TABLES)]
    for channel in channels:
        await world.ann.do("start", channel)
    assert "at 10 tables" in await world.ann.refused("start")
    lobby = await world.bob.do("start")
    assert "at 10 tables" in (await world.ann.tap(lobby, "Join")).text
    await world.ann.do("stop", channels[0])
    monkeypatch.setattr(limits, "TABLES_A_DAY", 10)
    assert "10 tables in a day" in (await world.ann.tap(lobby, "Join")).text
    await world.restart(down=86000)
    assert "10 tables in a day" in (await world.ann.tap(lobby, "Join")).text
    await world.env.advance_time(401)
    assert not (await world.ann.tap(lobby, "Join")).private


async def test_an_idle_hosts_house_rules_stay_theirs(world):
    lobby = await world.ann.do("start")
    await world.bob.tap(lobby, "Join")
    await world.env.advance_time(61)
    assert "up to the host" in (await world.bob.tap(lobby, "House rules")).text


async def test_a_deal_that_would_end_the_game_is_dealt_again(world):
    await world.begin(
        world.ann,
        world.bob,
        hands=["7H 7C", "8C 9C"],
        house=["Whoever runs out", "A set is a pair"],
    )
    table = await world.state()
    assert not table.ending
    assert table.game.hand(0).count(5) < 2


async def test_rules_that_end_every_deal_are_refused_in_the_lobby(world):
    house = ["Everyone is dealt 13", "The game ends when a hand or the pond"]
    lobby = await world.begin(world.ann, world.bob, computers=2, house=house)
    assert "end the game as it is dealt" in world.ann.notes[-1].text
    assert "Deal" in lobby.buttons


async def test_whoever_was_removed_cannot_call_a_rematch(world):
    await world.begin(world.ann, world.bob)
    await world.mod.remove("Bob")
    result = await world.mod.end_game()
    assert (await world.bob.tap(result, "Rematch")).private
    assert (await world.state()).ending
