"""How a command, a tap or a request for suggestions reaches its feature."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import partial, wraps
from typing import Any, Concatenate

import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.app_commands import locale_str as _

from gofish_core.text import Words

from ..model import Table
from ..refusals import Refusal, Refused
from ..storage.errors import StorageError
from ..tables import limits
from ..tables.play import Play
from .context import Context, Interaction, actor_of
from .delivery.answer import DEFER_AFTER
from .delivery.strays import custom_ids
from .render import controls, languages, names
from .render.controls import Control

Typed = app_commands.Range[str, 1, limits.TYPED]
Offers = list[tuple[str, str]]  # what is shown, and what it types
Offer = Callable[[Words, Table, int, str], Offers]  # given the user, and what they have typed

gofish = app_commands.Group(name="gofish", description=_("Play Go Fish"))


def in_context[**P](
    command: Callable[Concatenate[Context, P], Awaitable[None]],
) -> Callable[Concatenate[Interaction, P], Coroutine[Any, Any, None]]:
    """Give a slash command a `Context` in place of its interaction, inside the error boundary."""

    @wraps(command)
    async def callback(interaction: Interaction, /, *args: P.args, **options: P.kwargs) -> None:
        ctx = Context(interaction)
        if any(isinstance(v, str) and len(v) > limits.TYPED for v in options.values()):
            return await ctx.fail(Refused(Refusal.TOO_LONG, limit=limits.TYPED))
        return await ctx.serve(partial(command, ctx, *args, **options))

    return callback


async def answer_old_command(interaction: Interaction, _: app_commands.AppCommandError) -> None:
    """Only a command that Discord has not yet updated fails before it reaches `in_context`."""
    if interaction.type is discord.InteractionType.application_command:
        await Context(interaction).fail(Refused(Refusal.OLD_COMMAND))


def suggesting(offer: Offer) -> Callable[..., Coroutine[Any, Any, list[Choice[str]]]]:
    """Autocomplete from the table here. It cannot be deferred, so a slow database offers none."""

    async def callback(interaction: Interaction, typed: str) -> list[Choice[str]]:
        actor, people = actor_of(interaction), interaction.client.services.people
        with suppress(Refused, StorageError, TimeoutError):
            async with asyncio.timeout(DEFER_AFTER):
                words = languages.for_person(await people.greet(actor), actor.locale)
                table = await Play(people.store).look(actor, None)
            return [Choice(name=n, value=v) for n, v in offer(words, table, actor.user, typed)]
        return []

    return callback


def player_choices(words: Words, table: Table, seats: list[int], typed: str) -> Offers:
    players, part = [table.seats[seat] for seat in seats], typed.strip().casefold()
    return [(names.label(words, table, p), p.name) for p in players if part in p.name.casefold()]


async def answer_tap(interaction: Interaction) -> None:
    """A tap is refused if its id is unknown, or if its message no longer has that control."""
    ctx, custom_id = Context(interaction), str(dict(interaction.data or {}).get("custom_id"))
    shown = interaction.message and custom_id in custom_ids(interaction.message.components)
    control, numbers = (shown and Control.read(custom_id)) or (None, {})
    if not control or any(number >= 1 << 63 for number in numbers.values()):
        await ctx.fail(Refused(Refusal.OLD_BUTTON))
    elif numbers.pop("owner", ctx.actor.user) != ctx.actor.user:
        await ctx.fail(Refused(Refusal.NOT_YOURS))
    else:
        await ctx.serve(partial(control.handler, ctx, **numbers))


@controls.CANCEL.on_tap
async def _cancel(ctx: Context) -> None:
    await ctx.turn_to_text(ctx.words.say("Nothing was changed."))
