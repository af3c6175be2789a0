"""A database that is slow or refuses, seen from Discord."""

import asyncio
import resource
import sys
from contextlib import asynccontextmanager, contextmanager, suppress

import pytest
from sqlalchemy import make_url

from tests.conftest import POSTGRES
from tests.messages import story_of

from .loopback import until


@contextmanager
def locked(sql):
    with sql.engine.connect() as db:
        sqlite = db.dialect.name == "sqlite"
        db.exec_driver_sql("BEGIN IMMEDIATE" if sqlite else "SELECT 1 FROM games FOR UPDATE")
        yield


async def test_a_slow_database_is_acknowledged_in_time_and_the_answer_follows(
    discord, players, bot, sql
):
    for channel in (1, 2):
        await players.begin(channel, channel * 10, channel * 10 + 1)
    await discord.quiet()
    table, first = players.state(2), players.in_turn(1)[0]
    tap = players.tap(table, *players.plan(table), discord.dms(table.mover.user)[0])
    with locked(sql):
        answers = await asyncio.gather(players.step(1), tap, discord.slash(12, 1, "ask", rank="7"))
    assert [answer.kind for answer in answers] == [5, 6, 5]
    await until(lambda: "not playing" in answers[2].text and answers[2].private)
    await players.caught_up(players.state(1).id, table.id)
    await until(lambda: len(discord.seen_by(None, 1)) == 1 and len(discord.seen_by(first, 1)) == 1)
    assert "asked" in story_of(discord.seen_by(None, 1)[0])


async def test_with_a_locked_database_the_move_is_not_made(discord, players, bot, sql):
    await players.begin(1, 10, 11)
    await discord.quiet()
    with locked(sql):
        answer = await players.step(1)
        await until(lambda: "no move was made" in answer.text)
    assert players.state(1).move == 0
    assert "asked" in (await players.step(1)).story


@pytest.mark.sqlite
@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file size")
async def test_with_a_full_disk_the_move_is_not_made(discord, players, bot):
    await players.begin(1, 10, 11)
    await discord.quiet()
    size = (discord.folder / "gofish.db-wal").stat().st_size
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))
    answer = await players.step(1)
    assert answer.private
    assert "no move was made" in answer.text
    assert players.state(1).move == 0
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert "asked" in (await players.step(1)).story


@asynccontextmanager
async def proxied(url):
    """The database's URL through a proxy, and an event that makes the proxy fall silent."""
    silent, writers = asyncio.Event(), []

    async def forward(reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                if not silent.is_set():
                    writer.write(data)

    async def serve(reader, writer):
        back, onward = await asyncio.open_connection(url.host, url.port)
        writers.extend([writer, onward])
        await asyncio.gather(forward(reader, onward), forward(back, writer))

    server = await asyncio.start_server(serve, "127.0.0.1", 0)
    try:
        yield url.set(port=server.sockets[0].getsockname()[1]).render_as_string(False), silent
    finally:
        server.close()
        for writer in writers:
            writer.close()


@pytest.mark.skipif(not POSTGRES, reason="needs PostgreSQL")
async def test_a_silent_server_refuses_the_move_and_lets_the_bot_stop(discord, players):
    async with (
        proxied(make_url(discord.database_url)) as (url, silent),
        discord.bot(DATABASE_URL=url) as bot,
    ):
        await players.begin(1, 10, 11)
        await discord.quiet(2.5)  # discord.py is ready two seconds after the last server arrives
        silent.set()
        answer = await players.step(1)
        await until(lambda: "no move was made" in answer.text)
        assert players.state(1).move == 0
        bot.terminate()
        assert await asyncio.wait_for(bot.wait(), 20) == 0
