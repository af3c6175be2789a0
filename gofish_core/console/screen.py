"""What is waiting to be shown, and what has scrolled out of view."""

from collections.abc import Sequence
from typing import NamedTuple

from .drawing import Style


class Pause(NamedTuple):
    """Wait, with these lines under the story until the wait is over."""

    lines: list[str]


class Clear:
    """Wipe the screen and its scrollback."""


Output = str | Pause | Clear


class Screen:
    """Collects output a row at a time, and keeps the player's own result in view."""

    def __init__(self, style: Style) -> None:
        self._style = style
        self._output: list[Output] = []
        self._result: list[str] = []
        self._rows = 0  # since the top of the result

    def take(self) -> list[Output]:
        """All that has been added since the last call."""
        output, self._output, self._result = self._output, [], []
        return output

    def say(self, *lines: str) -> None:
        self.draw([row for line in lines for row in self._style.wrap(line)])

    def stress(self, *lines: str) -> None:
        """Say lines in bold, and again above the hand if they scroll away."""
        self._result = [self._style.bold(row) for line in lines for row in self._style.wrap(line)]
        self._rows = 0
        self.draw(self._result)

    def draw(self, rows: Sequence[str]) -> None:
        self._output += rows
        self._rows += len(rows)

    def hand(self, rows: list[str]) -> None:
        """Draw the last rows before a prompt."""
        self.draw(self._with_result(rows))

    def pause(self, rows: list[str]) -> None:
        if not self._style.plain:
            self._output.append(Pause(["", *self._with_result(rows)][1 - self._style.height :]))

    def clear(self) -> None:
        self._output.append(Clear())
        self._result = []

    def _with_result(self, rows: list[str]) -> list[str]:
        spare = 2  # a gap and the prompt
        in_view = self._style.plain or self._rows + len(rows) + spare <= self._style.height
        return rows if in_view else self._result + rows
