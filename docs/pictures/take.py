"""Photograph the demo: `python -m docs.pictures.take [FOLDER]`. It needs Chromium on PATH.

With no folder it retakes the README's pictures. With one it saves every screen there, at phone
width, and prints the heights of the panel and the table over whole games.
"""

import asyncio
import shutil
import sys
from collections import defaultdict
from functools import partial, partialmethod
from pathlib import Path
from random import Random
from statistics import median

from PIL import Image
from playwright.async_api import BrowserType

from bot.demo import demo_server
from tests.messages import buttons_of

README = {"lobby-4": "lobby", "table-4": "table", "panel-4": "hand"}


async def photograph(seats: int, folder: Path | None, seed: int = 8) -> dict[str, list[int]]:
    """Play one game. Return the heights of the panel and the table at each of a person's turns."""
    heights = defaultdict(list)
    async with demo_server(Random(seed)) as (env, channel, (alice, bob), pictures):

        async def shoot(name, message, viewer=alice, place=channel):
            key = f"{name}-{seats}"
            if folder or key in README:
                path = folder / key if folder else Path(__file__).with_name(README[key])
                async with env.preview(place, viewers=[viewer], assets=pictures) as page:
                    shot = partial(
                        page.screenshot, f"{path}.png", target=message, viewport=(390, 1400)
                    )
                    try:
                        await shot()
                    except TimeoutError:  # one of the bot's timers fell due during it
                        await shot()
                with Image.open(f"{path}.png") as image:
                    return image.height * 390 // image.width

        def buttons(message, action=""):
            return buttons_of({"components": message.components}, action)

        table = (await alice.slash(channel, "gofish start", computers=seats - 2)).response
        await bob.click(table, label="Join")
        await shoot("lobby", table)
        await shoot("rules", (await alice.click(table, label="House rules")).response)
        await alice.click(table, label="Deal")
        panels = {who: (await who.click(table, label="My hand")).response for who in (alice, bob)}
        rng, turns = Random(1), 0
        while "Rematch" not in buttons(table):
            for who, panel in panels.items():
                if asks := buttons(panel, "ask:"):
                    if (turns := turns + 1) == 7:
                        await shoot("table", table)
                        await shoot("panel", panel, who)
                    if folder:
                        heights["panel"].append(await shoot("last", panel, who))
                        heights["table"].append(await shoot("last", table))
                    await env.advance_time(1)
                    await who.click(panel, custom_id=rng.choice(list(asks.values())))
        await shoot("result", table)
        replay = (await alice.click(table, label="Replay")).response
        await alice.click(replay, label="Next")
        await shoot("replay", replay)
        for label in ("Log", "Review"):
            await shoot(label.lower(), (await alice.click(table, label=label)).response)
        for command in ("stats", "leaderboard", "help", "me"):
            await shoot(command, (await alice.slash(channel, f"gofish {command}")).response)
    return heights


async def main(folder: Path | None) -> None:
    BrowserType.launch = partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))
    for seats in (10, 6, 4, 2) if folder else (4,):
        for name, pixels in (await photograph(seats, folder)).items():
            print(f"{seats} seats, {name}: median {median(pixels)}, most {max(pixels)}", flush=True)


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]) if sys.argv[1:] else None))
