"""The context of one command or tap, and the one place where their errors end."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import suppress
from functools import partial, wraps
from typing import TYPE_CHECKING, Any, ClassVar, Concatenate, Self

import discord
from discord import ButtonStyle, app_commands, ui
from discord.app_commands import locale_str as _

from gofish_core import GoFishError
from gofish_core.text import Words, language_of

from ..model import Actor, Profile, Table, Venue, VenueKind
from ..storage.errors import StorageError, Unconfirmed
from ..tables import limits
from ..tables.play import is_absent
from ..tables.refusals import Reason, Refused
from . import languages
from .delivery.answer import DEFER_AFTER, Answer, Picture
from .delivery.failures import FAILURES, describe
from .delivery.slots import TABLE, Drawing, Kind, Page, Slot
from .delivery.strays import custom_ids
from .refusals import explain
from .render import names
from .render.parts import layout, text

if TYPE_CHECKING:
    from ..client import GoFish  # noqa: F401

log = logging.getLogger(__name__)

Interaction = discord.Interaction["GoFish"]
Typed = app_commands.Range[str, 1, limits.TYPED]

gofish = app_commands.Group(name="gofish", description=_("Play Go Fish"))


class Context:
    """Made once for each command or tap. The bot does not close until its task has ended."""

    def __init__(self, interaction: Interaction) -> None:
        self.interaction, self.bot = interaction, interaction.client
        self.actor = actor_of(interaction)
        self.words = languages.for_person(Profile(), self.actor.locale)
        self.answer = Answer(interaction, self.bot.background)
        self.bot.serving.keep(asyncio.current_task())

    async def look(self, table_id: int | None = None) -> Table:
        """Read a table. Even this much gives an absent player their seat back."""
        table = await self.bot.play.look(self.actor, table_id)
        if is_absent(table, self.actor.user):
            return await self.bot.play.check_in(self.actor, table.id)
        return table

    async def tell(self, sentence: str) -> None:
        await self.answer.send(Drawing(text=sentence), private=True)

    async def open_page(self, view: ui.LayoutView, picture: Picture | None = None) -> None:
        """Answer with a private message that does not follow a table."""
        await self.answer.send(Drawing(view), private=True, picture=picture)

    async def share(self, view: ui.LayoutView, picture: Picture | None = None) -> None:
        await self.answer.send(Drawing(view), private=False, picture=picture)
        await self._explain_privacy()

    async def _explain_privacy(self) -> None:
        if self.answer.forced_private:
            await self.tell(
                self.words.say(
                    "Discord showed that to you alone, because you lack Send Messages or Use "
                    "External Apps here. Try another channel, or have a moderator allow them or "
                    "[add me]({invite}).",
                    invite=self.bot.drawer.invite,
                )
            )

    async def turn_page(self, view: ui.LayoutView) -> None:
        """Answer by replacing the private message that was tapped."""
        await self.answer.edit(Drawing(view))

    async def post_table(self, table: Table) -> None:
        """Answer with the table at the bottom of its channel; from elsewhere, with one's hand."""
        if table.is_at(self.actor):
            await self.bot.delivery.post(self.answer, table, TABLE)
            await self._explain_privacy()
        else:
            await self.post_hand(table)

    async def redraw_table(self, table: Table) -> None:
        await self.bot.delivery.redraw(self.answer, table, TABLE)

    async def post_hand(self, table: Table, page: Page | None = None) -> None:
        await self.bot.delivery.post(self.answer, table, Slot(Kind.PANEL, self.actor.user), page)

    async def redraw_hand(self, table: Table, page: Page | None = None) -> None:
        """Answer by redrawing the panel or DM that was tapped."""
        if table.daily and table.ending and not (page and page.log is not None):
            from .daily import result_page  # it is built on this file

            return await self.turn_page(await result_page(self, table))
        tapped = self.interaction.message
        kind = Kind.PANEL if tapped and tapped.flags.ephemeral else Kind.DM
        return await self.bot.delivery.redraw(self.answer, table, Slot(kind, self.actor.user), page)

    async def serve(self, work: Callable[[], Awaitable[None]]) -> None:
        """The error boundary. Whatever happens, there is an answer if Discord will take one."""
        try:
            if self.bot.closing:
                raise Refused(Reason.RESTARTING)
            self.words = languages.for_person(
                await self.bot.people.greet(self.actor), self.actor.locale
            )
            await work()
        except Exception as error:
            await self.fail(error)

    async def fail(self, error: Exception) -> None:
        """Whatever went wrong, the person gets an answer if Discord will take one."""
        if isinstance(error, Refused | GoFishError):
            refusal = error
        elif isinstance(error, StorageError):
            log.warning("The database failed: %s.", error)
            unconfirmed = isinstance(error, Unconfirmed)
            refusal = Refused(Reason.UNCONFIRMED if unconfirmed else Reason.NOT_SAVED)
        elif isinstance(error, FAILURES):
            return log.warning("An answer did not reach Discord (%s).", describe(error))
        else:
            log.error("A command or button failed.", exc_info=error)
            refusal = Refused(Reason.BROKE)
        try:
            await self.tell(explain(self.words, refusal))
        except FAILURES as failure:
            await self.fail(failure)
        return None


