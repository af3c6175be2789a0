"""A refusal, in words."""

from ..tables.refusals import Refused
from . import names, phrases
from .layouts.hand import link


def explain(refusal: Refused, message: int = 0) -> str:
    """`message` is the live message of the refusal's table, for a link to it."""
    facts = {
        key: names.escape(str(value)) if key in ("name", "names") else value
        for key, value in refusal.facts.items()
    }
    there = link(refusal.table, message) if refusal.table else ""
    return phrases.REFUSALS[refusal.reason].format(link=there, **facts)
