"""One person's hand and the buttons to play it: their panel in the channel, or their DM."""

from dataclasses import dataclass

from discord import ButtonStyle, SelectOption, ui

from gofish_core import Card, Hand, Rank, SeatView
from gofish_core.text import Words
from gofish_core.text.narration import waiting_sets

from ...model import Person, PublicTable
from ...tables import turns
from ..card_emojis import CardEmojis
from ..delivery.slots import Page
from . import controls, names
from .log import log_button, log_parts
from .parts import BLUE, GOLD, GREEN, Part, card, rows, rule, text
from .story import Story
from .table import afterwards, deadline_line, headline, result_lines

_LAY_BUTTONS = 3  # any more appear as these are laid
_NAME_BUTTONS = 3  # with more opponents, the target is a menu


@dataclass(frozen=True, slots=True)
class HandMessage:
    """It is given the public table and one seat's cards, so it can show no other hand.

    A chat scrolls from the bottom, so the controls come last, where they stay under the finger.
    """

    words: Words
    emojis: CardEmojis
    table: PublicTable
    person: Person
    view: SeatView
    seen: Hand  # what they held before their last move

    def draw(self, title: str, page: Page, rematch: bool) -> ui.LayoutView:
        words, table, view = self.words, self.table, self.view
        story = Story(words, table, view.table, view, self.emojis)
        if page.log is not None:
            back = controls.REFRESH.button(
                words.say("My hand"), ButtonStyle.primary, **self._drawn_for
            )
            return card(
                BLUE,
                *log_parts(story, page.log, controls.HAND_LOG, self.person.user),
                *rows([back]),
            )
        head = headline(words, table, view.table, view.seat)
        if table.ending:
            colour, lines = GOLD, [head, page.note, *result_lines(words, table, view.table)]
            buttons = rows(
                [
                    *afterwards(words, table, rematch),
                    log_button(words, self.table.id, self.person.user),
                ]
            )
        else:
            colour = GREEN if view.my_turn else BLUE
            deadline = deadline_line(words, table) if view.my_turn else ""
            lines = [head, deadline, *self._cards(), *self._counts(), page.note]
            buttons = (
                self._controls(page.suits) if page.picking is None else self._picker(page.picking)
            )
        told = story.since(view.table.last_turn(view.seat), title)
        return card(colour, told, *([rule()] if told.lines else []), text(*lines), *buttons)

    @property
    def _drawn_for(self) -> dict[str, int]:
        move = len(self.view.table.events)
        return {"table_id": self.table.id, "owner": self.person.user, "move": move}

    def _cards(self) -> list[str]:
        words, hand = self.words, self.view.hand
        held, new = (self.emojis.show(words, cards) for cards in (hand, hand - self.seen))
        if not held:
            held = words.say("You have no cards.")
        elif words.spelled:
            held = words.say("Your hand: {cards}.", cards=held)
        else:  # a heading makes emojis large enough to read on a phone
            held = f"# {held}" if self.emojis.ids else f"### {held}"
        waiting = waiting_sets(words, self.view)
        return [
            held,
            new and words.say("✨ **New:** {cards}", cards=new),
            waiting and f"-# {waiting}",
        ]

    def _counts(self) -> list[str]:
        words, public, me = self.words, self.view.table, self.view.seat
        called = names.in_story(words, self.table, self.table.seats)
        cards = [f"{name}\xa0{public.hand_sizes[s]}" for s, name in enumerate(called) if s != me]
        called[me] = words.say("You")
        sets = [f"{called[seat]}\xa0{len(laid)}" for seat, laid in enumerate(public.sets) if laid]
        held = words.series(cards)
        if public.rules.variant.has_pond:
            lines = [words.say("-# **Cards:** {held}, pond\xa0{n}", held=held, n=public.pond)]
        else:
            lines = [words.say("-# **Cards:** {held}", held=held)]
        if sets and public.rules.set_size == 2:
            lines.append(words.say("-# **Pairs:** {laid}", laid=words.series(sets)))
        elif sets:
            lines.append(words.say("-# **Books:** {laid}", laid=words.series(sets)))
        return lines

    def _controls(self, suits: int | None) -> list[Part]:
        words, view, drawn_for = self.words, self.view, self._drawn_for
        lays = [
            controls.LAY_SET.button(
                words.say("Lay {rank.many}", rank=words.rank(lay.rank)),
                ButtonStyle.success,
                index=index,
                **drawn_for,
            )
            for index, lay in enumerate(view.legal_lays[:_LAY_BUTTONS])
        ]
        tools = [
            log_button(words, self.table.id, self.person.user),
            controls.REFRESH.button(words.say("Refresh"), **drawn_for),
        ]
        if turns.hints_allowed(self.table):
            tools.append(controls.HINT.button(words.say("Hint"), on=view.my_turn, **drawn_for))
        return [
            *rows(lays),
            *(self._asking(suits) if view.targets and view.hand else []),
            *rows(tools),
        ]

    def _asking(self, suits: int | None) -> list[Part]:
        view, target = self.view, self.person.target
        if target is None or target not in view.targets:
            target = min(view.targets, key=lambda seat: (seat - view.seat) % len(self.table.seats))
        ranks, numbers = [], self._drawn_for | {"target": target}
        control = controls.SHOW_SUITS if view.table.rules.exact else controls.ASK_RANK
        if suits is not None:
            words, name = self.words, names.in_sentences(self.words, self.table)[target]
            cards: list[Part] = [
                controls.ASK_RANK.button(
                    words.face(wanted), ButtonStyle.primary, rank_index=index, **numbers
                )
                for index, wanted in enumerate(view.askable)
                if isinstance(wanted, Card) and wanted.rank == view.ranks[suits]
            ]
            back = controls.AIM.button(words.say("Back"), **numbers)
            return [text(words.say("**Ask {name} for:**", name=name)), *rows([*cards, back])]
        for index, rank in enumerate(view.ranks):
            style = ButtonStyle.primary if view.hand.count(rank) else ButtonStyle.secondary
            ranks.append(
                control.button(self._label(rank), style, view.my_turn, rank_index=index, **numbers)
            )
        return [*self._whom(target), *rows(ranks)]

    def _label(self, rank: Rank) -> str:
        words, view = self.words, self.view
        held = view.hand.count(rank)
        if held < (1 if len(view.ranks) > len(view.hand.ranks) else 2):
            return words.symbol(rank)
        if words.spelled:
            return words.say("{rank.many}, {n} held", rank=words.rank(rank), n=held)
        return f"{words.symbol(rank)} ×{held}"

    def _whom(self, target: int) -> list[Part]:
        words, table, view = self.words, self.table, self.view
        others = {
            s: names.short(words, table, p) for s, p in enumerate(table.seats) if s != view.seat
        }
        if len(others) > _NAME_BUTTONS:
            options = [
                SelectOption(
                    label=words.say("Ask {name} for:", name=others[seat]),
                    description=words.cards(view.table.hand_sizes[seat]),
                    value=str(seat),
                    default=seat == target,
                )
                for seat in view.targets
            ]
            return [controls.AIM_MENU.menu(options, None, **self._drawn_for)]
        buttons = [
            controls.AIM.button(
                f"✓ {name}" if seat == target else name,
                ButtonStyle.success if seat == target else ButtonStyle.secondary,
                seat in view.targets,
                target=seat,
                **self._drawn_for,
            )
            for seat, name in others.items()
        ]
        prompt = text(words.say("**Ask {name} for:**", name=names.escape(others[target])))
        return [*rows(buttons), prompt] if buttons[1:] else [prompt]

    def _picker(self, rank_index: int) -> list[Part]:
        words, table, view = self.words, self.table, self.view
        whom = [
            controls.PICK_TARGET.button(
                names.short(words, table, table.seats[seat]),
                ButtonStyle.primary,
                target=seat,
                rank_index=rank_index,
                **self._drawn_for,
            )
            for seat in view.targets
        ]
        if isinstance(wanted := view.askable[rank_index], Card):
            question = words.say("**Ask whom for the {card}?**", card=words.card(wanted))
        else:
            question = words.say("**Ask whom for {rank.many}?**", rank=words.rank(wanted))
        return [text(question), *rows(whom)]
