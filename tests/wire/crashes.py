"""Kill the bot at random moments in running games, and account for every move."""

import asyncio
from collections import Counter

from tests.messages import buttons_of


async def crash_repeatedly(players, kills, channels=6):
    """Return counts of what happened. Any lost, doubled or unshown move fails an assertion."""
    discord, rng, counts = players.discord, players.rng, Counter()
    allowed = {}  # for each game, the states it may be in: two while a move is unanswered

    def check(table_id):
        game = players.state(table_id, channel=False).game
        assert game in allowed[table_id], "a move was lost or made twice"
        counts["unanswered moves that stood"] += allowed[table_id].index(game)
        allowed[table_id] = [game]

    async def play(channel):
        one, other = channel * 10, channel * 10 + 1
        while True:
            table = players.state(channel)
            if not table:
                await discord.slash(one, channel, "start")
            elif len(table.seats) == 1:
                await discord.slash(other, channel, "join")
            elif not table.game:
                await discord.tap(one, (await discord.slash(one, channel, "table")).message, "Deal")
            else:
                allowed.setdefault(table.id, [table.game])
                check(table.id)
                user, move = players.plan(table)
                allowed[table.id].append(table.game.play(table.game.turn, move))
                hand = rng.random() < 0.5 and players.dm(table, user)
                await (
                    (hand and players.tap(table, user, move, hand))
                    or players.ask(table, user, move)
                )
                del allowed[table.id][0]
                counts["answered moves"] += 1
            await asyncio.sleep(rng.uniform(0, 0.02))

    for kill in range(kills + 1):
        async with discord.bot() as process:
            for table_id in allowed:
                check(table_id)
            if kill % 5 == 0 or kill == kills:  # the other kills also interrupt the catching up
                await players.caught_up(*allowed)
                for table_id in [id for id, (game,) in allowed.items() if game.over]:
                    counts["games finished"] += 1
                    del allowed[table_id]
            if kill == kills:
                await discord.quiet(6 * discord.rest.buckets.tempo)
            else:
                tasks = [asyncio.create_task(play(channel)) for channel in range(1, channels + 1)]
                failed, _ = await asyncio.wait(tasks, timeout=rng.uniform(0.02, 0.4))
                process.kill()
                await process.wait()
                await asyncio.sleep(0.02)  # for answers already on the wire
                for task in tasks:
                    task.cancel()
                await asyncio.gather(*tasks, return_exceptions=True)
                for task in failed:
                    task.result()
    for channel in range(1, channels + 1):
        live = sum("Rematch" not in buttons_of(m) for m in discord.seen_by(None, channel))
        counts["old tables left behind"] += max(0, live - 1)
    return counts
