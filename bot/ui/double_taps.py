"""Tells a second tap that was not meant from one that was."""

import time
from collections.abc import Awaitable, Callable
from datetime import datetime
from typing import Any

import discord

from ..refusals import Refusal, Refused
from ..tables.play import MoveOutcome

GAP = 0.5  # seconds. Computers reply at once, so a double tap would land on the next turn


class DoubleTaps:
    """The guard of every control that plays a move."""

    def __init__(self) -> None:
        self._played: dict[int, tuple[float, datetime]] = {}  # by user, oldest first

    async def guard(
        self, tap: discord.Interaction[Any], play: Callable[[], Awaitable[MoveOutcome]]
    ) -> MoveOutcome:
        """Refuse a tap that was both made and received soon after the last one that played."""
        now, user, played = time.monotonic(), tap.user.id, self._played
        if last := played.get(user):
            received, made = last
            if now - received < GAP and (tap.created_at - made).total_seconds() < GAP:
                raise Refused(Refusal.TOO_SOON)
        outcome = await play()
        if outcome.played:
            played.pop(user, None)
            played[user] = now, tap.created_at
            while now - played[oldest := next(iter(played))][0] >= GAP:
                del played[oldest]
        return outcome
