"""Things that happen at the same moment."""

import asyncio
import sqlite3
import subprocess
from contextlib import closing

import pytest

from bot.tables import limits
from bot.tables.occasions import challenge
from gofish_core import Asked, Game
from tests.decks import stacked
from tests.messages import buttons_of, text_of

from .gateway import GROUP
from .loopback import until


def asks(table):
    return sum(isinstance(event, Asked) for event in table.game.events)


def deal_a_long_game(table):
    hands = "2C 3C 4C 5C 6C 7C 8C", "9C 10C JC QC KC AC 2D"
    table.game = Game.deal(table.game.rules, 2, stacked(*hands))


async def test_a_double_tap_or_a_tap_with_an_ask_is_one_move(discord, players, bot):
    await players.begin(1, 10, 11, rules="pairs")  # here no ask earns another
    players.rewrite(1, deal_a_long_game)
    await discord.slash(10, 1, "words", enabled=False)  # any change, to redraw the hands
    await discord.quiet()
    for round in range(4):
        table = players.state(1)
        user, move = players.plan(table)
        hand = dict(players.dm(table, user))
        second = (
            players.ask(table, user, move) if round % 2 else players.tap(table, user, move, hand)
        )
        answers = await asyncio.gather(players.tap(table, user, move, hand), second)
        await discord.quiet()
        assert asks(players.state(table.id, channel=False)) == round + 1
        notes = [text_of(write) for write in discord.rest.writes[int(hand["id"])][-2:]]
        assert answers[1].private or any("⚠️" in note for note in notes)


async def test_simultaneous_starts_joins_deals_and_rematches_each_have_one_outcome(
    discord, players, bot
):
    users = range(10, 16)
    starts = await asyncio.gather(*(discord.slash(user, 1, "start") for user in users))
    [lobby] = [answer.message for answer in starts if not answer.private]
    await asyncio.gather(*(discord.tap(user, lobby, "Join") for user in [*users, *users]))
    table = players.state(1)
    assert sorted(player.user for player in table.seats) == list(users)

    discord.rest.fail("POST", "/channels/*/messages", status=429, times=4)
    before = dict(lobby)
    deals = await asyncio.gather(*(discord.tap(table.host.user, before, "Deal") for _ in range(3)))
    assert sum(answer.private for answer in deals) == 2
    await players.caught_up(table.id)
    table = players.state(1)
    assert [len(discord.dms(user)) for user in users] == [1] * 6

    result = await players.end(1)
    await asyncio.gather(*(discord.tap(user, result, "Rematch") for user in [*users, *users]))
    again = players.state(1)
    assert again.game
    assert again.seats[0].user == table.seats[1].user
    await players.caught_up(again.id)
    await until(lambda: len(discord.seen_by(None, 1)) == 2)


async def test_a_move_and_its_deadline_together_play_the_turn_once(discord, players, bot, sql):
    for channel in range(1, 9):
        await players.begin(channel, channel * 10, channel * 10 + 1, rules="pairs")
    tables = [players.state(channel) for channel in range(1, 9)]
    bot.terminate()
    await bot.wait()

    def overdue(table):
        table.since, table.notice_version = table.since - 3600, table.version

    for table in tables:
        players.rewrite(table.venue.channel, overdue)
    sql("UPDATE games SET due = 1")
    async with discord.bot():
        answers = await asyncio.gather(
            *(players.ask(t, *players.plan(t)) for t in reversed(tables))
        )
        await discord.quiet()
        for table, answer in zip(reversed(tables), answers, strict=True):
            after = players.state(table.id, channel=False)
            assert asks(after) == 1
            assert answer.private == any(person.remarks for person in after.people)


async def test_an_older_state_never_lands_on_a_newer_one(discord, players, bot):
    await players.begin(1, 10, 11)
    table_id = players.state(1).id
    for user in (10, 11):
        await discord.slash(user, 1, "hand")
    for _ in range(25):
        discord.rest.fail("PATCH", "*", delay=players.rng.uniform(0, 0.08))
    for _ in range(20):
        table = players.state(1)
        user, move = players.plan(table)
        hand = players.rng.choice([players.dm(table, user), *discord.seen_by(user, 1)])
        await (players.tap(table, user, move, hand) or players.ask(table, user, move))
        await asyncio.sleep(0.01)
    await players.caught_up(table_id)
    followed = 0
    for writes in discord.rest.writes.values():
        ids = (id for write in writes for id in list(buttons_of(write, "ask:").values())[:1])
        moves = [int(id.split(":")[3]) for id in ids]
        assert moves == sorted(moves)
        followed += len(set(moves)) > 1
    assert followed >= 2


