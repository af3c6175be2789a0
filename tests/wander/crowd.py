"""What people do. They learn the commands from Discord and the controls from their screens."""

import asyncio
import time
from collections import Counter, defaultdict
from functools import partial

from bot.model import Presence
from gofish_core import choose
from gofish_core.text import language_of
from tests.messages import parts
from tests.wire.gateway import FOREIGN, GROUP, MUTED, STRANGE, UNHEARD, guild_of
from tests.wire.loopback import MODERATOR

from .awkward import LOCALES, NAMES, TYPED
from .surprises import Input

USERS = (UNHEARD, *range(7_000_000_010, 7_000_000_022))
MOVES = ("ask", "suits", "pick", "lay")  # the kinds of control that play, or lead to a move
_SERVER_OWNER = 1  # who never plays
_STRING, _INTEGER, _BOOLEAN, _USER = 3, 4, 5, 6  # the types of a command's options


def commands_of(registered):
    """Each command's options, by the name that `Loopback.slash` takes."""
    found = {}
    for command in registered:
        inner = [option for option in command.get("options", []) if option["type"] == 1]
        found |= {one["name"]: one.get("options", []) for one in inner or [command]}
    return dict(sorted(found.items()))  # they are registered in the order that imports gave


def controls_of(message):
    usable = (part for part in parts(message["components"]) if not part.get("disabled"))
    return [part for part in usable if "custom_id" in part]


def kind_of(custom_id):
    return custom_id.partition(":")[0]


def role_of(user, table):
    person = table and table.person(user)
    if person and person.presence in (Presence.LEFT, Presence.REMOVED):
        return "leaver"
    if person:
        return "host" if person is table.host else "player"
    return "moderator" if user == MODERATOR else "bystander"


