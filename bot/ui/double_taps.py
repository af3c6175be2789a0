"""Tells a second tap that was not meant from one that was."""

import time
from datetime import datetime
from typing import Any

import discord

from ..refusals import Refusal, Refused

GAP = 0.8  # seconds. Computers reply at once, so a double tap would land on the next turn


class DoubleTaps:
    def __init__(self) -> None:
        self._last: dict[int, tuple[float, datetime]] = {}  # by user, oldest first

    def check(self, tap: discord.Interaction[Any]) -> None:
        """Refuse a tap that is close to the same person's last."""
        if self.note(tap):
            raise Refused(Refusal.TOO_SOON)

    def note(self, tap: discord.Interaction[Any]) -> bool:
        """Remember a tap. Return whether it was both made and received soon after the last one."""
        now = time.monotonic()
        while self._last and now - self._last[oldest := next(iter(self._last))][0] >= GAP:
            del self._last[oldest]
        last = self._last.pop(tap.user.id, None)
        self._last[tap.user.id] = now, tap.created_at
        return last is not None and (tap.created_at - last[1]).total_seconds() < GAP