async def test_a_rank_tapped_before_the_redraw_never_asks_the_earlier_target(discord, players, bot):
    await players.begin(1, 10, 11, 12)
    first, _, third = players.in_turn(1)
    stale = dict((await discord.slash(first, 1, "hand")).message)
    await discord.tap(first, stale, f"user{third}")
    answer = await discord.tap(first, stale, next(iter(buttons_of(stale, "ask:"))))
    assert asks(players.state(1)) == 0
    assert "played nothing" in answer.text


async def test_many_taps_for_a_thread_make_none_without_a_table(discord, players, bot, sql):
    await discord.slash(10, 1, "start")
    offers = [(await discord.slash(11, 1, "start")).message for _ in range(25)]
    discord.rest.fail("POST", "*/threads", delay=0.3, times=25)
    await asyncio.gather(*(discord.tap(11, offer, "New table") for offer in offers))
    await discord.quiet(0.5)
    threads = sum(call.path.endswith("/threads") for call in discord.rest.calls)
    assert sql("SELECT count(*) FROM games") == [(1 + threads,)]
    assert threads


@pytest.mark.sqlite
async def test_forgetting_waits_for_no_backup_and_scrubs_once_it_ends(discord, players, bot):
    def stored():  # by another process: closing a file here would drop the backup's locks
        return subprocess.check_output(["cat", *discord.folder.glob("gofish.db*")])

    await players.begin(1, 10, 11)
    with closing(sqlite3.connect(discord.folder / "gofish.db", isolation_level=None)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT count(*) FROM games").fetchall()
        erased = await discord.tap(11, (await discord.slash(11, 1, "forget")).message, "Erase")
        assert "You are erased" in erased.text
        assert (await players.step(1)).kind == 4  # not deferred
        assert b"user11" in stored()
    await until(lambda: b"user11" not in stored())


async def test_a_tap_on_a_table_that_has_just_been_replaced_is_still_answered(
    discord, players, bot
):
    old = await players.begin(GROUP, 10, 11, wait=False)
    discord.rest.delete(old["id"])
    await discord.tap(11, old, "My hand")
    [hand] = await until(lambda: discord.seen_by(11, GROUP))
    assert "_of_" in text_of(hand)


async def test_a_lobby_that_is_deleted_as_deal_is_tapped_comes_back_as_the_game(discord, bot):
    lobby = (await discord.slash(10, 1, "start")).message
    discord.rest.delete(lobby["id"])
    await discord.tap(10, lobby, "Deal")
    [table] = await until(lambda: discord.seen_by(None, 1))
    assert "My hand" in buttons_of(table)


async def test_the_limits_hold_against_many_at_once(discord, players, bot):
    def public(answers):
        return sum(not answer.private for answer in answers)

    channels = range(100, 110)
    await asyncio.gather(*(discord.slash(c, c, "challenge", player=11) for c in channels))
    sent = (discord.slash(10, c + 10, "challenge", player=c + 100) for c in channels)
    assert public(await asyncio.gather(*sent)) == challenge.UNACCEPTED
    starts = (discord.slash(12, channel, "start") for channel in range(200, 220))
    assert public(await asyncio.gather(*starts)) == limits.OPEN_TABLES
    await discord.quiet()
    pings = [m for c in channels for m in discord.seen_by(None, c) if m["content"]]
    assert len(pings) == challenge.UNACCEPTED


async def test_a_tap_on_leave_that_the_deal_has_overtaken_only_asks(discord, players, bot):
    lobby = (await discord.slash(10, 1, "start")).message
    await discord.tap(11, lobby, "Join")
    before = dict(lobby)
    await discord.tap(10, lobby, "Deal")
    page = await discord.tap(11, before, "Leave")
    assert (page.private, "Resign" in buttons_of(page.message)) == (True, True)
    assert players.state(1).person(11).playing
