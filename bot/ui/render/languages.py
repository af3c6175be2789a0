"""Which words each reader gets."""

from functools import cache

from gofish_core.text import Words

from ...model import AnyTable, Profile


@cache
def words_in(language: str, spelled: bool) -> Words:
    return Words(language, spelled=spelled)


def for_person(profile: Profile, locale: str) -> Words:
    return words_in(profile.language or locale, profile.in_words)


def for_table(table: AnyTable) -> Words:
    """Ranks are spelled if anyone here needs that."""
    return words_in(table.language, any(person.profile.in_words for person in table.people))
