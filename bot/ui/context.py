"""The context of one command or tap, and the one place where their errors end."""

import asyncio
import logging
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any, cast

import discord
from discord import ui

from gofish_core import GoFishError
from gofish_core.text import Words, errors, language_of, phrase

from ..background import Background
from ..model import Actor, Occasion, Profile, Table, Venue, VenueKind
from ..refusals import Refusal, Refused
from ..storage.errors import StorageError, Unconfirmed
from ..tables.exits import Exits
from ..tables.lobby import Lobby
from ..tables.people import People
from ..tables.play import Play, is_absent
from .delivery.answer import Answer, Picture
from .delivery.failures import FAILURES, describe
from .delivery.messages import Delivery
from .delivery.pacer import Pacer
from .delivery.slots import NO_PAGE, TABLE, Drawing, Kind, Page, Slot
from .double_taps import DoubleTaps
from .render import languages, names
from .render.draw import Drawer
from .render.parts import layout, link, text

log = logging.getLogger(__name__)

_FORCED_PRIVATE = phrase(
    "Discord showed that to you alone, because you lack Send Messages or Use External Apps here. "
    "Try another channel, or have a moderator allow them or [add me]({invite})."
)
# For the occasions whose tables end on a page of their own, in place of the hand.
RESULT_PAGES: dict[type[Occasion], Callable[[Context, Table], Awaitable[ui.LayoutView]]] = {}


@dataclass
class Services:
    """What one process shares among all its commands and taps."""

    people: People
    delivery: Delivery
    pacer: Pacer
    drawer: Drawer
    privacy_url: str
    serving: Background = field(default_factory=Background)  # a shutdown lets these finish
    upkeep: Background = field(default_factory=Background)  # a shutdown cancels these at once
    double_taps: DoubleTaps = field(default_factory=DoubleTaps)
    threads_opening: set[int] = field(default_factory=set)  # the users whom they are for
    closing: bool = False


class Bot(discord.AutoShardedClient):
    services: Services


Interaction = discord.Interaction[Bot]


