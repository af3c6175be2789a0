import logging

import pytest
import simcord

from .world import World


@pytest.fixture
async def world(database_url, caplog, monkeypatch):
    # By default simcord waits 50 ms for quiet after each action.
    monkeypatch.setitem(simcord.Env._settle_internal.__kwdefaults__, "idle", 0.001)
    world = World(database_url)
    env = simcord.Env(world.new_bot(), settle_timeout=9)
    await env.start()
    await world.furnish(env)
    yield world
    await env.shutdown()
    for bot in world.bots:
        bot.database.close()
    env.raise_errors()
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors
