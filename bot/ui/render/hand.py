"""One person's hand and the buttons to play it: their panel in the channel, or their DM."""

from dataclasses import dataclass

from discord import ButtonStyle, ui

from gofish_core import Hand, SeatView
from gofish_core.text import Words

from ...model import Person, PublicTable
from ...tables import turns
from ..card_emojis import CardEmojis
from ..delivery.slots import Page
from ..play import Aim, AskRank, Hint, LaySet, PickTarget, Refresh
from . import names
from .parts import BLUE, GOLD, GREEN, TEXT_LIMIT, Part, card, length, rows, rule, text
from .story import recent
from .table import afterwards, deadline_line, final_asks, headline, log_button, result_lines

_LAY_BUTTONS = 3  # beside Hint and Log. Any more appear as these are laid


@dataclass(frozen=True, slots=True)
class HandMessage:
    """It is given the public table and one seat's cards, so it can show no other hand."""

    words: Words
    emojis: CardEmojis
    table: PublicTable
    person: Person
    view: SeatView
    seen: Hand  # what they held before their last move

    def draw(self, title: str, page: Page, rematch: bool) -> ui.LayoutView:
        words, table, view = self.words, self.table, self.view
        head = [headline(words, table, view.table, view.seat), page.note and f"⚠️ {page.note}"]
        if table.ending:
            blocks, start = [text(*result_lines(words, table, view.table))], final_asks(table)
            colour = GOLD
            controls = rows([*afterwards(words, table, rematch), log_button(words, table)])
        else:
            head.insert(1, deadline_line(words, table) if view.my_turn else "")
            blocks, start = [self._cards(), self._counts()], view.table.last_turn(view.seat)
            colour = GREEN if view.my_turn else BLUE
            controls = self._controls() if page.picking is None else self._picker(page.picking)
        below = [part.content for part in blocks + controls if isinstance(part, ui.TextDisplay)]
        told = recent(words, table, view, start, TEXT_LIMIT - length(title, *head, *below))
        return card(colour, text(title, *told), text(*head), rule(), *blocks, *controls)

    @property
    def _drawn_for(self) -> dict[str, int]:
        move = len(self.view.table.events)
        return {"table_id": self.table.id, "owner": self.person.user, "move": move}

    def _cards(self) -> Part:
        words, hand, in_words = self.words, self.view.hand, self.person.profile.in_words
        held, new = (self.emojis.show(words, cards, in_words) for cards in (hand, hand - self.seen))
        if not held:
            held = words.say("You have no cards.")
        elif in_words:
            held = words.say("Your hand: {cards}.", cards=held)
        else:  # a heading makes emojis large enough to read on a phone
            held = f"# {held}" if self.emojis.ids else f"### {held}"
        return text(held, new and words.say("✨ New: {cards}", cards=new))

    def _counts(self) -> Part:
        words, public, lines = self.words, self.view.table, []
        for seat, name in enumerate(names.in_sentences(words, self.table)):
            name = words.say("You") if seat == self.view.seat else name
            sets = words.sets(len(public.sets[seat]), public.rules.set_size)
            line = f"{name}: {words.cards(public.hand_sizes[seat])}"
            lines.append(f"{line}, {sets}" if public.sets[seat] else line)
        lines.append(words.say("Pond: {cards}", cards=words.cards(public.pond)))
        return text(*(f"-# {line}" for line in lines))

    def _controls(self) -> list[Part]:
        words, view, drawn_for = self.words, self.view, self._drawn_for
        last: list[Part] = [
            LaySet.button(
                words.say("Lay {rank.many}", rank=words.rank(lay.rank)),
                ButtonStyle.success,
                index=index,
                **drawn_for,
            )
            for index, lay in enumerate(view.legal_lays[:_LAY_BUTTONS])
        ]
        if not view.my_turn:
            last.append(Refresh.button(words.say("Refresh"), **drawn_for))
        elif turns.hints_allowed(self.table):
            last.append(Hint.button(words.say("Hint"), **drawn_for))
        asking = self._asking() if view.targets and view.hand else []
        return [*asking, *rows([*last, log_button(words, self.table)])]

    def _asking(self) -> list[Part]:
        words, table, view, drawn_for = self.words, self.table, self.view, self._drawn_for
        targets, target = view.targets, self.person.target
        if target is None or target not in targets:
            target = min(targets, key=lambda seat: (seat - view.seat) % len(table.seats))
        whom, ranks = [], []
        for seat in targets if len(targets) > 1 else ():
            name = names.short(words, table, table.seats[seat])
            style = ButtonStyle.success if seat == target else ButtonStyle.secondary
            label = f"✓ {name}" if seat == target else name
            whom.append(Aim.button(label, style, target=seat, **drawn_for))
        for index, rank in enumerate(view.ranks):
            held = view.hand.count(rank)
            counted = held > 1 or (held and len(view.ranks) > len(view.hand.ranks))
            label = f"{rank} ×{held}" if counted else str(rank)
            style = ButtonStyle.primary if held else ButtonStyle.secondary
            numbers = drawn_for | {"target": target, "rank_index": index}
            ranks.append(AskRank.button(label, style, view.my_turn, **numbers))
        prompt = words.say("**Ask {name} for:**", name=names.in_sentences(words, table)[target])
        return [*rows(whom), text(prompt), *rows(ranks)]

    def _picker(self, rank_index: int) -> list[Part]:
        words, table, view = self.words, self.table, self.view
        whom = [
            PickTarget.button(
                names.short(words, table, table.seats[seat]),
                ButtonStyle.primary,
                target=seat,
                rank_index=rank_index,
                **self._drawn_for,
            )
            for seat in view.targets
        ]
        rank = words.rank(view.ranks[rank_index])
        return [text(words.say("**Ask whom for {rank.many}?**", rank=rank)), *rows(whom)]