class Context:
    """Made once for each command or tap. The bot does not close until its task has ended."""

    def __init__(self, interaction: Interaction) -> None:
        self.interaction, self.actor = interaction, actor_of(interaction)
        self.services = services = interaction.client.services
        self.people, self._delivery = services.people, services.delivery
        self.store = store = services.people.store
        self.lobby, self.play, self.exits = Lobby(store), Play(store), Exits(store)
        self.words = languages.for_person(Profile(), self.actor.locale)
        self._answer = Answer(interaction, store.background)
        services.serving.keep(asyncio.current_task())

    @property
    def picked(self) -> int:
        """What was chosen from a menu."""
        value = "".join(cast(Any, self.interaction.data).get("values", ()))
        if not re.fullmatch("[0-9]{1,9}", value):
            raise Refused(Refusal.STALE)
        return int(value)

    async def look(self, table_id: int | None = None) -> Table:
        """Read a table. For an absent player, just looking gives them their seat back."""
        table = await self.play.look(self.actor, table_id)
        if is_absent(table, self.actor.user):
            return await self.play.check_in(self.actor, table.id)
        return table

    async def work_through[T](self, steps: Iterable[T]) -> list[T]:
        """Do a long computation, without holding up anyone else's answer."""
        return await self.store.spare_time.gather_for(self.actor.user, steps)

    async def tell(self, sentence: str) -> None:
        await self._answer.send(Drawing(text=sentence), private=True)

    async def open_page(self, view: ui.LayoutView, picture: Picture | None = None) -> None:
        """Answer with a private message that does not follow a table."""
        await self._answer.send(Drawing(view), private=True, picture=picture)

    async def share(self, view: ui.LayoutView, picture: Picture | None = None) -> None:
        await self._answer.send(Drawing(view), private=False, picture=picture)
        await self._explain_privacy()

    async def _explain_privacy(self) -> None:
        if self._answer.forced_private:
            await self.tell(self.words.say(_FORCED_PRIVATE, invite=self.services.drawer.invite))

    async def turn_page(self, view: ui.LayoutView) -> None:
        """Answer by replacing the private message that was tapped."""
        await self._answer.edit(Drawing(view))

    async def turn_to_text(self, sentence: str) -> None:
        await self.turn_page(layout(text(sentence)))

    async def post_table(self, table: Table) -> None:
        """Answer with the table at the bottom of its channel; from elsewhere, with one's hand."""
        if table.is_at(self.actor):
            await self._delivery.post(self._answer, table, TABLE)
            await self._explain_privacy()
        else:
            await self.post_hand(table)

    async def redraw_table(self, table: Table) -> None:
        await self._delivery.redraw(self._answer, table, TABLE)

    async def post_hand(self, table: Table, page: Page = NO_PAGE) -> None:
        await self._delivery.post(self._answer, table, Slot(Kind.PANEL, self.actor.user), page)

    async def redraw_hand(self, table: Table, page: Page = NO_PAGE) -> None:
        """Answer by redrawing the panel or DM that was tapped."""
        result_page = RESULT_PAGES.get(type(table.occasion))
        if result_page and table.ending and page.log is None:
            return await self.turn_page(await result_page(self, table))
        tapped = self.interaction.message
        kind = Kind.PANEL if tapped and tapped.flags.ephemeral else Kind.DM
        person = table.person(self.actor.user)
        if kind is Kind.DM and person and person.dm_log != page.log:
            table = await self.play.turn_dm(self.actor, table.id, page.log)
        return await self._delivery.redraw(self._answer, table, Slot(kind, self.actor.user), page)

    async def add_panel(self, table: Table) -> None:
        """After an answer at the table: add the person's hand, unless one is following the game."""
        if table.is_at(self.actor) and self._delivery.lacks_panel(table, self.actor.user):
            await self.post_hand(table)

    @asynccontextmanager
    async def beside_table(self, table: Table) -> AsyncIterator[None]:
        """Wrap a private answer to a tap on the table, to renew that message or delete a stray."""
        tapped = self.interaction.message
        public = tapped and not tapped.flags.ephemeral and table.is_at(self.actor)
        if tapped and public and table.venue.answers_only and not tapped.content:  # not a notice
            await self.redraw_table(table)  # in a group, only this renews the table's token
        yield
        if tapped and public:
            self._delivery.clear_away(table, tapped.id)

    async def link_to(self, table: Table, checked: bool = False) -> str:
        """A link to the table's message. If `checked`, a deleted one is first sent again."""
        return link(table, await self._delivery.message_id(table, checked))

    async def drop_copies(self, table_ids: list[int]) -> None:
        """After an erasure: drop the old copies of these tables, in memory and on disk."""
        for table_id in table_ids:
            await self._delivery.reload(table_id)
        self.services.upkeep.run(self.store.database.scrub())

    async def serve(self, work: Callable[[], Awaitable[None]]) -> None:
        """Do the work of a command or tap. No error gets past this."""
        try:
            if self.services.closing:
                raise Refused(Refusal.RESTARTING)
            profile = await self.people.greet(self.actor)
            self.words = languages.for_person(profile, self.actor.locale)
            with self._delivery.answering(self._answer):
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
            refusal = Refused(Refusal.UNCONFIRMED if unconfirmed else Refusal.NOT_SAVED)
        elif isinstance(error, FAILURES):
            return log.warning("An answer did not reach Discord (%s).", describe(error))
        else:
            log.error("A command or button failed.", exc_info=error)
            refusal = Refused(Refusal.BROKE)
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
    user, venue = interaction.user, Venue(kind, interaction.channel_id, server)
    name = names.clean(user.display_name, languages.for_person(Profile(), locale))
    community = guild and "COMMUNITY" in guild.features and guild.preferred_locale.value
    moderator, manager = bool(server) and may.manage_messages, bool(server) and may.manage_guild
    server_locale = language_of(community) if community else None
    return Actor(user.id, name, venue, moderator, manager, interaction.id, locale, server_locale)


def explain(words: Words, refusal: Refused | GoFishError) -> str:
    facts = {key: _escaped(fact) for key, fact in refusal.facts.items()}
    if isinstance(refusal, GoFishError):
        return errors.explain(words, GoFishError(refusal.problem, **facts))
    return words.say(refusal.reason.value, **facts)


def _escaped(fact: object) -> object:
    """Any text among a refusal's facts may be a name, or something that a person typed."""
    if type(fact) is tuple:
        return tuple(map(_escaped, fact))
    return names.escape(fact) if isinstance(fact, str) else fact
