"""A game's log, a page at a time."""

from gofish_core.text import Words, phrase

from ...model import LogPage, Table
from . import controls
from .budget import StoryText
from .controls import Control
from .parts import Part, rows
from .story import Story

LAST = 9999  # as a page: whichever is last
_STEPS = phrase("First"), phrase("Back"), phrase("Next"), phrase("Last")


def log_button(words: Words, **ids: int) -> Part:
    """It turns a hand into the log."""
    return controls.HAND_LOG.button(words.say("Log"), to=LAST, button=9, **ids)


def page_now(table: Table, number: int) -> LogPage:
    return LogPage(number, table.move, table.version)


def log_parts(story: Story, page: LogPage, turner: Control, reader: int) -> list[Part]:
    """The page's text, and any row of buttons to turn it."""
    words, pages = story.words, story.pages(page.move)
    number = min(page.number, len(pages) - 1)
    title = words.say("### Log, page {page} of {pages}", page=number + 1, pages=len(pages))
    lines = story.lines(*pages[number], page) or [words.say("Nobody has asked yet.")]
    ids = {"table_id": story.table.id, "owner": reader}
    return [StoryText(title, lines), *steps(words, turner, number, len(pages) - 1, **ids)]


def steps(words: Words, control: Control, at: int, last: int, **ids: int) -> list[Part]:
    places = zip(_STEPS, (0, max(0, at - 1), min(last, at + 1), last), strict=True)
    buttons = [
        control.button(words.say(label), on=to != at, to=to, button=number, **ids)
        for number, (label, to) in enumerate(places)
    ]
    return rows(buttons) if last else []
