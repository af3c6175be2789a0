"""An event loop on which waiting takes no time, and on which a seed always gives the same run."""

import asyncio
import selectors
import time
from datetime import UTC, datetime
from unittest.mock import patch

import discord


class _SkippingSelector(selectors.DefaultSelector):
    """When nothing can happen before the next timer, it moves the clock there."""

    now = 1000.0

    def select(self, timeout=None):
        if not (ready := super().select(0)):
            assert timeout is not None, "everything is waiting, and no timer is set"
            self.now += timeout
        return ready


class _Loop(asyncio.SelectorEventLoop):
    def run_in_executor(self, executor, work, *args):
        """On this thread, or the clock would run on while another one worked."""

        async def run():
            return work(*args)

        return self.create_task(run())


def run_from(date, main):
    """Run a coroutine that uses only Unix sockets, with every clock starting at a date."""
    selector = _SkippingSelector()
    offset = date.timestamp() - selector.now

    def steady():
        return selector.now

    with (
        patch.multiple(time, monotonic=steady, perf_counter=steady, time=lambda: steady() + offset),
        patch.object(discord.utils, "utcnow", lambda: datetime.fromtimestamp(time.time(), UTC)),
    ):
        return asyncio.run(main, loop_factory=lambda: _Loop(selector))
