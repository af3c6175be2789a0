"""Which words each reader gets."""

from functools import cache

from gofish_core.text import Words

from ..model import AnyTable, Profile


@cache
def _words(spelled: bool) -> Words:
    return Words(spelled=spelled)


def for_person(profile: Profile) -> Words:
    return _words(profile.in_words)


def for_table(table: AnyTable) -> Words:
    """A public message spells ranks out if anyone at the table needs that."""
    return _words(any(person.profile.in_words for person in table.people))
