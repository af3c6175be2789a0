"""The life of a bot process: wait for its shards, log in, play, and stop on a signal."""

import asyncio
import gc
import logging
import signal
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AsyncExitStack, suppress
from threading import Thread

import discord

from ..client import GoFish
from ..storage.errors import StorageError
from ..storage.shard_lock import ShardLock
from .health import serving_health
from .settings import Settings

log = logging.getLogger("bot")

_LOOK = 1  # seconds between checks of the lock
_SPARE_LOGINS = 200  # of a day's 1,000. With fewer left, logins are spread over the day


async def run(settings: Settings) -> None:
    """Return on a signal. Whatever ends it sooner is raised."""
    running = asyncio.create_task(_serve(settings))
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows, where Ctrl-C cancels this task instead
            asyncio.get_running_loop().add_signal_handler(number, _stop, running)
    with suppress(asyncio.CancelledError):
        await running


def _stop(task: asyncio.Task[None]) -> None:
    if not task.cancelling():
        task.cancel()


async def _serve(settings: Settings) -> None:
    lock = ShardLock(settings.database, settings.shards)
    if not await _blocking(lock.hold):
        log.info("Another copy is running these shards. Waiting to take over.")
        while not await _held(lock, if_unknown=False):
            await asyncio.sleep(_LOOK)
    async with AsyncExitStack() as stack:
        bot = await stack.enter_async_context(GoFish(settings))
        if settings.health:
            await stack.enter_async_context(serving_health(bot, *settings.health))
        gc.freeze()  # the garbage collector need not walk what is loaded by now, since it stays
        gc.set_threshold(10_000)  # at the default, most answers would pause for a collection
        # Cancelling this task must leave the connection open while the bot closes.
        playing, watching = asyncio.create_task(_play(bot)), asyncio.create_task(_watch(lock))
        try:
            done, _ = await asyncio.wait([playing, watching], return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            watching.cancel()
            await bot.close()
            playing.cancel()


async def _play(bot: GoFish) -> None:
    await bot.login(bot.settings.token)
    if wait := login_wait(await bot.fetch_session_start_limits()):
        log.warning("Few of today's logins are left. Waiting %d seconds, to keep the token.", wait)
        await asyncio.sleep(wait)
    await bot.connect()


def login_wait(limits: discord.SessionStartLimits) -> float:
    """Seconds to wait first. Discord resets the token if restarts use up the day's logins."""
    if limits.remaining >= _SPARE_LOGINS:
        return 0
    return limits.reset_after / 1000 / max(1, limits.remaining // 2)


async def _watch(lock: ShardLock) -> None:
    while await _held(lock, if_unknown=True):
        await asyncio.sleep(_LOOK)
    raise StorageError("another copy took these shards while it was out of reach")


async def _held(lock: ShardLock, if_unknown: bool) -> bool:
    try:
        return await _blocking(lock.hold)
    except StorageError:
        return if_unknown


async def _blocking(call: Callable[[], bool]) -> bool:
    """Run it on a thread. Unlike with `asyncio.to_thread`, a hung call cannot block the exit."""
    result: Future[bool] = Future()
    result.set_running_or_notify_cancel()

    def work() -> None:
        try:
            result.set_result(call())
        except Exception as error:
            result.set_exception(error)

    Thread(target=work, daemon=True).start()
    return await asyncio.wrap_future(result)
