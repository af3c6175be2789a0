"""An ended game at one move, with every hand face up."""

from itertools import pairwise

from discord import ui

from gofish_core import Game, Laid
from gofish_core.text import Words

from ...model import PublicTable
from ..card_emojis import CardEmojis
from . import controls, names
from .budget import StoryText
from .log import steps
from .parts import BLUE, GOLD, Part, card, rule, text
from .story import Story
from .table import headline

_OPTIONS, _NEAR = 25, 5  # the most entries in a menu; the moves offered on each side of this one


def replay_page(
    words: Words, emojis: CardEmojis, table: PublicTable, moments: list[Game], step: int
) -> ui.LayoutView:
    """`moments` is the game after the deal, and after each move."""
    last = len(moments) - 1
    step = min(step, last)
    game, before = moments[step], moments[max(0, step - 1)]
    start = len(before.events) if step else 0
    lines = []
    for seat, name in enumerate(names.in_sentences(words, table, start)):
        lines.append(f"**{name}** · {words.sets(len(game.sets[seat]), game.rules.set_size)}")
        new = game.hand(seat) - before.hand(seat)
        lines.append(emojis.show(words, game.hand(seat) - new))
        if new:
            lines.append(words.say("✨ **New:** {cards}", cards=emojis.show(words, new)))
    lines.append(words.say("Pond: {cards}", cards=words.cards(game.pond)))
    title = words.say("### Replay, move {move} of {moves}", move=step, moves=last)
    told = Story(words, table, game.table).lines(start, len(game.events) + (step == last))
    told = told if step else [words.say("The cards as they were dealt."), *told]
    ending = headline(words, table, game.table) if step == last else ""
    return card(
        GOLD if ending else BLUE,
        StoryText(title, [*told, ending]),
        rule(),
        text(*lines),
        *_menu(table, 0, words.say("Jump to a set"), _sets(words, table, moments)),
        *_menu(table, 1, words.say("Jump to a move"), _moves(words, step, last)),
        *steps(words, controls.REPLAY_STEP, step, last, table_id=table.id),
    )


def _menu(table: PublicTable, number: int, hint: str, labels: dict[int, str]) -> list[Part]:
    entries = {step: (label[:100], "") for step, label in list(labels.items())[:_OPTIONS]}
    menu = controls.REPLAY_JUMP.menu(entries, None, hint, table_id=table.id, menu=number)
    return [menu] if entries else []


def _sets(words: Words, table: PublicTable, moments: list[Game]) -> dict[int, str]:
    labels = {}
    for step, (before, game) in enumerate(pairwise(moments), 1):
        if laid := [e for e in game.events[len(before.events) :] if isinstance(e, Laid)]:
            seat = laid[0].seat
            name = names.short(words, table, names.holders(table, len(before.events))[seat])
            ranks = words.listed(words.rank(e.rank).many for e in laid if e.seat == seat)
            said = words.say("Move {move}: {name} laid {ranks}", move=step, name=name, ranks=ranks)
            labels[step] = said
    return labels


def _moves(words: Words, step: int, last: int) -> dict[int, str]:
    """The nearest moves and others evenly spread, so that any is a pick or two away."""
    near = range(max(0, step - _NEAR), min(last, step + _NEAR) + 1)
    gaps = _OPTIONS - len(near) - 1
    spread = range(last + 1) if last < _OPTIONS else [last * i // gaps for i in range(gaps + 1)]
    return {move: words.say("Move {move}", move=move) for move in sorted({*near, *spread})}
