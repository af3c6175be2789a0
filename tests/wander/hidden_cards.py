"""No message may name a card, or offer a rank, that its reader has no right to know of."""

import re
import time
from collections import defaultdict
from functools import cache, lru_cache

from bot.tables.occasions.daily import Daily
from bot.ui.card_emojis import emoji_name
from bot.ui.render.controls import Control
from gofish_core import AskedCard, Drew
from gofish_core.cards import CARDS, RANKS
from gofish_core.text import LANGUAGES, Words
from tests.messages import parts, text_of

from .limits import closing_of

_RANKS = set(map(str, RANKS))


@cache
def _spellings():
    """Each way to show a card: as a picture, as its symbols, or as words in any language."""
    found = {way: card for card in CARDS for way in (emoji_name(card), str(card))}
    for words in map(Words, LANGUAGES):
        found |= {form: card for card in CARDS for form in words.card(card).forms}
    return found, re.compile("|".join(map(re.escape, sorted(found, key=len, reverse=True))))


@lru_cache(10_000)
def _cards_in(line):
    cards, pattern = _spellings()
    return {cards[spelling] for spelling in pattern.findall(line)}


def _numbers(name, custom_ids):
    """The values that these controls' ids give to `table_id`, say."""
    return {numbers[name] for _, numbers in map(Control.read, custom_ids) if name in numbers}


class HiddenCards:
    def __init__(self, stage):
        self.stage, self.tables = stage, {}  # also those that have since been erased
        self.held = defaultdict(set)  # by table and user: the cards of their seat, while theirs
        self.seats = {}  # likewise: the one seat that they have seen

    def check(self, changes, messages, tapped, refusals):
        """`tapped`: the ids of the controls that led to these messages."""
        for before, table in changes:
            self.tables[table.id] = table
            if table.game:
                self._follow(before, table)
        readers = {channel: user for user, channel in self.stage.rest.dms.items()}
        for message in messages:
            reader = message["owner"] or readers.get(int(message["channel_id"]))
            told = [refusal for refusal in refusals if refusal in text_of(message)]
            assert reader or not told, f"a refusal can tell of a hand, so it is private: {told}"
            self._check(message, reader, tapped)

    def check_offer(self, user, ranks):
        """Ranks that autocomplete suggests."""
        askable = (self._askable(table, user) for table in self.tables.values() if not table.ending)
        assert set(ranks) <= set().union(*askable), f"{user} was offered {ranks}"

    def _askable(self, table, user):
        seat = table.seat_of(user) if table.game else None
        return set() if seat is None else set(map(str, table.game.view(seat).askable))

    def _follow(self, before, table):
        game, since = table.game, before.move if before else 0
        moments = [game]
        if table.move > since:
            moments += [earlier for earlier, _ in game.history() if len(earlier.events) >= since]
        for known in (before, table) if before and before.game else (table,):
            for user in (person.user for person in known.people if person.playing):
                if (seat := known.seat_of(user)) is not None:
                    assert self.seats.setdefault((table.id, user), seat) == seat, "a second seat"
                    hands = (moment.hand(seat) for moment in moments)
                    self.held[table.id, user].update(game.drawn[seat], *hands)

    def _check(self, message, reader, tapped):
        """`reader` is None for a message that others can see."""
        controls = [part for part in parts(message["components"]) if "custom_id" in part]
        ids = [control["custom_id"] for control in controls]
        assert _numbers("owner", ids) <= {reader}, f"someone else's buttons: {ids}"
        text = "\n".join([text_of(message), *(control.get("label", "") for control in controls)])
        shown = set().union(*map(_cards_in, text.splitlines()))
        pictured = set().union(*map(_cards_in, re.findall(r"<:\w+", text)))
        about = _numbers("table_id", ids or tapped) or [
            id for id, user in self.held if user == reader and not self.tables[id].ending
        ]
        for table in (self.tables[id] for id in about if id in self.tables):
            shown -= self._known(table, reader, pictured)
            current = tuple(
                f"{kind}:{table.id}:{reader}:{table.move}:" for kind in ("ask", "suits")
            )
            buttons = (c for c in controls if c["custom_id"].startswith(current))
            offered = {button["label"].split()[0] for button in buttons} & _RANKS
            if table.seat_of(reader) is not None:
                assert offered <= self._askable(table, reader), f"{reader} was offered {offered}"
        assert not shown, f"{reader or 'everyone'} was shown {' '.join(map(str, shown))}:\n{text}"

    def _known(self, table, reader, pictured):
        if not table.game:
            return set()
        deal = table.occasion
        if table.ending and not (isinstance(deal, Daily) and time.time() < closing_of(deal)):
            return set(CARDS)
        known = set(held := self.held.get((table.id, reader), ()))
        for event in table.game.events:
            if isinstance(event, Drew | AskedCard):
                known.add(event.shown if isinstance(event, Drew) else event.card)
        if table.game.rules.exact:  # the cards that they may ask for are named, never pictured
            ranks = {card.rank for card in held}
            known |= {card for card in CARDS if card.rank in ranks} - pictured
        return known
