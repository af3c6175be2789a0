"""One command or tap, with all that its handler needs."""

from collections.abc import Callable
from dataclasses import dataclass

import discord

from ..storage.records import Table
from ..tables.profiles import Profiles
from ..tables.seating import Actor
from ..tables.service import Tables
from .answers import Answers
from .api import Api
from .faces import Faces
from .pacer import Pacer
from .reply import Reply
from .screens import TABLE, Place


@dataclass(frozen=True, slots=True)
class Services:
    tables: Tables
    profiles: Profiles
    answers: Answers
    api: Api
    pacer: Pacer
    faces: Faces
    opening: set[int]  # tables whose threads are being made


@dataclass(frozen=True, slots=True)
class Call:
    use: Services
    interaction: discord.Interaction
    actor: Actor
    reply: Reply

    @property
    def panel(self) -> Place:
        return Place("panel", self.actor.user)

    @property
    def clicked_hand(self) -> Place:
        """The hand that the clicked button is on."""
        message = self.interaction.message
        in_dm = message and not message.flags.ephemeral and not self.actor.guild
        return Place("dm", self.actor.user) if in_dm else self.panel

    async def act(self, table_id: int, action: Callable[[Table], None]) -> Table:
        return await self.use.tables.act(self.actor, table_id, action)

    async def look(self, table_id: int) -> Table:
        """Read a table. Even this much gives an absent player their seat back."""
        table = await self.use.tables.look(self.actor, table_id)
        player = table.person(self.actor.user)
        if player and player.status == "away" and not table.ending:
            table = await self.act(table.id, lambda _: None)
            self.use.answers.publish(table)
        return table

    async def post_table(self, table: Table) -> None:
        """Answer a change with the table, at the bottom of its channel."""
        answers, user = self.use.answers, self.actor.user
        with answers.publishing(table, user, self.reply):
            place = TABLE if table.channel == self.actor.channel else self.panel
            await answers.post(self.reply, table, place, user)

    async def post_hand(self, table: Table, picking: int | None = None) -> None:
        await self.use.answers.post(self.reply, table, self.panel, self.actor.user, picking)

    async def refresh_hand(self, table: Table, note: str = "") -> None:
        await self.use.answers.update(self.reply, table, self.clicked_hand, self.actor.user, note)

    async def redraw(self, table: Table, place: Place) -> None:
        """Answer a change by redrawing the message that was clicked."""
        with self.use.answers.publishing(table, self.actor.user, self.reply):
            await self.use.answers.update(self.reply, table, place, self.actor.user)
