from bot.storage import games
from bot.tables.daily import hard_playing
from tests.bot.storage.test_retention import forget, mentions


async def stored(world, panel):
    table_id = int(panel.buttons["Log"].split(":")[1])
    return await world.env.bot.database.read(lambda db: games.load(db, table_id))


async def play(world, person, moves=999, **where):
    """Ask the first player for the lowest rank, then the next, and so on."""
    panel = await person.do("daily", **where)
    for move in range(moves):
        if not panel.ranks:
            break
        if move % 2 and (others := [b for b in ("Marlin", "Coral") if b in panel.buttons]):
            await person.tap(panel, others[0])
        await person.tap(panel, panel.ranks[move % len(panel.ranks)])
    return panel


async def test_the_same_asks_give_the_same_game_and_a_day_has_its_own_deal(world, sql):
    ann, bob = await play(world, world.ann, 6), await play(world, world.bob, 6, channel="dm")
    game = (await stored(world, ann)).game
    assert game == (await stored(world, bob)).game
    assert (game.events[0].seat, game.seats, ann.private, "Hint" in ann.buttons) == (
        0,
        3,
        True,
        False,
    )
    assert not (await world.cy.do("start")).private
    await world.restart()
    assert (await stored(world, await world.ann.do("daily"))).game == game
    sql("DELETE FROM secrets")
    other_secret = (await stored(world, await world.mod.do("daily"))).game.deck
    await world.restart(down=86400)
    next_day = (await stored(world, await world.mod.do("daily"))).game.deck
    assert len({game.deck, other_secret, next_day}) == 3


async def test_the_result_the_share_the_streak_and_the_next_day(world, sql):
    result = await play(world, world.ann)
    table = await stored(world, result)
    books, hard = len(table.game.sets[0]), list(hard_playing(table.daily))[-1]
    assert all(text in result.text for text in (f"**{books} book", f"got {hard}", "1 day", "Ann"))
    assert (await world.ann.do("daily")).text == result.text
    shared = await world.ann.tap(result, "Share")
    assert (shared.private, shared.text.count("🟩"), shared.text.count("⬜")) == (
        False,
        books,
        13 - books,
    )
    assert "still playing" in (await world.ann.tap(result, "Replay")).text
    assert "Ann" in (await play(world, world.bob)).text
    assert "Ann" not in (await world.bob.do("daily", "dm")).text
    assert sql("SELECT count(*) FROM tallies") == [(0,)]
    await world.restart(down=86400)
    assert "move 0" in (await world.ann.tap(result, "Replay")).text
    assert "2 days" in (await play(world, world.ann)).text
    await forget(world.ann)
    assert mentions(sql, world.ann) == []


async def test_a_new_preference_holds_in_a_deal_that_is_under_way(world):
    panel = await world.ann.do("daily")
    await world.ann.do("words", enabled=True)
    await world.ann.tap(panel, "Refresh")
    assert "Your hand:" in panel.text


async def test_a_typed_ask_never_plays_the_daily_deal_or_guesses_between_games(world):
    await world.ann.do("daily")
    assert "/gofish daily" in await world.ann.refused("ask", rank="7")
    await world.begin(world.ann, world.bob, hands=["7H 2C", "7C 8C"])
    assert "several games" in await world.ann.refused("ask", channel="dm", rank="7")
