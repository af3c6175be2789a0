"""Play one public game twice, with the hidden cards rearranged, and compare all that is sent."""

import logging
import re

import simcord

from gofish_core import Asked

from .world import World

# Ann has the same cards in both. All that play leaves hidden from her differs.
DEALS = [
    (["7H 2C KC 5C", "7C 8C 9C 10C", "8D JC QC 3D"], "4C 6C AC 2H"),
    (["7H 2C KC 5C", "7C 8H AD AH", "8S JD 6D 4H"], "4C QS 9S 10H"),
]


async def transcript(url, hands, pond, caplog):
    world = World(url)
    caplog.clear()
    async with simcord.run(world.new_bot()) as env:
        await world.furnish(env)
        ann, bob, cy = world.ann, world.bob, world.cy
        private = [f"/channels/{person.user.dm_channel.id}/" for person in (bob, cy)]
        table = await world.begin(ann, bob, cy, hands=hands, pond=pond, house=["Hints are on"])
        await ann.tap(table, "My hand")
        for person, rank, target in [
            (ann, "7", "Bob"),
            (ann, "K", "Cy"),
            (bob, "8", "Cy"),
            (bob, "8", "Ann"),
            (cy, "J", "Ann"),
        ]:
            await ann.do("hint")
            await ann.offered("rank")
            await ann.offered("player")
            await ann.do("ask", rank="Q", player="Cy")
            table = await person.do("ask", rank=rank, player=target)
            assert not table.private
            await world.mod.tap(table, "Log")
            await ann.tap(table, "Log")
        await env.advance_time(61)
        await world.mod.end_game()
        panels = re.compile(rf"'story:\d+:({bob.id}|{cy.id}):")
        sent, secret = [], []
        for c in env.http_requests:
            own = c.path.startswith(tuple(private)) or panels.search(repr(c.json))
            (secret if own else sent).append((c.method, c.path, c.json))
        assert not any(panels.search(repr(message.json)) for message in world.public())
        events = (await world.state()).game.events
    world.bots[0].database.close()
    # The order of calls to different messages is a matter of timing, and so are their ids.
    lines = sorted(
        re.sub(r"\d{15,}|nonce': '\w+|/[\w-]*token[\w-]*", "", repr(call)) for call in sent
    )
    logged = [r.getMessage() for r in caplog.records if r.name.startswith(("bot", "discord"))]
    return events, lines, logged, secret


async def test_nothing_that_others_receive_depends_on_hidden_cards(tmp_path, caplog, monkeypatch):
    monkeypatch.setitem(simcord.Env._settle_internal.__kwdefaults__, "idle", 0.001)
    caplog.set_level(logging.INFO)
    first, second = [
        await transcript(f"sqlite:///{tmp_path}/{number}.db", *deal, caplog)
        for number, deal in enumerate(DEALS)
    ]
    assert sum(isinstance(event, Asked) for event in first[0]) == 5
    assert first[:3] == second[:3]
    assert first[3] != second[3]
