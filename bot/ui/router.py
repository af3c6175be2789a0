"""Takes each interaction to its handler, and is the one place where their errors end."""

import asyncio
import inspect
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import discord

from ..storage.errors import StorageError, Unconfirmed
from ..storage.records import Table
from ..tables import limits
from ..tables.refusals import Refused
from ..tables.seating import Actor
from ..tables.service import HERE
from . import names, phrases
from .api import FAILURES, describe
from .background import Background
from .call import Call, Services
from .components import Tap
from .handlers import choices, moves, reading, records, seats
from .refusals import explain
from .reply import PATIENCE, Reply

log = logging.getLogger(__name__)

Handler = Callable[..., Awaitable[None]]

# A button's handler takes its numbers. Anyone who can see one of these may tap it.
_OPEN: dict[str, Handler] = {
    "join": seats.join,
    "leave": seats.leave,
    "computer": seats.add_computer,
    "deal": seats.deal,
    "rematch": seats.rematch,
    "rules": choices.house_rules,
    "option": choices.choose_option,
    "hand": moves.hand,
    "hint": moves.hint,
    "log": reading.log,
    "log_page": reading.log_page,
    "replay": reading.replay,
    "replay_step": reading.replay_step,
    "review": reading.review,
    "board": records.leaderboard,
}
# In these, the second number is the one user whom the button was drawn for.
_OWNED: dict[str, Handler] = {
    "ask": moves.tap_ask,
    "pick": moves.tap_pick,
    "lay": moves.tap_lay,
    "target": moves.tap_target,
    "refresh": moves.refresh,
    "thread": seats.start_in_thread,
    "forget": records.confirm_forget,
}
_NUMBERS = {
    action: len(inspect.signature(handler).parameters) - (action in _OPEN)
    for action, handler in (_OPEN | _OWNED).items()
}


class Router:
    def __init__(self, services: Services, background: Background) -> None:
        self._services, self._background = services, background
        self._in_hand: set[asyncio.Task[Any] | None] = set()
        self._closing = False

    async def serve(self, interaction: discord.Interaction, handler: Handler, *args: Any) -> None:
        """Run a handler. Whatever happens, the person gets an answer if Discord will take one."""
        call, task = self._call(interaction), asyncio.current_task()
        self._in_hand.add(task)
        try:
            if problem := await self._attempt(call, handler, args):
                await call.reply.private(problem)
        except FAILURES as error:
            log.warning("An answer did not reach Discord (%s).", describe(error))
        finally:
            self._in_hand.discard(task)

    async def click(self, interaction: discord.Interaction) -> None:
        custom_id = str(dict(interaction.data or {}).get("custom_id"))
        tap, message = Tap.parse(custom_id), interaction.message
        drawn = message and _has(message.components, custom_id)
        if not tap or not drawn or _NUMBERS.get(tap.action) != len(tap.numbers):
            await self.serve(interaction, say, phrases.OLD_BUTTON)
        elif tap.action in _OPEN:
            await self.serve(interaction, _OPEN[tap.action], *tap.numbers)
        elif tap.numbers[1] != interaction.user.id:
            await self.serve(interaction, say, phrases.NOT_YOURS)
        else:
            await self.serve(interaction, _OWNED[tap.action], tap.numbers[0], *tap.numbers[2:])

    async def complete(
        self,
        interaction: discord.Interaction,
        offer: Callable[[Table, int, str], list[tuple[str, str]]],
        typed: str,
    ) -> list[discord.app_commands.Choice[str]]:
        """Autocomplete cannot be deferred, so a slow database offers nothing."""
        actor = _actor(interaction)
        with suppress(Refused, StorageError, TimeoutError):
            async with asyncio.timeout(PATIENCE):
                table = await self._services.tables.look(actor, HERE)
            offered = offer(table, actor.user, typed)
            return [discord.app_commands.Choice(name=name, value=value) for name, value in offered]
        return []

    async def close(self, seconds: float) -> None:
        """Take no more work, and wait this long for what is in hand."""
        self._closing = True
        if tasks := [task for task in self._in_hand if task]:
            await asyncio.wait(tasks, timeout=seconds)

    def _call(self, interaction: discord.Interaction) -> Call:
        reply = Reply(self._services.api, self._background, interaction)
        return Call(self._services, interaction, _actor(interaction), reply)

    async def _attempt(self, call: Call, handler: Handler, args: tuple[Any, ...]) -> str | None:
        """Return what to tell the person, if it was not done."""
        if self._closing:
            return phrases.RESTARTING
        if handler is not say and any(isinstance(a, str) and len(a) > limits.TYPED for a in args):
            return phrases.TOO_LONG.format(limit=limits.TYPED)
        try:
            await handler(call, *args)
        except Refused as refusal:
            answers, table = self._services.answers, refusal.table
            if table and refusal.changed:
                answers.publish(table)
            return explain(
                refusal, answers.link(table) if table and refusal.reason == "busy" else 0
            )
        except StorageError as error:
            log.warning("The database failed: %s.", error)
            return phrases.UNCONFIRMED if isinstance(error, Unconfirmed) else phrases.NOT_SAVED
        except FAILURES:
            raise
        except Exception:
            log.exception("The handler %s failed.", handler.__name__)
            return phrases.BROKE
        return None


async def say(call: Call, text: str) -> None:
    await call.reply.private(text)


def _actor(interaction: discord.Interaction) -> Actor:
    return Actor(
        interaction.user.id,
        names.clean(interaction.user.display_name),
        interaction.channel_id or 0,
        interaction.guild_id or 0,
        bool(interaction.guild_id) and interaction.permissions.manage_messages,
    )


def _has(components: list[Any], custom_id: str) -> bool:
    return any(
        getattr(part, "custom_id", None) == custom_id
        or _has(getattr(part, "children", []), custom_id)
        for part in components
    )