class Crowd:
    """A few people in a few places. Each of their inputs goes through `watch`, which checks it."""

    def __init__(self, stage, watch, rng):
        self.stage, self.watch, self.rng, self.reached = stage, watch, rng, watch.reached
        self.users = [MODERATOR, *rng.sample(USERS, rng.choice([2, 3, 5, 11]))]
        thread = stage.rest.open_thread({"name": "cards"}, 1)["id"]
        elsewhere = rng.choices([thread, GROUP, FOREIGN, MUTED, STRANGE], [6, 6, 2, 1, 1])
        self.channels = [1, 2, *elsewhere]  # the first two are in different servers
        self.last = None  # who was last answered, and with which message
        self.tried = Counter()  # so that what is least tried comes soonest
        for user in self.users:
            self._change_name(user)
            if rng.random() < 0.15:
                closed = f"/channels/{stage.rest.dm_of(user)}/messages"
                stage.rest.fail("POST", closed, status=403, code=50007, times=rng.choice([1, 999]))

    async def act(self):
        deeds = {
            self.play: 30,
            self.gather: 6,
            self.follow_on: 25,
            self.tap_anything: 20,
            self.type_anything: 14,
            self.fumble: 6,
            self.walk_out: 3,
            self.scramble: 4,
            self.explore: 12,
            self.play_to_the_end: 0.7,
            self.wait: 2,
            self.restart: 0.4,
            self.meddle: 1.5,
        }
        await self.rng.choices(list(deeds), list(deeds.values()))[0]()

    # Inputs

    async def type(self, user, channel, command, focused=None, /, **options):
        send = partial(self.stage.slash, user, channel, command, focused, **options)
        what = ("autocomplete", f"{command} {focused}") if focused else ("command", command)
        return await self._input(user, channel, what, options, send)

    async def tap(self, user, message, control):
        custom_id, options = control["custom_id"], control.get("options")
        values = options and [self.rng.choice(options)["value"]]
        send = partial(self.stage.tap, user, message, None, custom_id, values, hasty=True)
        channel, what = int(message["channel_id"]), ("control", kind_of(custom_id))
        return await self._input(user, channel, what, (custom_id, values), send, message)

    async def _input(self, user, channel, what, details, send, tapped=None):
        self.tried[what] += 1
        self.reached["role", role_of(user, self.stage.open_table(channel))] += 1
        self.reached["place", self._kind_of_place(channel)] += 1
        self.reached["language", language_of(self.stage.locales[user])] += 1
        answer = await self.watch.input(user, channel, what, details, send, tapped)
        self.last = user, answer.message
        return answer

    def _kind_of_place(self, channel):
        if channel in self.stage.rest.threads:
            return "thread"
        if channel in (GROUP, FOREIGN, MUTED, STRANGE):
            return "group"
        return "server" if guild_of(channel) else "DM"

    def _places(self, user):
        threads = [*self.stage.rest.threads][1:][-2:]  # the latest that the bot has made
        return [*self.channels, *self.channels, *threads, self.stage.rest.dm_of(user)]

    def _seen(self, user, channel):
        if self._kind_of_place(channel) == "DM" and channel != self.stage.rest.dm_of(user):
            return []
        return [m for m in self.stage.rest.channels[channel].values() if m["owner"] in (None, user)]

    # Aimless deeds

    async def type_anything(self):
        rng, commands = self.rng, commands_of(self.stage.rest.commands)
        [name] = rng.choices(list(commands), [self._novelty("command", name) for name in commands])
        user = rng.choice(self.users)
        await self._fill_in(user, rng.choice(self._places(user)), name)

    async def fumble(self):
        """The player to move types anything, and most often an ask."""
        if tables := [table for table in self._waiting_tables() if table.venue.channel]:
            table, commands = self.rng.choice(tables), commands_of(self.stage.rest.commands)
            name = self.rng.choice(["ask", self.rng.choice(list(commands))])
            await self._fill_in(table.mover.user, table.venue.channel, name)

    async def walk_out(self):
        """Someone asks to get out of a game, or to put another out. They choose later."""
        rng = self.rng
        if tables := [table for table in self._waiting_tables() if table.venue.has_company]:
            table, command = rng.choice(tables), rng.choice(["leave", "stop", "remove"])
            user = rng.choice([MODERATOR, rng.choice(table.people).user])
            whom = {"player": rng.choice(table.seats).name} if command == "remove" else {}
            page = await self.type(user, table.venue.channel, command, **whom)
            await rng.choice([self.play, self.play, self.wait])()
            self.last = user, page.message
            await self.follow_on()

    async def _fill_in(self, user, channel, name):
        rng, known = self.rng, commands_of(self.stage.rest.commands)[name]
        given = [option for option in known if option["required"] or rng.random() < 0.4]
        options = {option["name"]: self._value(option) for option in given}
        for option in (option["name"] for option in given if option.get("autocomplete")):
            begun = options | {option: options[option][: rng.choice([0, 0, 1, 100])]}
            offered = (await self.type(user, channel, name, option, **begun)).message["choices"]
            if offered and rng.random() < 0.5:  # a client may send the name or the value
                options[option] = rng.choice(offered)[rng.choice(["name", "value"])]
        await self.type(user, channel, name, **options)

    def _value(self, option):
        rng = self.rng
        if "choices" in option:
            return rng.choice(option["choices"])["value"]
        return {
            _STRING: lambda: rng.choice([*TYPED, *self.stage.names.values()]),
            _INTEGER: lambda: rng.randint(option["min_value"], option["max_value"]),
            _BOOLEAN: lambda: rng.random() < 0.5,
            _USER: lambda: rng.choice(self.users),
        }[option["type"]]()

    async def tap_anything(self):
        """Mostly on recent messages; sometimes on one that their screen has yet to redraw."""
        rng, user = self.rng, self.rng.choice(self.users)
        seen = [m for m in self._seen(user, rng.choice(self._places(user))) if controls_of(m)]
        seen = seen[-rng.choice([1, 4, 40]) :]
        if seen and rng.random() < 0.15:
            seen = self.stage.rest.writes[int(rng.choice(seen)["id"])][-4:]
        await self._tap_one_of(user, seen)

    async def explore(self):
        """Whoever can see a kind of control that has not worked yet tries it. Likewise commands."""
        rng, ways = self.rng, defaultdict(list)
        for user in self.users:
            for channel in sorted(set(self._places(user))):
                for message in self._seen(user, channel)[-6:]:
                    for control in controls_of(message):
                        tap = partial(self.tap, user, message, control)
                        ways["control", kind_of(control["custom_id"])].append(tap)
                for name in commands_of(self.stage.rest.commands):
                    ways["command", name].append(partial(self._fill_in, user, channel, name))
        if new := [what for what in ways if not self.reached[what]]:
            [what] = rng.choices(new, [self._novelty(*what) ** 2 for what in new])
            for way in rng.sample(ways[what], min(4, len(ways[what]))):
                if not self.reached[what]:
                    await way()

    async def scramble(self):
        """A few taps in one channel, each made before the last has been answered."""
        rng, stage, taps = self.rng, self.stage, []
        channel = rng.choice(self.channels)
        for user in rng.choices(rng.sample(self.users, 2), k=3):
            for message in self._seen(user, channel)[-rng.choice([1, 2]) :][:1]:
                ids = [one["custom_id"] for one in controls_of(message) if "options" not in one]
                if ids := [id for id in ids if kind_of(id) != "forget"]:
                    taps.append((user, dict(message), None, rng.choice(ids)))
        together = asyncio.gather(*(stage.tap(*tap, hasty=True) for tap in taps))
        told = ", ".join(f"{user} taps {custom_id}" for user, *_, custom_id in taps)
        inputs = [Input(user, kind_of(id), id, screen) for user, screen, _, id in taps]
        await self.watch.event(f"at once: {told}", together, _SERVER_OWNER, inputs)
        await self.watch.event("a moment passes", asyncio.sleep(0.3))  # any of them may have played

    async def follow_on(self):
        """Whoever was last answered taps something in that answer."""
        if self.last and int(self.last[1].get("id", 0)) in self.stage.rest.messages:
            await self._tap_one_of(self.last[0], [self.last[1]])

    async def _tap_one_of(self, user, messages):
        if found := [(message, one) for message in messages for one in controls_of(message)]:
            kinds = [kind_of(control["custom_id"]) for _, control in found]
            weights = [self._novelty("control", kind) / kinds.count(kind) for kind in kinds]
            await self.tap(user, *self.rng.choices(found, weights)[0])

    def _novelty(self, *what):
        return (1 if self.reached[what] else 5) / (1 + self.tried[what])

    # Deeds that get games played

    async def gather(self):
        """Open a table or fill one, and often deal."""
        rng, user = self.rng, self.rng.choice(self.users)
        channel = rng.choice(self._places(user))
        if not self.stage.open_table(channel) and rng.random() < 0.25:
            return await self._challenge(user, channel, rng.choice(self.users))
        if not self.stage.open_table(channel):
            await self.type(user, channel, "start", computers=rng.choice([0, 0, 0, 1, 2, 9]))
        table = self.stage.open_table(channel)
        if table and table.venue.has_company and not table.game:
            for guest in rng.sample(self.users, rng.randint(1, len(self.users))):
                await self._tap_id(guest, channel, f"join:{table.id}")
            if table.host and rng.random() < 0.7:
                await self._tap_id(table.host.user, channel, f"deal:{table.id}")

    async def _challenge(self, user, channel, rival):
        await self.type(user, channel, "challenge", player=rival)
        await self._tap_one_of(rival, self._seen(rival, channel)[-2:])

    async def _tap_id(self, user, channel, custom_id):
        for message in reversed(self._seen(user, channel)):
            for control in controls_of(message):
                if control["custom_id"] == custom_id:
                    return await self.tap(user, message, control)
        return None

    def _waiting_tables(self):
        return [table for table in self.stage.tables.values() if table.mover in table.present]

    async def play(self):
        if tables := self._waiting_tables():
            await self._move(self.rng.choice(tables))

    async def play_to_the_end(self):
        """Then people look around the result, the log and the records."""
        if tables := self._waiting_tables():
            dailies = [table for table in tables if not table.venue.channel]
            table = self.rng.choice(dailies if dailies and self.rng.random() < 0.5 else tables)
            for _ in range(80):
                if (now := self.stage.tables.get(table.id)) in self._waiting_tables():
                    await self._move(now)
            await self.follow_on()
            if onlookers := [user for user in self.users if not table.person(user)]:
                await self._tap_id(onlookers[0], table.venue.channel or 1, f"log:{table.id}")
                await self.follow_on()
            for command in ("stats", "leaderboard") if table.venue.has_company else ():
                await self.type(table.mover.user, table.venue.channel, command)
                await self.follow_on()

    async def _move(self, table):
        """The player to move makes a sensible one, by typing or by their newest hand."""
        rng, user, view = self.rng, table.mover.user, table.game.view(table.game.turn)
        move = rng.choice(view.legal_asks) if view.legal_lays else choose(view, "medium", rng)
        if table.venue.channel and rng.random() < 0.5:
            whom = {"player": table.seats[move.target].name} if rng.random() < 0.8 else {}
            wanted = str(getattr(move, "card", move.rank))
            await self.type(user, table.venue.channel, "ask", rank=wanted, **whom)
            return self.watch.was_played(table, move) if whom else await self.follow_on()
        drawn_for = f":{table.id}:{user}:{table.move}:"
        for channel in rng.sample(places := self._places(user), len(places)):
            for message in self._seen(user, channel)[-6:][::-1]:
                moves = [c for c in controls_of(message) if drawn_for in c["custom_id"]]
                if moves := [c for c in moves if kind_of(c["custom_id"]) in MOVES]:
                    await asyncio.sleep(1)
                    return await self.tap(user, message, rng.choice(moves))
        if not table.venue.channel:
            return await self.type(user, rng.choice(places), "daily")
        return await self.type(user, table.venue.channel, "hand")

    # What happens to them

    async def wait(self):
        to_midnight = 86400 - time.time() % 86400
        spells = {61: 8, 200: 8, 700: 4, 1000: 4, 4000: 1, to_midnight: 1, 90_000: 0.1}
        [seconds] = self.rng.choices(list(spells), list(spells.values()))
        await self.watch.event(f"{seconds:.0f} s pass", asyncio.sleep(seconds))

    async def restart(self):
        async def down_for(seconds):
            await self.stage.stop_bot()
            await asyncio.sleep(seconds)
            await self.stage.start_bot()

        seconds = self.rng.choice([1, 1, 5000, 86400, 31 * 86400])
        self.reached["event", "restart"] += 1
        await self.watch.event(f"the bot is down for {seconds} s", down_for(seconds))

    async def meddle(self):
        """Someone changes their name and language, deletes a message, or is banned."""
        rng, stage, user = self.rng, self.stage, self.rng.choice(self.users)
        seen = self._seen(user, rng.choice(self._places(user)))
        if rng.random() < 0.1:
            guild = guild_of(1)
            ban = {"guild_id": guild, "user": stage._user(user)}
            banning = stage.gateway.dispatch(guild, "GUILD_BAN_ADD", ban)
            await self.watch.event(
                f"{user} is banned", banning, _SERVER_OWNER, [Input(None, "ban")]
            )
        elif seen and rng.random() < 0.5:
            self.watch.delete(rng.choice(seen[-4:]))
        else:
            self._change_name(user)

    def _change_name(self, user):
        self.stage.names[user] = name = self.rng.choice(NAMES)
        self.stage.locales[user] = locale = self.rng.choice(LOCALES)
        self.watch.note(f"{user} is called {name!r}, and reads {locale}")