def actor_of(interaction: Interaction) -> Actor:
    server, may = interaction.guild_id, interaction.permissions
    guild = interaction.client.get_guild(server) if server else None
    locale = language_of(interaction.locale.value) or "en"
    if server:
        kind = VenueKind.SERVER if guild else VenueKind.GROUP
    else:
        kind = VenueKind.GROUP if interaction.context.private_channel else VenueKind.BOT_DM
    return Actor(
        interaction.user.id,
        names.clean(interaction.user.display_name, languages.for_person(Profile(), locale)),
        Venue(kind, interaction.channel_id or 0, server),
        bool(server) and may.manage_messages,
        bool(server) and may.manage_guild,
        interaction.id,
        locale,
        language_of(guild.preferred_locale.value)
        if guild and "COMMUNITY" in guild.features
        else None,
    )


def in_context[**P](
    command: Callable[Concatenate[Context, P], Awaitable[None]],
) -> Callable[Concatenate[Interaction, P], Coroutine[Any, Any, None]]:
    """Give a slash command a `Context` in place of its interaction, inside the error boundary."""

    @wraps(command)
    async def callback(interaction: Interaction, /, *args: P.args, **options: P.kwargs) -> None:
        ctx = Context(interaction)
        if any(isinstance(v, str) and len(v) > limits.TYPED for v in options.values()):
            return await ctx.fail(Refused(Reason.TOO_LONG, limit=limits.TYPED))
        return await ctx.serve(partial(command, ctx, *args, **options))

    return callback


async def answer_old_command(interaction: Interaction, _: app_commands.AppCommandError) -> None:
    """Only a command that Discord has not yet updated fails before it reaches `in_context`."""
    if interaction.type is discord.InteractionType.application_command:
        await Context(interaction).fail(Refused(Reason.OLD_COMMAND))


async def suggest(
    interaction: Interaction, offer: Callable[[Words, Table, int], Iterable[tuple[str, str]]]
) -> list[app_commands.Choice[str]]:
    """Autocomplete from the table here. It cannot be deferred, so a slow database offers none."""
    actor = actor_of(interaction)
    with suppress(Refused, StorageError, TimeoutError):
        async with asyncio.timeout(DEFER_AFTER):
            words = languages.for_person(await interaction.client.people.greet(actor), actor.locale)
            table = await interaction.client.play.look(actor, None)
        return [app_commands.Choice(name=n, value=v) for n, v in offer(words, table, actor.user)]
    return []


class Control(ui.DynamicItem[Any], template=""):
    """A button or menu whose id holds all that it needs, so that it outlives the process.

    A subclass gives the form of its id, and `on_tap` gets those numbers by name. They name a table
    and a move, never a card. Only its `owner`, if it names one, may tap it. Posted ids are in
    people's chats for good, so a form never changes.
    """

    kinds: ClassVar[dict[str, type[Control]]] = {}
    form: ClassVar[str]
    pattern: ClassVar[re.Pattern[str]]
    on_tap: Callable[..., Awaitable[None]]

    def __init_subclass__(cls, id: str) -> None:
        cls.form, cls.pattern = id, re.compile(re.sub(r"{(\w+)}", r"(?P<\1>[0-9]{1,19})", id))
        super().__init_subclass__(template=cls.pattern)
        Control.kinds[id.partition(":")[0]] = cls

    @classmethod
    def button(
        cls,
        label: str,
        style: ButtonStyle = ButtonStyle.secondary,
        /,
        on: int = True,
        **numbers: int,
    ) -> Self:
        custom_id = cls.form.format_map(numbers)
        return cls(ui.Button(label=label, style=style, disabled=not on, custom_id=custom_id))

    @classmethod
    def menu(cls, options: list[discord.SelectOption], hint: str | None, **numbers: int) -> Self:
        custom_id = cls.form.format_map(numbers)
        return cls(ui.Select(options=options, placeholder=hint, custom_id=custom_id))

    @property
    def picked(self) -> int:
        """What was chosen from a menu whose values are numbers."""
        value = "".join(getattr(self.item, "values", ()))
        if not re.fullmatch("[0-9]{1,9}", value):
            raise Refused(Reason.STALE)
        return int(value)

    @classmethod
    async def from_custom_id(cls, _: Any, item: ui.Item[Any], match: re.Match[str], /) -> Self:
        return cls(item)

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        ctx, match = Context(interaction), self.pattern.fullmatch(self.custom_id)
        numbers = {name: int(digits) for name, digits in match.groupdict().items()} if match else {}
        if max(numbers.values()) >= 1 << 63:
            await ctx.fail(Refused(Reason.OLD_BUTTON))
        elif numbers.pop("owner", ctx.actor.user) != ctx.actor.user:
            await ctx.fail(Refused(Reason.NOT_YOURS))
        else:
            await ctx.serve(partial(self.on_tap, ctx, **numbers))


class Cancel(Control, id="cancel:{owner}"):
    """The "no" of any question."""

    async def on_tap(self, ctx: Context) -> None:
        await ctx.turn_page(layout(text(ctx.words.say("Nothing was changed."))))


async def answer_old_button(interaction: Interaction) -> None:
    """discord.py ignores a tap whose id it does not know, or that its message no longer has."""
    custom_id, message = str(dict(interaction.data or {}).get("custom_id")), interaction.message
    kind = Control.kinds.get(custom_id.partition(":")[0])
    known = kind and kind.pattern.fullmatch(custom_id)
    if not (known and message and custom_id in custom_ids(message.components)):
        await Context(interaction).fail(Refused(Reason.OLD_BUTTON))
