"""What one look at a phone should tell."""

import re

from tests.messages import parts

HANDS = ["JH JS 2C KC", "JC 8C 9C 10C"]


def menus(message):
    return [part for part in parts(message.json["components"]) if part["type"] == 3]


async def test_a_turn_is_one_line_and_a_loss_stands_out(world):
    await world.begin(world.ann, world.bob, hands=HANDS, pond="3C")
    for rank in "JK":
        await world.ann.do("ask", rank=rank)
    assert "Ann: 🔻\xa0**took your J** ❌\xa0no K from **you**, drew\n" in world.bob.dms[0].text
    assert "three_of_clubs" not in world.bob.dms[0].text + world.table.text


async def test_ask_gives_one_panel_that_shows_the_draw(world):
    await world.begin(world.ann, hands=HANDS, pond="3C 4C 5C 6C", house=["A catch ends"])
    before = len(world.ann.notes)
    await world.ann.do("ask", rank="K")
    panel = world.ann.notes[-1]
    assert "drew <:three_of_clubs" in panel.text
    await world.ann.do("ask", rank="K")
    assert (len(world.ann.notes), panel.exists) == (before + 1, True)
    assert "drew <:four_of_clubs" in panel.text


async def test_hint_log_and_refresh_stay_in_one_private_message(world):
    table = await world.begin(world.ann)
    panel = await world.ann.tap(table, "My hand")
    for label in ("Hint", "Hint", "Log", "My hand", "Refresh"):
        await world.ann.tap(panel, label)
    assert panel.ranks
    await world.ann.do("hint")
    await world.ann.tap(table, "Log")
    [only] = world.ann.notes
    assert "My hand" in only.buttons


async def test_past_three_opponents_the_target_is_a_menu(world):
    await world.begin(world.ann, computers=4)
    panel = await world.ann.do("hand")
    await world.ann.pick(panel, "Ask Finn")
    await world.ann.tap(panel, panel.ranks[0])
    events = (await world.state()).game.events
    assert next(event.target for event in events if hasattr(event, "target")) == 3


async def test_the_last_row_of_controls_is_the_same_on_and_off_turn(world):
    await world.begin(world.ann, world.bob, house=["Hints are on"])
    rows = [
        [p for p in parts(who.dms[0].json["components"]) if p["type"] == 1][-1]
        for who in (world.ann, world.bob)
    ]
    assert [[b["label"] for b in row["components"]] for row in rows] == [
        ["Log", "Refresh", "Hint"]
    ] * 2


async def test_words_mode_has_no_letter_for_a_rank(world):
    await world.ann.do("words")
    await world.begin(world.ann, world.bob, hands=["JH JS QC QD KC", "JC 8C 9C 10C JD"])
    said = [await world.ann.refused("ask", rank="9"), *world.ann.dms[0].buttons]
    await world.ann.do("ask", rank="J")
    said += [world.table.text, world.ann.dms[0].text]
    assert "King" in world.ann.dms[0].buttons
    assert not re.search(r"\b[JQK]\b|<:", " ".join(said))


async def test_house_rules_open_on_three_menus_and_say_what_the_preset_is(world):
    editor = await world.ann.tap(await world.ann.do("start", rules="pairs"), "House rules")
    assert len(menus(editor)) == 3
    assert "run out first" in editor.text


async def test_the_lobby_tells_level_hints_and_rating_and_lets_a_computer_go(world):
    lobby = await world.ann.do("start", computers=1, level="cheat")
    assert all(text in lobby.text for text in ("sees every hand", "Hints are off", "not rated"))
    await world.ann.tap(lobby, "Remove computer")
    assert "will be rated if" in lobby.text


async def test_a_full_table_offers_a_new_one(world):
    await world.begin(world.ann, world.bob)
    await world.cy.tap(await world.cy.do("join"), "New table")
    assert "Cy (host)" in world.table_in(world.channel.threads[0]).text


async def test_a_series_of_rematches_keeps_score(world):
    result = await world.quick_game(world.ann, world.bob)
    for loser in (world.bob, world.ann):
        for person in (world.ann, world.bob):
            await person.tap(result, "Rematch")
        await world.step()
        result = await loser.resign()
    assert "Ann\xa02, Bob\xa01" in result.text
    assert "Ann resigned" in result.text


async def test_stats_and_the_leaderboard_can_be_shared(world):
    await world.quick_game(world.ann, world.bob)
    for page in (
        await world.bob.do("stats", user=world.ann.member),
        await world.bob.do("leaderboard"),
    ):
        shared = await world.bob.tap(page, "Share")
        assert (shared.private, "Ann" in shared.text, shared.buttons) == (False, True, {})
        assert "you" not in shared.text.lower()


async def test_replay_jumps_keeps_true_names_and_ends_on_the_result(world):
    await world.begin(world.ann, hands=HANDS, pond="3C")
    await world.ann.do("ask", rank="K")
    await world.bob.do("join")
    reader = await world.ann.tap(await world.finish(), "Replay")
    await world.ann.tap(reader, "Next")
    assert "**Marlin**" in reader.text
    assert "New:** <:three_of_clubs" in reader.text
    await world.ann.pick(reader, menus(reader)[0]["options"][3]["label"])
    assert "📚" in reader.text
    await world.ann.tap(reader, "Last")
    assert "🏆" in reader.text


async def test_advice_points_to_what_is_there(world):
    await world.begin(world.ann, world.bob, hands=["2C 10H 3C", "7C 8C 9C"])
    assert await world.ann.offered("rank", "t") == ["10s"]
    await world.mod.end_game()
    assert "is over" in await world.ann.refused("ask", rank="2")


async def test_a_game_that_ended_early_has_a_replay(world):
    await world.begin(world.ann, world.bob, hands=["7H 2C", "7C 8C"])
    await world.ann.do("ask", rank="7")
    await world.ann.resign()
    replay = await world.bob.tap(world.table, "Replay")
    await world.bob.tap(replay, "Last")
    assert "Ann asked Bob for 7s and got 1." in replay.story
    assert "Bob wins" in replay.text
