"""Where only an account has the app: no channel call, no DM, and most people have no commands."""

import re

import pytest

from tests.messages import buttons_of, text_of

from .gateway import FOREIGN, GROUP, MUTED, UNHEARD
from .loopback import MODERATOR, until


def counted(discord):
    return [c.path for c in discord.rest.calls if c.path.startswith(("/channels", "/users/@me/c"))]


def newest(discord, channel):
    return discord.seen_by(None, channel)[-1]


async def begin(discord, players, channel):
    table = await players.begin(channel, 10, 11, wait=False)
    for user in (10, 11):
        await discord.tap(user, table, "My hand")
    return {user: (await until(lambda u=user: discord.seen_by(u, channel)))[0] for user in (10, 11)}


async def tap_a_move(discord, players, channel, panels):
    table = players.state(channel)
    user, move = players.plan(table)
    if not buttons_of(panels[user], f"ask:{table.id}:{user}:{table.move}:"):
        await discord.tap(user, panels[user], "Refresh")
    await players.tap(table, user, move, panels[user])


@pytest.mark.parametrize("channel", [GROUP, FOREIGN])
async def test_a_whole_game_by_buttons_through_a_restart_and_a_week(discord, players, sql, channel):
    async with discord.bot():
        panels = await begin(discord, players, channel)
        for _ in range(4):
            await tap_a_move(discord, players, channel, panels)
    discord.rest.expired.update(discord.rest.tokens)

    def a_week_ago(table):
        table.since, table.active = table.since - 7 * 86400, table.active - 7 * 86400

    players.rewrite(channel, a_week_ago)
    sql("UPDATE games SET due = 1")
    async with discord.bot():
        await discord.quiet()
        table = players.state(channel)
        await tap_a_move(discord, players, channel, panels)
        await players.caught_up(table.id)
        while players.state(channel):
            await tap_a_move(discord, players, channel, panels)
        await until(lambda: any("🏆" in text_of(m) for m in discord.seen_by(None, channel)))
        assert "user11" in (await discord.slash(10, channel, "leaderboard")).text
        for elsewhere in (1, discord.rest.dm_of(10), GROUP + FOREIGN - channel):
            assert "user11" not in (await discord.slash(10, elsewhere, "leaderboard")).text
    assert counted(discord) == []


async def test_a_group_has_no_turn_timer_and_counts_as_idle_only_after_a_day(discord, players, bot):
    def twenty_hours_pass(table):
        table.since, table.active = table.since - 20 * 3600, table.active - 20 * 3600

    table = await players.begin(GROUP, 10, 11, wait=False)
    assert "<t:" not in text_of(table)
    for still_open in (True, False):
        players.rewrite(GROUP, twenty_hours_pass)
        await players.end(GROUP, 12)
        assert bool(players.state(GROUP)) == still_open


async def test_someone_without_the_app_leaves_and_is_forgotten_by_buttons(discord, players, bot):
    await begin(discord, players, GROUP)
    more = (await discord.tap(11, newest(discord, GROUP), "More")).message
    forget = (await discord.tap(11, more, "Forget me")).message
    await discord.tap(11, more, "Leave the game")
    await discord.tap(11, more, "Leave")
    await until(lambda: "user11 left" in text_of(newest(discord, GROUP)))
    await discord.tap(11, forget, "Erase")
    assert not players.state(GROUP).person(11)


async def test_a_challenge_in_a_friends_dm_pings_by_token(discord, players, bot):
    lobby = await discord.slash(10, GROUP, "challenge", player=11)
    closes = int(re.search(r"<t:(\d+)", lobby.text)[1])
    assert closes == int(players.state(GROUP).active) + 15 * 60
    notice = await until(lambda: "<@11>" in text_of(m := newest(discord, GROUP)) and m)
    await discord.tap(11, notice, "Accept")
    assert players.state(GROUP).game
    assert counted(discord) == []


async def test_a_table_that_discord_makes_private_is_explained(discord, bot):
    await discord.slash(10, MUTED, "start")
    await until(lambda: "Use External Apps" in text_of(discord.seen_by(10, MUTED)[-1]))


async def test_one_player_whose_answers_are_private_cannot_take_the_table(discord, players, bot):
    table = await players.begin(FOREIGN, 10, UNHEARD, wait=False)
    await discord.quiet()
    discord.rest.expired.update(discord.rest.tokens)
    await discord.tap(UNHEARD, table, "Log")
    more = (await discord.tap(UNHEARD, table, "More")).message
    for label in ("Leave the game", "Leave"):
        await discord.tap(UNHEARD, more, label)
    await discord.quiet()
    await discord.tap(10, table, "My hand")
    await discord.quiet()
    assert [m for m in discord.seen_by(None, FOREIGN) if "user7 left" in text_of(m)]


async def test_commands_are_offered_to_accounts_and_the_link_is_printed(discord, bot):
    for command in discord.rest.commands:
        assert (command["integration_types"], command["contexts"]) == ([0, 1], [0, 1, 2])
    assert "integration_type=1" in discord.log


async def test_a_tap_on_an_old_copy_of_the_lobby_clears_it_and_shows_what_it_did(discord, players):
    async with discord.bot():
        lobby = (await discord.slash(10, GROUP, "start")).message
        await discord.quiet()
    old = discord.rest.create(GROUP, lobby, age=60)
    async with discord.bot():  # which has no token for either copy
        await discord.tap(11, old, "Join")
        await discord.quiet()
    assert old not in discord.seen_by(None, GROUP)
    assert "user11" in text_of(newest(discord, GROUP))


async def test_only_news_sends_a_table_anew_once_its_token_has_run_out(discord):
    async with discord.bot():
        lobby = (await discord.slash(10, GROUP, "start")).message
        await discord.quiet()
    discord.rest.expired.update(discord.rest.tokens)
    async with discord.bot():
        await discord.slash(10, GROUP, "words")
        editor = (await discord.tap(10, lobby, "House rules")).message
        await discord.quiet()
        assert discord.seen_by(None, GROUP) == [lobby]
        menu = f"option:{buttons_of(lobby)['Join'].partition(':')[2]}:0"
        await discord.tap(10, editor, custom_id=menu, values=["1"])
        await until(lambda: "Rules: pairs" in text_of(newest(discord, GROUP)))


async def test_a_manager_is_told_why_a_server_without_the_bot_has_no_defaults(discord, bot):
    assert "has added the bot" in (await discord.slash(MODERATOR, FOREIGN, "settings")).text


async def test_in_a_group_a_bystander_ends_a_stalled_game_by_buttons(discord, players, bot):
    def a_day_passes_after_the_notice(table):
        table.since -= 86401
        table.give_notice()

    await players.begin(GROUP, 10, 11, wait=False)
    await players.step(GROUP)
    players.rewrite(GROUP, a_day_passes_after_the_notice)
    staller = players.state(GROUP).mover.name
    more = (await discord.tap(12, newest(discord, GROUP), "More")).message
    assert f"{staller} is away" in (await discord.tap(12, more, "End the game")).text
    await discord.tap(12, more, "End the game")
    assert not players.state(GROUP)
    assert not re.search("by DM|/gofish settings", (await discord.slash(10, GROUP, "help")).text)
