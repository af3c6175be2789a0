"""The private page that comes before anyone leaves, resigns, is removed or ends a game."""

import math

from discord import ButtonStyle, ui

from gofish_core.text import Words, phrase

from ...model import Table
from ...tables import deadlines
from ...tables.exits import Question
from ...tables.play import is_absent
from ...tables.ways_out import Fate, Offer, Outcome, Row, Way
from . import controls, names
from .parts import BLUE, Part, card, rows, rule, text

_LABELS = {
    Way.END: phrase("End the game"),
    Way.REMOVE: phrase("Remove {name}"),
    Way.RESIGN: phrase("Resign"),
    Way.LEAVE: phrase("Leave"),
}
_OWN_FATES = {
    Fate.WINS: phrase("you win"),
    Fate.TIES: phrase("you tie for first place"),
    Fate.PLACED: phrase("you finish #{place}"),
    Fate.LAST: phrase("you come last"),
    Fate.UNCOUNTED: phrase("the game does not count for you"),
}
_THEIR_FATES = {
    Fate.WINS: phrase("as things stand, {name} wins"),  # a rival who is away may yet come back
    Fate.LAST: phrase("{name} comes last"),
    Fate.UNCOUNTED: phrase("the game does not count for {name}"),
}
_ELSEWHERE = phrase(
    "-# You also have a seat in {channels}. To leave that game, type the command there."
)


def question_page(words: Words, question: Question, user: int, note: str = "") -> ui.LayoutView:
    table, offers, elsewhere = question
    after = [_ending_later(words, table, offers, user)]
    if elsewhere:
        channels = words.listed(f"<#{channel}>" for channel in elsewhere)
        after.append(words.say(_ELSEWHERE, channels=channels))
    parts = [text(*_title(words, table, user)), rule()]
    for offer in offers:
        lines, button = offer_lines(words, table, offer, user), _button(words, table, offer, user)
        parts += [text(*lines), *rows([button])]
    # The note comes last, and so moves each button from under a finger that taps twice.
    return card(BLUE, *parts, text(*after, note), *rows([_way_back(words, table, user)]))


def offer_lines(words: Words, table: Table, offer: Offer, user: int) -> list[str]:
    """What it means for the reader, then what becomes of the game."""
    outcome, label = offer.outcome, _label(words, offer, escaped=True)
    said = _result(words, table, offer, user) if outcome.ends else _fate(words, offer)
    head = words.say("**{way}: {outcome}.**", way=label, outcome=said)
    if not outcome.ends:
        may_be_void = not table.played and outcome.fate is not Fate.UNCOUNTED
        void = words.say("-# If nobody ever moves, it counts for nobody.") if may_be_void else ""
        return [head, words.say("-# A computer takes the seat, and the game goes on."), void]
    if not outcome.people[1:]:
        return [head, words.say("-# The game ends.")]
    places = words.series(_place(words, row) for row in outcome.people)
    return [head, words.say("-# The game ends: {places}.", places=places)]


def _title(words: Words, table: Table, user: int) -> list[str]:
    reader = table.person(user)
    others = words.listed(names.escape(h.name) for h in table.shown_cards if h is not reader)
    if reader not in table.shown_cards:
        title = words.say("### The game of {names}", names=others)
    elif others:
        title = words.say("### Your game with {names}", names=others)
    else:
        title = words.say("### Your game against the computer")
    where = f"-# <#{table.venue.channel}>" if table.venue.server else ""
    return [title, where, words.say("-# Nothing changes until you choose")]


def _fate(words: Words, offer: Offer) -> str:
    """What comes of a way out after which the game goes on."""
    if offer.removed:
        return words.say(_THEIR_FATES[offer.outcome.fate], name=names.escape(offer.removed.name))
    return words.say(_OWN_FATES[offer.outcome.fate])


def _result(words: Words, table: Table, offer: Offer, user: int) -> str:
    """What comes of one that ends it."""
    outcome, reader = offer.outcome, table.person(user)
    if not outcome.first:
        return words.say("it counts for nobody")
    own = next((row for row in outcome.people if reader and row.name == reader.name), None)
    if not own and table.seat_of(user) is not None:
        return words.say(_OWN_FATES[Fate.UNCOUNTED])
    result = words.say(_OWN_FATES[outcome.fate], place=own.place) if own else _who(words, outcome)
    away = [names.escape(row.name) for row in outcome.people if row.away]
    if offer.way is not Way.END or not away:
        return result
    if own and own.away:
        return words.say("you count as away, so {result}", result=result)
    if own and outcome.fate is not Fate.WINS:
        return result
    facts = {"names": words.listed(away), "result": result}
    return words.count(
        "{names} is away, so {result}", "{names} are away, so {result}", len(away), **facts
    )


def _who(words: Words, outcome: Outcome) -> str:
    first = list(map(names.escape, outcome.first))
    if first[1:]:
        return words.say("{names} tie for first place", names=words.listed(first))
    return words.say("{name} wins", name=first[0])


def _place(words: Words, row: Row) -> str:
    name = names.escape(row.name)
    return f"#{row.place}\xa0{words.say(names.FORFEITED, name=name) if row.forfeited else name}"


def _ending_later(words: Words, table: Table, offers: list[Offer], user: int) -> str:
    """Someone who is kept waiting should know that they need not resign."""
    until, mover = deadlines.time_runs_until(table), table.mover
    waiting = table.seat_of(user) is not None and mover and mover is not table.person(user)
    if not mover or not waiting or until == math.inf or any(o.way is Way.END for o in offers):
        return ""
    later = phrase("-# If {name} does not play, you can end the game <t:{when}:R>.")
    return words.say(later, name=names.escape(mover.name), when=int(until))


def _way_back(words: Words, table: Table, user: int) -> Part:
    """For someone who has missed a turn it shows their hand, which gives them their seat back."""
    control = controls.REFRESH if is_absent(table, user) else controls.CANCEL
    label = words.say("Cancel") if table.seat_of(user) is None else words.say("Keep playing")
    return control.button(label, table_id=table.id, owner=user)


def _label(words: Words, offer: Offer, escaped: bool) -> str:
    name = offer.removed.name if offer.removed else ""
    return words.say(_LABELS[offer.way], name=names.escape(name) if escaped else name)


def _button(words: Words, table: Table, offer: Offer, user: int) -> Part:
    wins = not offer.removed and offer.outcome.fate is Fate.WINS
    return controls.WAY_OUT.button(
        _label(words, offer, escaped=False),
        ButtonStyle.success if wins else ButtonStyle.danger,
        table_id=table.id,
        owner=user,
        way=offer.way,
        user=offer.removed.user if offer.removed else 0,
        terms=offer.outcome.terms,
    )
