"""Buttons and menus, and the ids of those that more than one file draws or answers."""

import re
from collections.abc import Awaitable, Callable, Mapping
from typing import ClassVar

from discord import ButtonStyle, SelectOption, ui

from .parts import Part

Handler = Callable[..., Awaitable[None]]
Entries = Mapping[int, tuple[str, str]]  # by number: a label, and any description


class Control:
    """A kind of button or menu. Its id holds all that it needs, so that it outlives the process.

    Its handler gets the id's numbers by name. They name a table and a move, never a card. Only its
    `owner`, if it names one, may tap it. Posted ids stay in people's chats, so no form changes.
    """

    kinds: ClassVar[dict[str, list[Control]]] = {}  # by the first word of their ids
    handler: Handler

    def __init__(self, form: str) -> None:
        self.form = form
        self.pattern = re.compile(re.sub(r"{(\w+)}", r"(?P<\1>[0-9]{1,19})", form))
        Control.kinds.setdefault(form.partition(":")[0], []).append(self)

    @staticmethod
    def read(custom_id: str) -> tuple[Control, dict[str, int]] | None:
        """The control that an id belongs to, and the id's numbers."""
        for control in Control.kinds.get(custom_id.partition(":")[0], ()):
            if match := control.pattern.fullmatch(custom_id):
                return control, {name: int(digits) for name, digits in match.groupdict().items()}
        return None

    def on_tap[H: Handler](self, handler: H) -> H:
        self.handler = handler
        return handler

    def __call__(self, handler: Handler) -> Control:
        """As a decorator, for a control that only its own feature draws."""
        self.handler = handler
        return self

    def button(
        self, label: str, style: ButtonStyle = ButtonStyle.secondary, /, on: int = True, **ids: int
    ) -> Part:
        custom_id = self.form.format_map(ids)
        return ui.Button(label=label, style=style, disabled=not on, custom_id=custom_id)

    def menu(self, entries: Entries, chosen: int | None, hint: str | None, **ids: int) -> Part:
        """It fills a row. Its handler reads the number of the entry from `Context.picked`."""
        options = [
            SelectOption(label=label, description=more or None, value=str(n), default=n == chosen)
            for n, (label, more) in entries.items()
        ]
        custom_id = self.form.format_map(ids)
        return ui.ActionRow(ui.Select(options=options, placeholder=hint, custom_id=custom_id))


# A `rank_index` is a position in `SeatView.askable`, which says nothing of the hand.
# A `button` only keeps apart the ids of two buttons that lead to one page.
JOIN = Control("join:{table_id}")
LEAVE = Control("leave:{table_id}")
DEAL = Control("deal:{table_id}")
ADD_COMPUTER = Control("computer:{table_id}")
REMOVE_COMPUTER = Control("no_computer:{table_id}")
HOUSE_RULES = Control("rules:{table_id}")
ACCEPT = Control("accept:{table_id}")
DECLINE = Control("decline:{table_id}")
REMATCH = Control("rematch:{table_id}")
MY_HAND = Control("hand:{table_id}")
MORE = Control("more:{table_id}")
LOG = Control("log:{table_id}")
REPLAY = Control("replay:{table_id}")
REVIEW = Control("review:{table_id}")
ASK_RANK = Control("ask:{table_id}:{owner}:{move}:{target}:{rank_index}")
SHOW_SUITS = Control("suits:{table_id}:{owner}:{move}:{rank_index}")
PICK_TARGET = Control("pick:{table_id}:{owner}:{move}:{target}:{rank_index}")
LAY_SET = Control("lay:{table_id}:{owner}:{move}:{index}")
AIM = Control("target:{table_id}:{owner}:{target}")
AIM_MENU = Control("aim:{table_id}:{owner}")
REFRESH = Control("refresh:{table_id}:{owner}")
HINT = Control("hint:{table_id}")
HAND_LOG = Control("story:{table_id}:{owner}:{to}:{button}")
REPLAY_STEP = Control("replay_step:{table_id}:{to}:{button}")
REPLAY_JUMP = Control("replay_jump:{table_id}:{menu}")
WAY_OUT = Control("exit:{table_id}:{owner}:{way}:{user}:{terms}")
ASK_WAYS_OUT = Control("quit:{table_id}:{owner}:{sure}")
CANCEL = Control("cancel:{owner}")  # the "no" of any question
HELP, STATS, LEADERBOARD, PREFERENCES, FORGET = (Control(f"page:{n}") for n in range(5))
