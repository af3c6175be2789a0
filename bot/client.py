"""The Discord client: it joins the parts together and passes gateway events on."""

import logging
from contextlib import suppress
from random import Random, SystemRandom

import discord
from discord import app_commands

from .settings import Settings
from .storage.database import Database
from .storage.errors import StorageError
from .tables.keeper import Keeper
from .tables.profiles import Profiles
from .tables.service import Tables
from .tables.upkeep import Upkeep
from .ui.answers import Answers
from .ui.api import FAILURES, Api, describe
from .ui.background import Background
from .ui.call import Services
from .ui.commands import add_commands
from .ui.delivery import Delivery
from .ui.faces import Faces
from .ui.pacer import FIRST, Pacer
from .ui.router import Router
from .ui.sweeper import Sweeper

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, create_public_threads=True
)
_LOGIN_CALLS = 2  # that discord.py has made by the time there is a pacer


def _now() -> float:
    return discord.utils.utcnow().timestamp()


class GoFish(discord.AutoShardedClient):
    """Making one opens its database. `rng` shuffles; only tests and benchmarks pass one."""

    def __init__(self, settings: Settings, rng: Random | None = None) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            member_cache_flags=discord.MemberCacheFlags.none(),
            max_messages=None,
            max_ratelimit_timeout=30,  # a longer wait is delivery's to schedule
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids and list(settings.shard_ids),  # type: ignore[arg-type]
        )
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.settings, self.faces = settings, Faces()
        self.database = Database(settings.database)
        self._keeper = Keeper(self.database, settings.shards, _now, rng or SystemRandom())
        self.tables, self._upkeep = Tables(self._keeper), Upkeep(self._keeper)
        self._background, self._uploads = Background(), Background()
        self._running = False

    async def setup_hook(self) -> None:
        shards, background, tables = self.settings.shards, self._background, self.tables
        api, pacer = Api(self), Pacer(self.settings.rate_share, background, _LOGIN_CALLS)
        self._delivery = Delivery(api, pacer, background, tables, self._upkeep, self.faces)
        self._sweeper = Sweeper(self._upkeep, self._delivery, shards, background, _now)
        self._keeper.on_deadline = self._sweeper.wake_by
        answers = Answers(self._delivery, tables, shards, background)
        services = Services(tables, Profiles(self._keeper), answers, api, pacer, self.faces, set())
        self._router = Router(services, background)
        add_commands(self.tree, self._router)
        self._running = True
        await self._sweeper.resume()
        if not self.shard_count:  # discord.py would ask by itself, past the pacer
            self.shard_count, *_ = await pacer.call(FIRST, self.http.get_bot_gateway)
        if first := 0 in shards.ids:
            try:
                await pacer.call(FIRST, self.tree.sync)
            except FAILURES as error:
                log.warning(
                    "Commands are as at the last start: they did not register (%s).",
                    describe(error),
                )
        self._uploads.run(self.faces.load(api, pacer, upload=first))
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        log.info("Logged in as %s. Invite the bot to a server: %s", self.user, invite)

    async def close(self) -> None:
        """Finish the moves in hand, then go. The next start shows whatever is left unshown."""
        if self._running:
            self._running = False
            await self._router.close(6)
            await self._uploads.stop(0)
            await self._background.stop(1)
            await self._delivery.ledger.flush()
            with suppress(StorageError):
                await self._sweeper.close()
        await super().close()
        self.database.close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await self._router.click(interaction)

    async def on_shard_connect(self, shard: int) -> None:
        self._sweeper.connected(shard)

    async def on_shard_resumed(self, shard: int) -> None:
        self._sweeper.connected(shard)

    async def on_shard_disconnect(self, shard: int) -> None:
        self._sweeper.disconnected(shard)

    async def on_ready(self) -> None:
        await self._upkeep.reconcile({guild.id for guild in self.guilds})

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._upkeep.joined_server(guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        for table_id in await self._upkeep.left_server(guild.id):
            await self._delivery.close(table_id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        threads = [thread.id for thread in channel.guild.threads if thread.parent_id == channel.id]
        for gone in (channel.id, *threads):
            await self._delivery.close(gone, channel=True)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._delivery.close(event.thread_id, channel=True)
