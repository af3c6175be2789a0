"""A game's log, a page at a time."""

from gofish_core.text import Words

from . import controls
from .budget import StoryText
from .controls import Control
from .parts import Part, rows
from .story import Story

LAST = 9999  # as a page: whichever is last


def log_button(words: Words, table_id: int, user: int) -> Part:
    """It turns a hand into the log."""
    ids = {"table_id": table_id, "owner": user, "to": LAST, "button": 9}
    return controls.HAND_LOG.button(words.say("Log"), **ids)


def log_parts(story: Story, page: int, turner: Control, reader: int) -> list[Part]:
    words, pages = story.words, story.pages
    page = min(page, len(pages) - 1)
    title = words.say("### Log, page {page} of {pages}", page=page + 1, pages=len(pages))
    lines = story.lines(*pages[page]) or [words.say("Nobody has asked yet.")]
    ids = {"table_id": story.table.id, "owner": reader}
    return [StoryText(title, lines), *steps(words, turner, page, len(pages) - 1, **ids)]


def steps(words: Words, control: Control, at: int, last: int, **ids: int) -> list[Part]:
    places = [
        (words.say("First"), 0),
        (words.say("Back"), max(0, at - 1)),
        (words.say("Next"), min(last, at + 1)),
        (words.say("Last"), last),
    ]
    buttons = [
        control.button(label, on=to != at, to=to, button=number, **ids)
        for number, (label, to) in enumerate(places)
    ]
    return rows(buttons) if last else []
