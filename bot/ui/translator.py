"""The commands' descriptions and choices, in each of Discord's languages."""

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from gofish_core.text import language_of

from .render.languages import words_in
from .render.options import choice_name

_TRANSLATED = (
    Location.command_description,
    Location.group_description,
    Location.parameter_description,
    Location.choice_name,
)
_LONGEST = 100  # characters in a description or a choice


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
        words = words_in(language, False)
        if "option" in string.extras:
            return choice_name(words, **string.extras)[:_LONGEST]
        return words.say(string.message)[:_LONGEST] if context.location in _TRANSLATED else None
