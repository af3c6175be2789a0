"""The Discord client: it joins the parts together and passes gateway events on."""

import asyncio
import logging
import sys
from contextlib import suppress
from random import Random, SystemRandom

import discord

from . import install
from .background import Background
from .host import metrics
from .host.settings import Settings
from .refusals import Refused
from .scheduler import Scheduler
from .storage.database import Database
from .storage.errors import StorageError
from .tables import deadlines
from .tables.clock import Clock
from .tables.exits import Exits
from .tables.housekeeping import Housekeeping
from .tables.people import People
from .tables.store import Store
from .tables.transaction import Change
from .ui.card_emojis import CardEmojis
from .ui.context import Bot, Interaction, Services
from .ui.delivery.bundles import Bundles
from .ui.delivery.http_trace import HttpTrace
from .ui.delivery.messages import Delivery
from .ui.delivery.pacer import Pacer
from .ui.delivery.pulse import Pulse
from .ui.delivery.writer import Writer
from .ui.inputs import answer_old_command, answer_tap
from .ui.render.draw import Drawer

log = logging.getLogger(__name__)

_CLOSING_WRITES = 3  # seconds


class GoFish(Bot):
    """Making one opens its database. `rng` shuffles; only tests and benchmarks pass one."""

    def __init__(self, settings: Settings, rng: Random | None = None) -> None:
        self.background = Background()
        pacer, pulse = Pacer(settings.rate_share, self.background), Pulse(self.application_info)
        trace = HttpTrace(pacer, pulse)
        super().__init__(
            intents=discord.Intents(guilds=True, moderation=True),
            allowed_mentions=discord.AllowedMentions.none(),
            member_cache_flags=discord.MemberCacheFlags.none(),
            max_messages=None,
            http_trace=trace.config,
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids and list(settings.shard_ids),  # type: ignore[arg-type]
        )
        self.settings, self.tree = settings, install.command_tree(self)
        self.database, rng = Database(settings.database), rng or SystemRandom()
        self._clock = clock = Clock(lambda: discord.utils.utcnow().timestamp())
        store = Store(self.database, settings.shards, clock, rng, self.background, self._committed)
        self.housekeeping, self.card_emojis = Housekeeping(store), CardEmojis()
        self.bundles, drawer = Bundles(self.housekeeping), Drawer(self.card_emojis)
        self.delivery = Delivery(Writer(self, pacer, trace, self.bundles, drawer))
        self.services = Services(People(store), self.delivery, pacer, drawer, settings.privacy_url)
        self._scheduler = Scheduler(self.housekeeping, self.delivery, pulse)

    def _committed(self, change: Change) -> None:
        table = change.table
        self.delivery.publish(table, news=change.news)
        if deadline := deadlines.next_deadline(table):
            self._scheduler.wake_by(deadline)
        metrics.ASKS.inc(change.asked)
        if change.dealt:
            metrics.GAMES_STARTED.inc()
            rules = table.options.rules.preset or "house"
            log.info("Game %d started: %s rules, %d seats.", table.id, rules, len(table.seats))
        if table.game and table.ending:
            metrics.GAMES_ENDED.labels(table.ending).inc()
            log.info("Game %d ended: %s, after %d events.", table.id, table.ending, table.move)

    async def trouble(self) -> str | None:
        """What keeps people from playing, if anything does."""
        if not self._scheduler.online:
            return "not connected to Discord"
        try:
            await self.housekeeping.agenda()
        except StorageError:
            return "the database is not answering"
        return "Discord or the database is failing" if self._clock.down_since else None

    async def setup_hook(self) -> None:
        await self.tree.set_translator(install.Translator())
        self.tree.error(answer_old_command)
        services = self.services
        await self._scheduler.resume()
        services.upkeep.run(self.database.scrub())  # the last run may have left one unfinished
        on_accounts = install.allow_accounts(self.tree)
        first = 0 in self.settings.shards.ids
        if first and not await install.register(self.tree):
            services.upkeep.run(install.keep_registering(self.tree))
        services.upkeep.run(self.card_emojis.load(self, services.pacer, upload=first))
        application = self.application_id or 0
        services.drawer.invite = invite = install.invite_link(application)
        log.info("Logged in as %s. Invite the bot to a server: %s", self.user, invite)
        if on_accounts:
            link = install.account_link(application)
            log.info("Add it to an account, to play in any chat: %s", link)
        else:
            log.info(install.NO_ACCOUNTS)

    async def close(self) -> None:
        """Finish the moves in hand, then go. The next start shows whatever is left unshown."""
        if not self.services.closing:
            self.services.closing = True
            await self.services.serving.stop(6)
            await self.services.upkeep.stop(0)
            await self.background.stop(1)
            with suppress(StorageError, TimeoutError):
                async with asyncio.timeout(_CLOSING_WRITES):
                    await self._scheduler.close()
                    await self.delivery.flush()
        await super().close()
        self.database.close()

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await answer_tap(interaction)

    async def on_shard_connect(self, shard: int) -> None:
        self._scheduler.connected(shard)

    on_shard_resumed = on_shard_connect

    async def on_shard_disconnect(self, shard: int) -> None:
        self._scheduler.disconnected(shard)

    async def on_error(self, event: str, /, *args: object, **kwargs: object) -> None:
        """A gateway event that fails can be dropped: the next start or move makes up for it."""
        if isinstance(error := sys.exception(), StorageError):
            log.warning("The database failed: %s.", error)
        elif not isinstance(error, Refused):
            await super().on_error(event, *args, **kwargs)

    async def on_ready(self) -> None:
        await self.housekeeping.reconcile_servers({guild.id for guild in self.guilds})

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.housekeeping.joined_server(guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        for table_id in await self.housekeeping.left_server(guild.id):
            with suppress(Refused):
                await self.housekeeping.table_unreachable(table_id)

    async def on_member_ban(self, guild: discord.Guild, user: discord.abc.User) -> None:
        """Discord sends this only where the bot has Ban Members or View Audit Log."""
        await Exits(self.housekeeping.store).banned(guild.id, user.id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        threads = [thread.id for thread in channel.guild.threads if thread.parent_id == channel.id]
        for gone in (channel.id, *threads):
            with suppress(Refused):
                await self.housekeeping.channel_gone(gone)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.housekeeping.channel_gone(event.thread_id)
