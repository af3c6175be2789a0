"""The game's data as whole sentences, in the language of the `Words` passed in."""

from ..words import LANGUAGES, RankName, Words, language_of, phrase

__all__ = ["LANGUAGES", "RankName", "Words", "language_of", "phrase"]
