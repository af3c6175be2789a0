"""Which words each reader gets."""

from functools import cache

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from gofish_core.text import Words, language_of

from ..model import AnyTable, Profile
from .render.options import choice_name

_DESCRIPTIONS = (
    Location.command_description,
    Location.group_description,
    Location.parameter_description,
)
_LONGEST = 100  # characters in a description or a choice


@cache
def _words(language: str, spelled: bool) -> Words:
    return Words(language, spelled=spelled)


def for_person(profile: Profile, locale: str) -> Words:
    return _words(profile.language or locale, profile.in_words)


def for_table(table: AnyTable) -> Words:
    """The server's language, else the host's. Ranks are spelled if anyone here needs that."""
    people = table.people
    host = table.host or next(iter(people), None)
    language = table.options.language or (host and (host.profile.language or host.locale))
    return _words(language or "en", any(person.profile.in_words for person in people))


class Translator(app_commands.Translator):
    """Names stay English, since every language's text tells people to type them."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = language_of(locale.value)
        if not language or language == "en":
            return None
        words = _words(language, False)
        if "option" in string.extras:
            return choice_name(words, **string.extras)[:_LONGEST]
        wanted = context.location in (*_DESCRIPTIONS, Location.choice_name)
        return words.say(string.message)[:_LONGEST] if wanted else None
