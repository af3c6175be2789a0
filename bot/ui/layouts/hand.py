"""One person's hand and the buttons to play it: their panel in the channel, or their DM."""

from gofish_core import Hand, SeatView

from ...storage.records import Player, Table
from ...tables import play
from .. import names, phrases
from ..components import (
    BLUE,
    GOLD,
    GREEN,
    GREY,
    PRIMARY,
    SECONDARY,
    SUCCESS,
    TEXT_LIMIT,
    Component,
    button,
    card,
    length,
    rows,
    rule,
    tap,
    text,
)
from ..faces import Faces
from ..wording import WORDS
from .story import recent
from .table import afterwards, deadline_line, final_asks, headline, standings

_LAY_BUTTONS = 3  # beside Hint and Log. Any more appear as these are laid


def link(table: Table, message: int = 0) -> str:
    channel = f"https://discord.com/channels/{table.guild or '@me'}/{table.channel}"
    return f"{channel}/{message}" if message else channel


def hand_message(
    table: Table, user: int, faces: Faces, dm: bool, note: str, picking: int | None
) -> list[Component]:
    """`picking` is the place in `view.ranks` of a rank that only needs someone to ask."""
    title = phrases.DM_TITLE if table.guild else phrases.SOLO_TITLE
    top = [title.format(channel=table.channel, link=link(table)) if dm else ""]
    if table.seat_of(user) is None or not table.game:
        return card(GREY, text(*top, phrases.NO_SEAT))
    view = play.view_of(table, user)
    player = table.seats[view.seat]
    head = [headline(table, view.table, view.seat), note and phrases.NOTE.format(note=note)]
    if table.ending:
        blocks, start = [text(*standings(table, view.table))], final_asks(table)
        colour, controls = GOLD, rows([*afterwards(table, not (dm and table.guild)), _log(table)])
    else:
        head.insert(1, deadline_line(table) if view.my_turn else "")
        blocks = [_cards(view, player, faces), _counts(table, view)]
        start = view.table.last_turn(view.seat)
        colour = GREEN if view.my_turn else BLUE
        controls = (
            _controls(table, view, player) if picking is None else _picker(table, view, picking)
        )
    below = [part["content"] for part in blocks + controls if "content" in part]
    told = recent(table, view, start, TEXT_LIMIT - length(*top, *head, *below))
    return card(colour, text(*top, *told), text(*head), rule(), *blocks, *controls)


def dms_closed(table_id: int) -> list[Component]:
    return [
        text(phrases.DMS_CLOSED),
        *rows([button(phrases.MY_HAND, tap("hand", table_id), PRIMARY)]),
    ]


def _cards(view: SeatView, player: Player, faces: Faces) -> Component:
    held, new = faces.show(view.hand, player.words), view.hand - Hand(player.seen)
    if not held:
        held = phrases.NO_CARDS
    elif player.words:
        held = phrases.HAND_WORDS.format(cards=held)
    else:  # a heading makes emojis large enough to read on a phone
        held = f"# {held}" if faces.ids else f"### {held}"
    return text(held, phrases.NEW_CARDS.format(cards=faces.show(new, player.words)) if new else "")


def _counts(table: Table, view: SeatView) -> Component:
    public = view.table
    seats = [
        phrases.OTHER_SEAT[bool(public.sets[seat])].format(
            name=phrases.YOU if seat == view.seat else name,
            cards=WORDS.cards(public.hand_sizes[seat]),
            sets=WORDS.sets(len(public.sets[seat]), public.rules.set_size),
        )
        for seat, name in enumerate(names.in_sentences(table))
    ]
    pond = phrases.POND.format(cards=WORDS.cards(public.pond))
    return text(*(f"-# {line}" for line in [*seats, pond]))


def _controls(table: Table, view: SeatView, player: Player) -> list[Component]:
    """A rank's button carries its place among the buttons, which says nothing of the hand."""
    drawn_for, targets, parts = (table.id, player.user, table.move), view.targets, []
    if targets and view.hand:
        following = min(targets, key=lambda seat: (seat - view.seat) % len(table.seats))
        target = player.target if player.target in targets else following
        whom = []
        for seat in targets if len(targets) > 1 else ():
            name = names.short(table, table.seats[seat])
            label = phrases.CHOSEN.format(name=name) if seat == target else name
            custom_id = tap("target", table.id, player.user, seat)
            whom.append(button(label, custom_id, SUCCESS if seat == target else SECONDARY))
        ranks = []
        for place, rank in enumerate(view.ranks):
            held = view.hand.count(rank)
            counted = held > 1 or (held and len(view.ranks) > len(view.hand.ranks))
            label = phrases.RANK_BUTTON.format(rank=rank, held=held) if counted else str(rank)
            custom_id = tap("ask", *drawn_for, target, place)
            ranks.append(button(label, custom_id, PRIMARY if held else SECONDARY, view.my_turn))
        prompt = phrases.ASK_ONE.format(name=names.in_sentences(table)[target])
        parts = [*rows(whom), text(prompt), *rows(ranks)]
    last = [
        button(
            phrases.LAY_BUTTON.format(ranks=WORDS.rank(lay.rank).many),
            tap("lay", *drawn_for, place),
            SUCCESS,
        )
        for place, lay in enumerate(view.legal_lays[:_LAY_BUTTONS])
    ]
    if not view.my_turn:
        last.append(button(phrases.REFRESH, tap("refresh", table.id, player.user)))
    elif play.hints_allowed(table):
        last.append(button(phrases.HINT, tap("hint", table.id)))
    return [*parts, *rows([*last, _log(table)])]


def _picker(table: Table, view: SeatView, place: int) -> list[Component]:
    drawn_for = table.id, table.seats[view.seat].user, table.move
    whom = [
        button(names.short(table, table.seats[seat]), tap("pick", *drawn_for, seat, place), PRIMARY)
        for seat in view.targets
    ]
    return [text(phrases.ASK_WHOM.format(ranks=WORDS.rank(view.ranks[place]).many)), *rows(whom)]


def _log(table: Table) -> Component:
    return button(phrases.LOG, tap("log", table.id))
