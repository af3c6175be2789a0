"""Every command, button and autocomplete, once each, through one game."""

import asyncio
from collections import defaultdict
from copy import replace
from statistics import median

from bot.ui.render.options import MENUS
from gofish_core import Deck, Game
from tests.messages import buttons_of
from tests.wire.loopback import MODERATOR

from .rig import PAUSE, print_table, rig, scaled, yardstick
from .stock import play_on


class Tour:
    """Times are kept by the input's name, the number of seats and whether the game is late."""

    def __init__(self, players):
        self.players, self.discord, self.times = players, players.discord, defaultdict(list)
        self.channel = -1  # odd, so that it is in the server with the stored games

    async def take(self, seats):
        self.channel += 2
        self.seats, self.late = seats, False
        users = range(self.channel * 100, self.channel * 100 + seats)
        await self._lobby(*users)
        await self._turn()
        self.late = True
        self._skip_to(6)
        await self._turn()
        await self._end(users[0])
        await self._alone(users[1])

    async def _time(self, name, interaction):
        await asyncio.sleep(PAUSE)
        answer = await interaction
        self.times[name, self.seats, self.late].append(answer.seconds)
        return answer.message

    def _slash(self, user, command, name=None, **options):
        name = name or ("`/ask`" if command == "ask" else f"`/gofish {command}`")
        return self._time(name, self.discord.slash(user, self.channel, command, **options))

    def _tap(self, user, message, label, name=None):
        return self._time(name or label, self.discord.tap(user, message, label))

    def _tap_any(self, user, message, action, name):
        return self._tap(user, message, next(iter(buttons_of(message, action))), name)

    async def _lobby(self, host, guest, *others):
        await self._slash(MODERATOR, "settings", timer=180)
        lobby = await self._slash(host, "start")
        offer = await self.discord.slash(host + 50, self.channel, "start")
        await self._tap(host + 50, offer.message, "New table in a thread")
        await self._tap(host, lobby, "Add computer")
        await self._tap(host, lobby, "Remove computer")
        await self._tap(host, lobby, "Add computer")
        await self._slash(host, "remove", "autocomplete", focused="player", player="")
        await self._slash(host, "remove", player=self.players.state(self.channel).seats[1].name)
        lobby = await self._slash(guest, "join")
        await self._tap(guest, lobby, "Leave")
        for user in (guest, *others):
            await self._tap(user, lobby, "Join")
        editor = await self._tap(host, lobby, "House rules")
        menu = f"option:{self.players.state(self.channel).id}:{list(MENUS).index('level')}"
        await self._time("a rule menu", self.discord.tap(host, editor, None, menu, ["2"]))
        await self._tap(host, lobby, "Deal")

    def _skip_to(self, left):
        """Play on behind the bot's back, until about this many moves are left."""

        def skip(table):
            games = [table.game]
            while not table.game.over:
                play_on(table, 1, self.players.rng)
                games.append(table.game)
            table.game = games[max(0, len(games) - 1 - left)]
            self.last = list(games[-1].history())[-1][1]
            for player in table.seats:
                player.asks = [ask for ask in player.asks if ask < table.move]

        self.players.rewrite(self.channel, skip)

    def _change(self, **options):
        def change(table):
            table.options = replace(table.options, **options)

        self.players.rewrite(self.channel, change)

    async def _turn(self):
        before = self.players.state(self.channel)
        user, move = self.players.plan(before)

        def undo(table):
            table.game, table.seats, table.options = before.game, before.seats, before.options

        self._change(hints=True)
        await self._slash(user, "ask", "autocomplete", focused="rank", rank="")
        await self._slash(user, "ask", "autocomplete", focused="player", rank="7", player="")
        for command in ("hint", "help", "words", "words", "hand"):
            await self._slash(user, command)
        table = await self._slash(user, "table")
        log = await self._tap(user, table, "Log")
        if buttons_of(log, "story"):
            await self._tap_any(user, log, "story", "a log page")
        panel = await self._tap(user, table, "My hand")
        await self._tap(user, panel, "Hint")
        if self.seats > 4 and len(before.game.view(before.game.turn).targets) > 1:
            aim = self.discord.tap(user, panel, None, f"aim:{before.id}:{user}", [str(move.target)])
            await self._time("a target", aim)
            picker = await self._slash(user, "ask", "`/ask`, to its picker", rank=str(move.rank))
            await self._ask(undo, self._tap_any(user, picker, "pick", "the picker"))
            panel = await self._slash(user, "hand")
        await self._ask(undo, self._tap_any(user, panel, "ask", "a rank"))
        await self._ask(undo, self._time("`/ask`", self.players.ask(before, user, move)))
        other = next(player.user for player in before.seats if player.user != user)
        await self._tap(other, await self._slash(other, "hand"), "Refresh")

    async def _ask(self, undo, ask):
        await ask
        self.players.rewrite(self.channel, undo)

    async def _end(self, host):
        self._skip_to(1)
        table = self.players.state(self.channel)
        last = self.players.ask(table, table.seats[table.game.turn].user, self.last)
        result = await self._time("`/ask` that ends a rated game", last)
        await self._tap(host, await self._tap(host, result, "Replay"), "Last", "a replay step")
        await self._tap(host, result, "Review")
        await self._slash(host, "stats")
        await self._tap(host, await self._slash(host, "leaderboard"), "This month")
        lobby = await self._tap(host, result, "Rematch")
        for player in (player for player in table.seats if player.user != host):
            await self.discord.tap(player.user, lobby, "Join")
        self.players.rewrite(self.channel, self._deal_a_pair)
        user = self.players.state(self.channel).seats[0].user
        await self._tap(user, await self._slash(user, "hand"), "Lay")
        await self._slash(user, "leave")
        await self._tap(MODERATOR, await self._slash(MODERATOR, "stop"), "End the game")
        await self._tap(host, await self._slash(host, "forget"), "Erase everything")

    async def _alone(self, user):
        await self._tap(user, await self._slash(user, "me"), "Turn notices", "a preference")
        await self._slash(user, "challenge", player=user + 60)
        await self._tap(
            user + 60,
            (await self.discord.slash(user, self.channel, "table")).message,
            "Join",
            "accepting it",
        )
        await self.players.end(self.channel)
        panel = await self._slash(user, "daily")
        while asks := list(buttons_of(panel, "ask")):
            if others := list(buttons_of(panel, "target")):
                await self.discord.tap(user, panel, self.players.rng.choice(others))
            await self._tap(user, panel, self.players.rng.choice(asks), "a rank in the daily deal")
        await self._slash(user, "daily", "`/gofish daily`, finished")
        await self._tap(user, panel, "Share")

    def _deal_a_pair(self, table):
        rules = table.options.rules.changed(set_size=2, laying="choice")
        table.options = replace(table.options, rules=rules)
        while not table.game.view(0).legal_lays:
            table.game = Game.deal(rules, self.seats, Deck.shuffled(self.players.rng))


async def commands(args):
    """median milliseconds to answer each input"""
    nothing = []
    async with yardstick(args) as noop, rig(args) as players, players.discord.bot():
        tour = Tour(players)
        for _ in range(scaled(args, 15, 1)):
            for seats in (2, 10):
                await tour.take(seats)
                nothing += [await noop() for _ in range(10)]
    stages = [(seats, late) for seats in (2, 10) for late in (False, True)]
    cells = {key: f"{1000 * median(times):.1f}" for key, times in tour.times.items()}
    print_table(
        ["input", *(f"{seats} seats, {'late' if late else 'early'}" for seats, late in stages)],
        *(
            [name, *(cells.get((name, *stage), "") for stage in stages)]
            for name in dict.fromkeys(key[0] for key in cells)
        ),
    )
    print(f"\nThe do-nothing command: {1000 * median(nothing):.2f}")
