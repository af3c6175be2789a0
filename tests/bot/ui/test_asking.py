import pytest

HANDS = ["7H 7S 2C KC", "7C 8C 9C 10C", "2D JC QC QD"]


async def test_an_ask_is_answered_in_public_with_the_table(world):
    old = await world.begin(world.ann, hands=HANDS[:2], pond="3C 4C")
    table = await world.ann.do("ask", rank="Kings?")
    assert not table.private
    assert not old.exists
    for text in [
        "Ann: ❌\xa0no K from Marlin, drew\nMarlin: ",
        "Ann's turn",
        "**Ann** · ",
        " · 5 cards",
        "Pond: ",
    ]:
        assert text in table.text
    assert "3 of clubs" not in table.text


@pytest.mark.parametrize(
    ("who", "options", "why"),
    [
        ("ann", {"rank": "9"}, "You hold no 9s, so ask for a rank you hold: 2, 7, K."),
        ("ann", {"rank": "joker"}, "That is not a rank. You can ask for 2, 7, K."),
        ("ann", {"rank": "7", "player": "Zed"}, "The players are Ann, Bob, Cy."),
        ("ann", {"rank": "7", "player": "Ann"}, "cannot ask yourself"),
        ("bob", {"rank": "7"}, "It is Ann's turn"),
        ("mod", {"rank": "7"}, "not playing"),
    ],
)
async def test_a_refusal_is_private_and_changes_nothing(world, who, options, why):
    await world.begin(world.ann, world.bob, world.cy, hands=HANDS)
    version = (await world.state()).version
    assert why in await getattr(world, who).refused("ask", **options)
    assert (await world.state()).version == version


async def test_autocomplete_offers_only_what_the_caller_may_ask(world):
    assert await world.ann.offered("rank") == []
    await world.begin(world.ann, world.bob, hands=HANDS, computers=1)
    assert await world.ann.offered("rank") == ["2s", "7s", "Kings"]
    assert await world.ann.offered("rank", "sev") == ["7s"]
    assert await world.ann.offered("player") == ["Marlin (medium)", "Bob"]
    assert await world.cy.offered("rank") == []


async def test_a_private_picker_finishes_an_ask(world):
    await world.begin(world.ann, world.bob, world.cy, hands=HANDS)
    picker = await world.ann.do("ask", rank="2")
    assert (picker.private, list(picker.buttons)) == (True, ["Bob", "Cy", "Back"])
    table = await world.ann.tap(picker, "Cy")
    assert "Ann asked Cy for 2s and got 1." in table.story
    assert [message.id for message in world.public()] == [table.id]
    assert picker.ranks == ["2 ×2", "7 ×2", "K"]


async def test_the_last_target_stays_selected(world):
    table = await world.begin(world.ann, world.bob, world.cy, hands=HANDS)
    panel = await world.ann.tap(table, "My hand")
    assert "✓ Bob" in panel.buttons
    await world.ann.tap(panel, "Cy")
    await world.ann.tap(panel, "2")
    assert "Ann asked Cy for 2s" in table.story
    assert "✓ Cy" in panel.buttons
    assert "✓ Cy" in world.ann.dms[0].buttons


async def test_panels_dms_and_the_table_follow_every_move(world):
    ann, bob = world.ann, world.bob
    table = await world.begin(ann, bob, hands=HANDS[:2], pond="3C")
    mine, theirs = await ann.tap(table, "My hand"), await bob.do("hand")
    assert (mine.private, mine.ranks, theirs.ranks) == (True, ["2", "7 ×2", "K"], [])
    await ann.tap(ann.dms[0], "7")
    for hand in (mine, ann.dms[0]):
        assert "New:** <:seven_of_clubs:" in hand.text
    await ann.tap(mine, "K")
    assert "drew <:three_of_clubs:" in mine.text
    assert "New:** <:three_of_clubs:" in ann.dms[0].text
    for hand in (theirs, bob.dms[0]):
        assert "Ann asked you for 7s and got 1." in hand.story
        assert hand.ranks == ["8", "9", "10"]
    assert [message.id for message in world.public()] == [table.id]
    assert "Bob's turn" in table.text


async def test_a_panel_too_old_to_follow_refreshes_and_never_moves(world):
    await world.mod.do("settings", timer=0)
    table = await world.begin(world.ann, world.bob, hands=["7H 2C KC", "7C 2D 9C"])
    panel = await world.ann.tap(table, "My hand")
    await world.env.advance_time(1000)
    await world.ann.tap(world.ann.dms[0], "7")
    assert "for 7s" in table.story
    assert "for 7s" not in panel.story
    await world.ann.tap(panel, "2")
    assert "played nothing" in panel.text
    assert "for 7s" in panel.story
    assert (await world.state()).move == 1


