"""One person's hand and the buttons to play it: their panel in the channel, or their DM."""

from dataclasses import dataclass
from functools import partial

from discord import ButtonStyle, ui

from gofish_core import Card, Hand, Rank, SeatView
from gofish_core.text import Words
from gofish_core.text.narration import waiting_sets

from ...model import LogPage, Person, PublicTable, RemarkKind
from ...tables import turns
from ...tables.standings import has_forfeited
from ..card_emojis import CardEmojis
from ..delivery.slots import Page
from . import controls, names
from .controls import Control
from .log import LAST, log_button, log_parts
from .parts import BLUE, GOLD, GREEN, Part, card, rows, rule, text
from .story import Story
from .table import afterwards, deadline_line, headline, result_lines

_PLAIN = ButtonStyle.secondary
_MISSED = RemarkKind.TIMEOUT, RemarkKind.AWAY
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
        if page.log:
            return self._log(story, page.log)
        head = headline(words, table, view.table, view.seat)
        if table.ending:
            colour, lines = GOLD, [head, page.note, *result_lines(words, table, view.table)]
            buttons = rows([*afterwards(words, table, rematch), log_button(words, **self._ids)])
        else:
            colour = GREEN if view.my_turn else BLUE
            deadline = deadline_line(words, table) if view.my_turn else ""
            lines = [head, deadline, self._forfeit(), *self._cards(), *self._counts(), page.note]
            buttons = self._controls(page) if page.picking is None else self._picker(page.picking)
        told = story.since(self._news_start(), title)
        return card(colour, told, *([rule()] if told.lines else []), text(*lines), *buttons)

    def _log(self, story: Story, page: LogPage) -> ui.LayoutView:
        """Only the line above its buttons follows the game."""
        words, news = self.words, ""
        if self.table.ending:
            news = words.say("**The game is over.**")
        elif self.view.my_turn:
            news = words.say("🎣 **It is your turn.** Tap **My hand** to play.")
        told, *turners = log_parts(story, page, controls.HAND_LOG, self.person.user)
        back = self._button(controls.REFRESH, words.say("My hand"), ButtonStyle.primary)
        newer = self._button(controls.HAND_LOG, words.say("Refresh"), to=LAST, button=8)
        return card(BLUE, told, rule(), text(news, self._forfeit()), *turners, *rows([back, newer]))

    def _forfeit(self) -> str:
        if self.table.ending or not has_forfeited(self.table, self.person):
            return ""
        return self.words.say("🏳️ You have forfeited this game: you come last, whatever you score.")

    def _news_start(self) -> int:
        """Their last turn, or the first that they have missed since they last asked."""
        asked = max(self.person.asks, default=0)
        missed = (r.move for r in self.person.remarks if r.kind in _MISSED and r.move >= asked)
        return min([self.view.table.last_turn(self.view.seat), *missed])

    @property
    def _ids(self) -> dict[str, int]:
        move = len(self.view.table.events)
        return {"table_id": self.table.id, "owner": self.person.user, "move": move}

    def _button(self, kind: Control, label: str, style: ButtonStyle = _PLAIN, **more: int) -> Part:
        return kind.button(label, style, **self._ids, **more)

    def _cards(self) -> list[str]:
        words, hand = self.words, self.view.hand
        held, new = (self.emojis.show(words, cards) for cards in (hand, hand - self.seen))
        if not held:
            held = words.say("You have no cards.")
        elif words.spelled:
            held = words.say("Your hand: {cards}.", cards=held)
        else:  # a heading makes emojis large enough to read on a phone
            held = f"# {held}" if self.emojis.ids else f"### {held}"
        new = new and words.say("✨ **New:** {cards}", cards=new)
        waiting = waiting_sets(words, self.view)
        return [held, new, waiting and f"-# {waiting}"]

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

    def _controls(self, page: Page) -> list[Part]:
        words, view, lays = self.words, self.view, []
        for index, lay in enumerate(view.legal_lays[:_LAY_BUTTONS]):
            label = words.say("Lay {rank.many}", rank=words.rank(lay.rank))
            lays.append(self._button(controls.LAY_SET, label, ButtonStyle.success, index=index))
        refresh = self._button(controls.REFRESH, words.say("Refresh"))
        tools = [log_button(words, **self._ids), refresh]
        if turns.hints_allowed(self.table):
            tools.append(self._button(controls.HINT, words.say("Hint"), on=view.my_turn))
        asking = self._asking(page.suits) if view.targets and view.hand else []
        return [*rows(lays), *asking, *rows(tools)]

    def _asking(self, suits: int | None) -> list[Part]:
        words, view, target = self.words, self.view, self.person.target
        if target is None or target not in view.targets:
            target = min(view.targets, key=lambda seat: (seat - view.seat) % len(self.table.seats))
        button, primary = partial(self._button, target=target), ButtonStyle.primary
        ranks, control = [], controls.SHOW_SUITS if view.table.rules.exact else controls.ASK_RANK
        live = view.my_turn and suits is None
        for index, rank in enumerate(view.ranks):
            label, style = self._label(rank), primary if view.hand.count(rank) else _PLAIN
            ranks.append(button(control, label, style, on=live, rank_index=index))
        if suits is None:
            return [*self._whom(target), *rows(ranks)]
        cards = [
            button(controls.ASK_RANK, words.face(wanted), primary, rank_index=index)
            for index, wanted in enumerate(view.askable)
            if isinstance(wanted, Card) and wanted.rank == view.ranks[suits]
        ]
        cards.append(button(controls.AIM, words.say("Back")))
        # The ranks stay where they were, switched off, so that a double tap lands on no card.
        return [self._prompt(target), *rows(cards), *rows(ranks)]

    def _prompt(self, target: int) -> Part:
        name = names.escape(self._name(target))
        return text(self.words.say("**Ask {name} for:**", name=name))

    def _name(self, seat: int) -> str:
        return names.short(self.words, self.table, self.table.seats[seat])

    def _label(self, rank: Rank) -> str:
        words, view, held = self.words, self.view, self.view.hand.count(rank)
        if held < (1 if len(view.ranks) > len(view.hand.ranks) else 2):
            return words.symbol(rank)
        if words.spelled:
            return words.say("{rank.many}, {n} held", rank=words.rank(rank), n=held)
        return f"{words.symbol(rank)} ×{held}"

    def _whom(self, target: int) -> list[Part]:
        words, view, sizes = self.words, self.view, self.view.table.hand_sizes
        others = [seat for seat in range(len(sizes)) if seat != view.seat]
        if len(others) > _NAME_BUTTONS:
            entries = {
                s: (words.say("Ask {name} for:", name=self._name(s)), words.cards(sizes[s]))
                for s in view.targets
            }
            return [controls.AIM_MENU.menu(entries, target, None, **self._ids)]
        buttons, aim = [], partial(self._button, controls.AIM)
        for seat in others if others[1:] else ():
            tick, style = ("✓ ", ButtonStyle.success) if seat == target else ("", _PLAIN)
            buttons += [aim(tick + self._name(seat), style, on=seat in view.targets, target=seat)]
        return [*rows(buttons), self._prompt(target)]

    def _picker(self, rank_index: int) -> list[Part]:
        words, view = self.words, self.view
        pick = partial(self._button, controls.PICK_TARGET, rank_index=rank_index)
        whom = [pick(self._name(seat), ButtonStyle.primary, target=seat) for seat in view.targets]
        if isinstance(wanted := view.askable[rank_index], Card):
            question = words.say("**Ask whom for the {card}?**", card=words.card(wanted))
        else:
            question = words.say("**Ask whom for {rank.many}?**", rank=words.rank(wanted))
        back = self._button(controls.REFRESH, words.say("Back"))
        return [text(question), *rows(whom), *rows([back])]
