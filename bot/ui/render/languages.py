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
    """The server's language, else the host's. Ranks are spelled if anyone here needs that."""
    people = table.people
    host = table.host or next(iter(people), None)
    language = table.options.language or (host and (host.profile.language or host.locale))
    return words_in(language or "en", any(person.profile.in_words for person in people))
