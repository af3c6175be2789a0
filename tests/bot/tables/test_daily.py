import re
from dataclasses import astuple
from itertools import product
from random import Random

import pytest

from bot.storage import dailies, games, retention, saves
from gofish_core import choose
from tests.bot.storage.test_retention import forget, mentions
from tests.bot.world import Person

HOUR, DAY = 3600, 86400  # the simulator's clock starts at midnight, on a Thursday


async def stored(world, panel):
    table_id = int(panel.buttons["Log"].split(":")[1])
    return await world.env.bot.database.read(lambda db: games.load(db, table_id))


async def play(world, person, moves=999, **where):
    """Ask the first player for the lowest rank, then the next, and so on."""
    return await play_on(person, await person.do("daily", **where), moves)


def board(result, title):
    """A board's rows, each as its place, its books and its name."""
    rows = result.text.partition(title)[2].partition("**This")[0]
    found = re.findall(r"#(\d+)\*\* · (\d+) book.* · (.*)", rows)
    return [(int(place), int(books), name) for place, books, name in found]


async def play_on(person, panel, moves=999):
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
    await world.restart(down=DAY + HOUR)
    next_day = (await stored(world, await world.mod.do("daily"))).game.deck
    assert len({game.deck, other_secret, next_day}) == 3


async def test_the_result_the_share_the_streak_and_the_next_day(world, sql):
    result = await play(world, world.ann)
    table = await stored(world, result)
    books = len(table.game.sets[0])
    assert all(text in result.text for text in (f"**{books} book", "1 day", "Ann"))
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
    await world.restart(down=DAY + HOUR)
    assert "move 0" in (await world.ann.tap(result, "Replay")).text
    assert "2 days" in (await play(world, world.ann)).text
    await forget(world.ann)
    assert mentions(sql, world.ann) == []


async def test_whoever_makes_the_asks_of_hard_gets_the_books_that_it_is_said_to_get(world):
    panel = await world.ann.do("daily")
    while not (table := await stored(world, panel)).ending:
        target, rank = astuple(choose(table.game.view(0), "hard", Random()))
        if (name := table.seats[target].name) in panel.buttons:
            await world.ann.tap(panel, name)
        await world.ann.tap(panel, str(rank))
    assert re.search(r"computer got (\d+)", panel.text)[1] == str(len(table.game.sets[0]))


async def test_the_standings_put_most_books_first_and_hold_only_that_place_and_day(world):
    def scores(db):
        for day, place, user, books in [
            *((5, 1, user, books) for user, books in enumerate([3, 9, None, 3, 0])),
            (5, 2, 5, 13),
            (6, 1, 6, 13),
        ]:
            dailies.begin(db, day, user, table_id=user)
            dailies.show_in(db, day, place, user, "")
            if books is not None:
                dailies.finish(db, day, user, books)
        return [(score.place, score.user) for score in dailies.standings(db, range(5, 6), 1, 10, 0)]

    assert await world.env.bot.database.write(scores) == [(1, 1), (2, 0), (2, 3), (4, 4)]


async def test_what_messages_are_drawn_from_does_not_hold_the_days_seed(world):
    table = await stored(world, await world.ann.do("daily"))
    seed = saves.encode(table.occasion.seed)
    assert (seed in saves.dump(table), seed in saves.encode(table.public.facts())) == (True, False)


async def test_a_new_preference_holds_in_a_deal_that_is_under_way(world):
    panel = await world.ann.do("daily")
    await world.ann.do("words", enabled=True)
    await world.ann.tap(panel, "Refresh")
    assert "Your hand:" in panel.text


async def test_a_typed_ask_never_plays_the_daily_deal_or_guesses_between_games(world):
    await world.ann.do("daily")
    for channel in (None, "dm"):
        assert "/gofish daily" in await world.ann.refused("ask", channel=channel, rank="7")
    await world.begin(world.ann, world.bob, hands=["7H 2C", "7C 8C"])
    assert "several games" in await world.ann.refused("ask", channel="dm", rank="7")


async def test_a_streak_is_the_days_finished_in_a_row_in_whatever_order(world):
    def streaks(db):
        for day in (1, 3, 2, 5):
            dailies.begin(db, day, 1, table_id=day)
            dailies.finish(db, day, 1, books=0)
        return [dailies.streak(db, day, 1) for day in range(1, 6)]

    assert await world.env.bot.database.write(streaks) == [1, 2, 3, 0, 1]


async def test_an_attempt_that_is_left_lying_closes_with_no_score(world, sql):
    panel = await play(world, world.ann, moves=2)
    await world.env.advance_time(DAY + HOUR + 1)
    assert (await stored(world, panel)).ending
    assert sql("SELECT books, streak FROM dailies") == [(None, None)]


