"""The game's data as whole sentences, in the language of the `Words` passed in."""

from .words import RankName, Words, phrase

__all__ = ["RankName", "Words", "phrase"]
