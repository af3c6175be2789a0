"""Draws the message for each of a table's slots, from no more than its reader may see."""

from dataclasses import dataclass

from discord import ButtonStyle, ui

from gofish_core.text import Words, phrase

from ...model import Person, PublicTable, Table
from ...tables import deadlines
from ...tables.occasions.daily import Daily
from ..card_emojis import CardEmojis
from ..delivery.slots import Drawing, Kind, Page, Slot
from . import controls, names
from .hand import HandMessage
from .languages import for_person, for_table, words_in
from .lobby import lobby_message
from .parts import GREY, card, layout, link, rows, text
from .table import hand_button, table_message

_REMATCH = phrase("{users}, {host} wants a Go Fish rematch in <#{channel}>.")
_TIMED_TURN = phrase(
    "{users}, it is your turn at Go Fish in <#{channel}>. A computer plays it for you <t:{when}:R>."
)
_TURN = phrase(
    "{users}, it is your turn at Go Fish in <#{channel}>. If you leave it idle, you may forfeit."
)
_CHALLENGE = phrase("{users}, {host} challenges you to Go Fish in <#{channel}>.")


@dataclass
class Drawer:
    emojis: CardEmojis
    invite: str = ""  # the link that adds the bot to a server, once it has logged in

    def __call__(self, table: Table, slot: Slot, page: Page, blocked: bool) -> Drawing:
        reader, public = table.person(slot.user) if slot.user else None, table.public
        words = for_person(reader.profile, reader.locale) if reader else for_table(public)
        match slot.kind:
            case Kind.TABLE if public.view:
                return Drawing(table_message(words, public, public.view))
            case Kind.TABLE:
                return Drawing(lobby_message(words, public))
            case Kind.NOTICE:
                return _notice(public, [p for p in table.awaited if p.profile.notices])
            case Kind.DM_ADVICE:
                advice = words.say(
                    "I cannot DM you, so tap **My hand** to see your cards here. "
                    "Only you will see them."
                )
                return Drawing(layout(text(advice), *rows([hand_button(words, public)])))
        title = _dm_title(words, public) if slot.kind is Kind.DM else ""
        if isinstance(table.occasion, Daily):
            facts = {"date": table.occasion.date, "when": table.occasion.secret_until}
            title = words.say("-# The daily deal of {date} · closes <t:{when}:R>", **facts)
        seat = table.seat_of(slot.user) if slot.user else None
        if seat is None or not table.game:
            return Drawing(card(GREY, text(title, words.say("You are no longer in this game."))))
        person = table.seats[seat]
        assert isinstance(person, Person)
        if slot.kind is Kind.DM and table.venue.has_company and not person.profile.hands_by_dm:
            off = words.say("Hands by DM are off. `/gofish me` turns them on.")
            return Drawing(card(GREY, text(title, off)))
        if slot.kind is Kind.DM:
            page = page._replace(log=person.dm_log)
        if blocked and not page.note and not table.ending:
            note = words.say(
                "I cannot update the table. I must be [in this server]({invite}), with View "
                "Channel and Send Messages here. A thread must be unlocked, and a private one must "
                "have me in it. `/gofish table` still shows the game.",
                invite=self.invite,
            )
            page = page._replace(note=f"⚠️ {note}")
        view, seen = table.game.view(seat), table.seen[seat]
        hand = HandMessage(words, self.emojis, public, person, view, seen)
        rematch = slot.kind is Kind.PANEL or not table.venue.has_company
        return Drawing(hand.draw(title, page, rematch))


def _dm_title(words: Words, table: PublicTable) -> str:
    there = {"channel": table.venue.channel, "link": link(table)}
    if table.venue.has_company:
        return words.say("-# Go Fish in <#{channel}> · [Go to the table]({link})", **there)
    return words.say("-# Go Fish against the computer · [Go to the table]({link})", **there)


def _notice(table: PublicTable, readers: list[Person]) -> Drawing:
    """Plain text and an ordinary row: a phone's notification shows no text from components.

    It has a line in each reader's language.
    """
    mentions: dict[Words, list[str]] = {}
    for reader in readers:
        own = words_in(reader.language, False)
        mentions.setdefault(own, []).append(f"<@{reader.user}>")
    words = next(iter(mentions)) if len(mentions) == 1 else for_table(table)
    if table.view:
        message = _TIMED_TURN if deadlines.turn_ends(table) else _TURN
        buttons = [hand_button(words, table)]
    else:
        message = _REMATCH if table.rematch_of else _CHALLENGE
        accept = controls.ACCEPT.button(words.say("Accept"), ButtonStyle.success, table_id=table.id)
        buttons = [accept, controls.DECLINE.button(words.say("Decline"), table_id=table.id)]
    facts = {
        "channel": table.venue.channel,
        "host": names.escape(table.host.name) if table.host else "",
        "when": int(deadlines.turn_ends(table) or 0),
    }
    lines = [own.say(message, users=" ".join(mentions[own]), **facts) for own in mentions]
    row = ui.View(timeout=None)
    for button in buttons:
        row.add_item(button)
    row.stop()
    return Drawing(row, "\n".join(lines) or "…", tuple(reader.user for reader in readers))
