"""Draws the message for each of a table's slots, from no more than its reader may see."""

from discord import ui

from gofish_core.text import Words

from ...model import Person, PublicTable, Table
from ...tables import deadlines
from ..card_emojis import CardEmojis
from ..delivery.slots import Drawing, Kind, Page, Slot
from .hand import HandMessage
from .lobby import lobby_message
from .parts import GREY, card, layout, link, rows, text
from .table import hand_button, table_message


def draw(
    words: Words, emojis: CardEmojis, table: Table, slot: Slot, page: Page, blocked: bool
) -> Drawing:
    public = table.public
    match slot.kind:
        case Kind.TABLE if public.view:
            return Drawing(table_message(words, public, public.view))
        case Kind.TABLE:
            return Drawing(lobby_message(words, public))
        case Kind.NOTICE:
            return _notice(words, public)
        case Kind.DM_ADVICE:
            advice = words.say(
                "I cannot DM you, so tap **My hand** to see your cards here. "
                "Only you will see them."
            )
            return Drawing(layout(text(advice), *rows([hand_button(words, public)])))
    title = _dm_title(words, public) if slot.kind is Kind.DM else ""
    seat = table.seat_of(slot.user) if slot.user else None
    if seat is None or not table.game:
        return Drawing(card(GREY, text(title, words.say("You are no longer in this game."))))
    if blocked and not page.note and not table.ending:
        note = words.say(
            "I cannot update the table, because I lack View Channel or Send Messages here, "
            "or this thread is locked. `/gofish table` still shows it."
        )
        page = page._replace(note=note)
    person = table.seats[seat]
    assert isinstance(person, Person)
    hand = HandMessage(words, emojis, public, person, table.game.view(seat), table.seen[seat])
    return Drawing(hand.draw(title, page, slot.kind is Kind.PANEL or not table.venue.has_company))


def _dm_title(words: Words, table: PublicTable) -> str:
    there = {"channel": table.venue.channel, "link": link(table)}
    if table.venue.has_company:
        return words.say("-# Go Fish in <#{channel}> · [Go to the table]({link})", **there)
    return words.say("-# Go Fish against the computer · [Go to the table]({link})", **there)


def _notice(words: Words, table: PublicTable) -> Drawing:
    """Plain text and an ordinary row: a phone's notification shows no text from components."""
    assert table.view
    mover, ends = table.seats[table.view.turn], deadlines.turn_ends(table)
    user = mover.user if isinstance(mover, Person) else None
    said = words.say("<@{user}>, it is your turn.", user=user)
    if ends:
        said += " " + words.say("A computer plays it for you <t:{when}:R>.", when=int(ends))
    else:
        said += " " + words.say("If you leave it idle, you may forfeit.")
    row = ui.View(timeout=None).add_item(hand_button(words, table))
    row.stop()
    return Drawing(row, said, user)
