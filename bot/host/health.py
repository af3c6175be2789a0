"""`/healthz` and `/metrics`, for whoever watches the bot."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client.aiohttp import make_aiohttp_handler

from ..client import GoFish
from .settings import BadSetting


@asynccontextmanager
async def serving_health(bot: GoFish, host: str, port: int) -> AsyncIterator[None]:
    async def healthz(_: web.Request) -> web.Response:
        trouble = await bot.trouble()
        return web.Response(text=f"{trouble or 'ok'}\n", status=503 if trouble else 200)

    app = web.Application()
    app.router.add_get("/healthz", healthz)
    app.router.add_get("/metrics", make_aiohttp_handler())
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise BadSetting(f"Cannot listen on HEALTH_PORT: {error.strerror}.") from None
        yield
    finally:
        await runner.cleanup()
