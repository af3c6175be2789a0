import pytest

from .loopback import Loopback
from .players import Players


@pytest.fixture
async def discord(tmp_path, database_url):
    async with Loopback(tmp_path, database_url, limit=5000, tempo=0.05) as discord:
        yield discord
    assert "Traceback" not in discord.log
    assert "secret" not in discord.log
    assert "loopback.bot.token" not in discord.log


@pytest.fixture
def players(discord):
    players = Players(discord)
    yield players
    players.engine.dispose()


@pytest.fixture
async def bot(discord):
    async with discord.bot() as process:
        yield process