async def test_a_new_panel_or_table_replaces_the_old_one(world):
    table = await world.begin(world.ann, world.bob)
    first, second = await world.ann.do("hand"), await world.ann.do("hand")
    assert (first.exists, second.exists) == (False, True)
    await world.restart()
    again = await world.cy.do("table")
    assert (table.exists, [message.id for message in world.public()]) == (False, [again.id])


async def test_a_set_is_laid_by_choice_with_a_tap(world):
    table = await world.begin(
        world.ann, world.bob, hands=HANDS[:2], rules="australian", house=["You lay sets"]
    )
    await world.ann.tap(world.ann.dms[0], "Lay 7s")
    assert "Ann: 📚\xa0pair\xa07" in table.text
    assert "Ann's turn" in table.text


async def test_hints_are_for_games_against_computers_or_by_house_rule(world):
    await world.begin(world.ann, hands=HANDS[:2])
    [hint] = world.ann.dms
    await world.ann.tap(hint, "Hint")
    assert "💡 Ask Marlin for " in hint.text
    assert "% to catch" in hint.text
    await world.bob.do("join")
    assert "Hints are off" in await world.ann.refused("hint")
    assert "Hint" not in world.ann.dms[0].buttons
    await world.mod.end_game()
    await world.begin(world.ann, world.bob, house=["Hints are on"])
    assert "Ask Bob for" in await world.ann.refused("hint")


async def test_a_cheat_is_labelled_wherever_it_is_named(world):
    await world.begin(world.ann, hands=HANDS[:2], level="cheat")
    table = await world.ann.do("ask", rank="K")
    for message in (table, world.ann.dms[0], await world.ann.tap(table, "Log")):
        assert message.text.count("Marlin") == message.text.count("Marlin (cheat)") > 0


async def test_replay_and_review_are_private_and_wait_for_the_end(world):
    result = await world.quick_game(world.ann, world.bob)
    replay = await world.cy.tap(result, "Replay")
    assert replay.private
    assert all(f"{name}:" in replay.text for name in ("seven_of_hearts", "seven_of_clubs"))
    await world.cy.tap(replay, "Next")
    assert "move 1 of 1" in replay.text
    assert "seven_of_clubs" not in replay.text
    review = await world.ann.tap(result, "Review")
    assert review.private
    assert "no clear lesson" in review.text
    assert "nothing to review" in (await world.cy.tap(result, "Review")).text


async def test_a_moment_of_a_review_opens_its_move_in_replay(world):
    ann, bob = world.ann, world.bob
    hands = ["7D 7H 7S 2C 3C", "7C 9D 9H 4C 5C", "8C 8D 6C 6D 10C"]
    await world.begin(ann, bob, world.cy, hands=hands, pond="KD QD JD AD")
    for asker, rank, target in [(ann, "2", bob), (bob, "7", world.cy), (world.cy, "8", bob)]:
        await asker.do("ask", rank=rank, player=target.user.name)
    await ann.do("ask", rank="7", player=world.cy.user.name)
    review = await ann.tap(await world.finish(), "Review")
    assert "Move 4: you asked Cy for 7s." in review.text
    replay = await ann.tap(review, "Move 4")
    assert replay.private
    assert "Replay, move 4 of" in replay.text
    assert "in review" in review.text


@pytest.mark.parametrize(("gap", "asks"), [(0.2, 1), (0.4, 1), (0.6, 2)])
async def test_a_double_tap_plays_one_turn(world, gap, asks):
    await world.begin(world.ann, hands=HANDS[:2], pond="3C 4C 5C")
    panel = await world.ann.do("hand")
    await world.ann.tap(panel, "K")
    await world.ann.tap(panel, "K", after=gap)
    assert len((await world.state()).seats[0].asks) == asks
    assert ("played nothing" in panel.text) == (asks == 1)


async def test_a_typed_ask_is_never_held_back(world):
    await world.begin(world.ann, hands=HANDS[:2], pond="3C 4C 5C")
    await world.ann.tap(world.ann.dms[0], "K")
    for _ in range(2):
        await world.ann.do("ask", rank="K")
    assert len((await world.state()).seats[0].asks) == 3


async def test_the_picker_stays_through_other_peoples_taps_and_a_notice(world):
    await world.begin(world.ann, world.bob, world.cy, hands=HANDS)
    picker = await world.ann.do("ask", rank="2")
    await world.bob.tap(world.bob.dms[0], "Ann")
    await world.env.advance_time(61)
    assert "Ann asked Cy for 2s" in (await world.ann.tap(picker, "Cy")).story
