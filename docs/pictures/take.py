"""Photograph the demo: `python -m docs.pictures.take [FOLDER]`. It needs Chromium on PATH.

With no folder it retakes the README's pictures. With one it saves every screen there, at phone
and desktop width, with 2 seats and with 10.
"""

import asyncio
import shutil
import sys
from functools import partialmethod
from pathlib import Path
from random import Random

from playwright.async_api import BrowserType

from bot.demo import demo_server
from tests.messages import buttons_of

README = {"lobby-2-390": "lobby", "table-2-390": "table", "panel-2-390": "hand"}


async def photograph(seats: int, folder: Path | None) -> None:
    async with demo_server(Random(8)) as (env, channel, (alice, bob), pictures):

        async def shoot(name, message, viewer=alice, place=channel):
            for width in (390, 1100):
                key = f"{name}-{seats}-{width}"
                if folder or key in README:
                    path = folder / key if folder else Path(__file__).with_name(README[key])
                    async with env.preview(place, viewers=[viewer], assets=pictures) as page:
                        await page.screenshot(f"{path}.png", target=message, viewport=(width, 1400))

        table = (await alice.slash(channel, "gofish start", computers=seats - 2)).response
        await bob.click(table, label="Join")
        await shoot("lobby", table)
        await shoot("rules", (await alice.click(table, label="House rules")).response)
        await alice.click(table, label="Deal")
        panels = {who: (await who.click(table, label="My hand")).response for who in (alice, bob)}
        rng, turns, shot = Random(1), 0, False
        while "Rematch" not in buttons_of({"components": table.components}):
            for who, panel in panels.items():
                if asks := buttons_of({"components": panel.components}, "ask:"):
                    turns += 1
                    if who is alice and not shot and turns > (26 if seats == 2 else 2):
                        shot, dm = True, alice.user.dm_channel
                        await shoot("table", table)
                        await shoot("panel", panel)
                        await shoot("dm", dm.last_message, alice.user, dm)
                    if others := buttons_of({"components": panel.components}, "target:"):
                        await who.click(panel, custom_id=rng.choice(list(others.values())))
                        asks = buttons_of({"components": panel.components}, "ask:")
                    await who.click(panel, custom_id=rng.choice(list(asks.values())))
        await shoot("result", table)
        await shoot("replay", (await alice.click(table, label="Replay")).response)
        for command in ("stats", "leaderboard", "help"):
            await shoot(command, (await alice.slash(channel, f"gofish {command}")).response)


async def main(folder: Path | None) -> None:
    BrowserType.launch = partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))
    for seats in (2, 10) if folder else (2,):
        await photograph(seats, folder)


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]) if sys.argv[1:] else None))
