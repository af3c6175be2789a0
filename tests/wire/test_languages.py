"""Who reads which language."""

import re

import pytest
from discord import Locale

from bot.refusals import Refusal
from gofish_core.text import Words
from tests.catalogues import TRANSLATED
from tests.messages import buttons_of, parts

from .loopback import MODERATOR, until


def speaks(message, code, label="Log"):
    return Words(code).say(label) in buttons_of(message)


async def pick(discord, user, message, label):
    for menu in parts(message["components"]):
        for option in menu.get("options", []):
            if label in option["label"]:
                return await discord.tap(
                    user, message, custom_id=menu["custom_id"], values=[option["value"]]
                )
    raise AssertionError(label)


async def test_each_reader_gets_their_own_and_the_table_its_hosts_or_servers(discord, players):
    discord.locales = {10: "ja", 11: "es-419", 12: "it"}
    async with discord.bot():
        lobby = (await discord.slash(10, 1, "start")).message
        for user in (11, 12):
            await discord.tap(user, lobby, Words("ja").say("Join"))
        await discord.tap(10, lobby, Words("ja").say("Deal"))
        await players.caught_up(players.state(1).id)
    async with discord.bot():
        table = (await players.step(1)).message
        await players.caught_up(players.state(1).id)
        assert speaks(table, "ja")
        for user, code in {10: "ja", 11: "es", 12: "en"}.items():
            assert speaks(discord.dms(user)[0], code, "Refresh")
        await pick(discord, 12, (await discord.slash(12, 1, "me")).message, "Русский")
        await until(lambda: speaks(discord.dms(12)[0], "ru"))
        assert Words("ru").say("Erase everything") in buttons_of(
            (await discord.slash(12, 1, "forget")).message
        )
        await pick(
            discord, MODERATOR, (await discord.slash(MODERATOR, 1, "settings")).message, "Deutsch"
        )
        assert speaks((await discord.slash(10, 3, "start")).message, "de", "Join")


async def test_descriptions_and_choices_are_localised_within_limits_and_names_are_not(discord, bot):
    def walk(options):
        for option in options:
            yield option
            yield from walk(option.get("options", []) + option.get("choices", []))

    for command in discord.rest.commands:
        size = 0
        for part in walk([command]):
            key = "description" if "description" in part else "name"
            said = part[f"{key}_localizations"]
            assert len(said) == len(TRANSLATED) + 1  # Spanish has two locales
            assert all(Locale(locale) and 0 < len(text) < 100 for locale, text in said.items()), (
                said
            )
            assert key == "name" or not part.get("name_localizations")
            size += (
                len(part["name"]) + len(str(part.get("value", ""))) + max(map(len, said.values()))
            )
        assert size < 8000


async def test_a_new_language_heard_in_a_dm_leaves_a_servers_nickname(discord, players, bot):
    discord.names[10] = "Nickname"
    await players.begin(1, 10, 11)
    discord.names[10], discord.locales[10] = "Own name", "de"
    await discord.slash(10, discord.rest.dm_of(10), "me")
    person = players.state(1).person(10)
    assert (person.name, person.locale) == ("Nickname", "de")


@pytest.mark.parametrize("known_from", ["a command", "an earlier game", "their preferences"])
async def test_a_challenge_pings_in_its_readers_language(discord, players, known_from):
    discord.locales = {10: "ja", 11: "de"}
    async with discord.bot():
        if known_from == "an earlier game":
            await discord.slash(11, 2, "start")
        elif known_from == "their preferences":
            await pick(discord, 11, (await discord.slash(11, 1, "me")).message, "Deutsch")
    async with discord.bot():
        if known_from == "a command":
            await discord.slash(11, 1, "help")
        await discord.slash(10, 1, "challenge", player=11)
        [notice] = await until(lambda: [m for m in discord.seen_by(None, 1) if m["content"]])
    assert speaks(notice, "de", "Accept")
    assert not re.search("[ぁ-ん]", notice["content"])


async def test_a_table_keeps_its_language_and_each_ping_has_its_readers(discord, players, bot):
    def said(code, message, user):
        facts = {"users": f"<@{user}>", "channel": 1, "host": "user10"}
        return Words(code).say(message, **facts)

    discord.locales, ja = {10: "ja", 11: "de", 12: "fr"}, Words("ja").say
    lobby = (await discord.slash(10, 1, "start")).message
    for user, label in [(11, "Join"), (12, "Join"), (10, "Leave")]:
        await discord.tap(user, lobby, ja(label))
    assert speaks(lobby, "ja", "Join")
    await discord.tap(10, lobby, ja("Join"))
    await discord.tap(11, lobby, ja("Deal"))
    assert f"**{ja('My hand')}**" in (await discord.slash(11, 1, "help")).text
    await discord.tap(MODERATOR, (await discord.slash(MODERATOR, 1, "stop")).message, "End")
    await discord.quiet()
    await discord.tap(10, discord.seen_by(None, 1)[-1], ja("Rematch"))
    [notice] = await until(lambda: [m for m in discord.seen_by(None, 1) if m["content"]])
    rematch = "{users}, {host} wants a Go Fish rematch in <#{channel}>."
    assert set(notice["content"].splitlines()) == {said("de", rematch, 11), said("fr", rematch, 12)}


def test_no_refusal_names_a_button_of_the_table():
    assert [refusal for refusal in Refusal if "**" in refusal.value] == []


async def test_an_erased_player_is_renamed_in_the_tables_language(discord, players, bot):
    discord.locales[11] = "de"
    await players.begin(1, 10, 11, wait=False)
    question = (await discord.slash(11, 1, "forget")).message
    await discord.tap(11, question, Words("de").say("Erase everything"))
    assert {player.name for player in players.state(1).seats} == {"user10", "Former player"}