async def test_attempts_and_the_names_in_their_standings_expire(world, sql):
    await play(world, world.ann)
    for days, kept in ((29, True), (3, False)):
        await world.restart(down=days * 86400)
        await world.env.advance_time(5)
        for table in ("dailies", "daily_names"):
            assert bool(sql(f"SELECT day FROM {table}")) == kept


async def test_a_streak_is_longer_than_the_days_that_are_kept(world):
    def sixty_days(db):
        for day in range(100, 160):
            dailies.begin(db, day, 1, table_id=day)
            dailies.finish(db, day, 1, books=0)
            retention.expire(db, day * DAY, month=1)
        return dailies.attempt(db, 100, 1), dailies.streak(db, 159, 1)

    assert await world.env.bot.database.write(sixty_days) == (None, 60)


async def test_an_attempt_is_resumed_after_midnight_and_keeps_the_streak(world):
    await world.restart(down=DAY - 120)
    begun = await stored(world, await play(world, world.ann, moves=1))
    await world.env.advance_time(240)
    resumed = await play(world, world.ann)
    assert ((await stored(world, resumed)).id, "1 day" in resumed.text) == (begun.id, True)
    assert "Streak: 2 days" in (await play(world, world.ann)).text


@pytest.mark.parametrize("timers", ["run", "are late"])
async def test_no_attempt_can_be_finished_once_the_cards_are_face_up(world, sql, timers):
    await world.restart(down=DAY - 600)
    result, waiting = await play(world, world.bob), await play(world, world.ann, moves=1)
    await world.env.advance_time(660)
    for label in ("Replay", "Review"):
        assert "still playing" in (await world.bob.tap(result, label)).text
    if timers == "are late":
        sql("UPDATE games SET due = due + 9999")
    await world.env.advance_time(HOUR)
    assert "as they were dealt" in (await world.bob.tap(result, "Replay")).text
    assert "did not finish" in (await play_on(world.ann, waiting)).text
    assert [name for *_, name in board(waiting, "This deal")] == ["Bob"]
    assert waiting.text.count("Ann (you)") == 2


@pytest.mark.parametrize("moves", [0, 999])
async def test_an_erasure_buys_no_second_attempt_and_its_hash_goes_with_the_day(world, sql, moves):
    await play(world, world.ann, moves)
    for _ in range(2):
        await forget(world.ann)
        assert not (await world.ann.do("daily")).buttons
    assert mentions(sql, world.ann) == []
    await world.restart(down=DAY)
    await world.env.advance_time(5)
    assert (await world.ann.do("daily")).ranks
    assert sql("SELECT * FROM erased_dailies") == []


async def test_both_boards_show_the_reader_and_the_week_adds_up_from_monday(world):
    def others(db):
        for user, day in product(range(1, 13), (today - 4, today - 3, today)):  # Sunday, Monday
            dailies.begin(db, day, user, table_id=user)
            dailies.finish(db, day, user, books=13)
            dailies.show_in(db, day, world.guild.id, user, f"P{user}")

    today = int(world.env.now().timestamp() // DAY)
    await world.env.bot.database.write(others)
    result = await play(world, world.ann)
    own = 13, len((await stored(world, result)).game.sets[0]), "Ann (you)"
    assert board(result, "This deal") == [*((1, 13, f"P{n}") for n in range(1, 11)), own]
    assert board(result, "This week") == [*((1, 26, f"P{n}") for n in range(1, 11)), own]


@pytest.mark.parametrize("change", ["rename", "unrank", "ban"])
async def test_the_boards_follow_a_new_name_an_unranking_and_a_ban(world, change):
    zed = Person(world, "Zed")
    for person in (zed, world.ann):
        await play(world, person)
    if change == "rename":
        world.env.backend.guilds[world.guild.id].members[zed.id].nick = "Zoe"
        await zed.do("help")
    elif change == "unrank":
        await world.mod.do("unrank", user=zed.member)
        await zed.do("daily")
    else:
        world.env.backend.apply_ban(world.guild.id, zed.id, None)
        await world.env.settle()
    shown = (await world.ann.do("daily")).text
    assert (shown.count("Zed"), shown.count("Zoe")) == (0, 2 if change == "rename" else 0)


async def test_help_in_a_dm_tells_the_rules_of_ones_game_while_a_daily_is_open(world):
    await world.ann.do("daily")
    await world.begin(world.ann, world.bob, rules="pairs")
    assert f"<#{world.channel.id}>: pairs" in await world.ann.refused("help", channel="dm")


async def test_an_unranking_holds_for_every_deal_so_far_and_for_none_after(world):
    await play(world, world.ann)
    await world.restart(down=DAY + HOUR)
    await play(world, world.ann, channel="dm")
    await world.mod.do("unrank", user=world.ann.member)
    own = await world.ann.do("daily")
    assert (board(own, "This deal"), board(own, "This week"), own.text.count("(you)")) == (
        [],
        [],
        2,
    )
    await world.restart(down=DAY)
    result = await play(world, world.ann)
    assert board(result, "This week") == board(result, "This deal") != []
