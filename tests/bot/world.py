"""The real bot on simcord, and shorthand for what people do there."""

from random import Random

import discord
from simcord.backend.serializers import message_payload

from bot.client import GoFish
from bot.host.settings import Settings
from bot.storage import tallies
from gofish_core import choose
from tests.decks import Stacker, stacked
from tests.messages import buttons_of, parts, story_of, text_of


class Message:
    """A live message: it shows any later edit."""

    def __init__(self, world, message):
        self.world, self.handle, self.id = world, message, message.id
        self.channel = getattr(message, "channel_id", None) or message.channel.id

    @property
    def exists(self):
        return self.id in self.world.env.backend.messages[self.channel]

    @property
    def json(self):
        backend = self.world.env.backend
        return message_payload(backend, backend.get_message(self.channel, self.id))

    @property
    def text(self):
        return text_of(self.json)

    @property
    def story(self):
        return story_of(self.json)

    @property
    def buttons(self):
        return buttons_of(self.json)

    @property
    def ranks(self):
        return list(buttons_of(self.json, "ask:"))

    @property
    def private(self):
        return bool(self.json["flags"] & 64)


class Person:
    def __init__(self, world, name, guild=None, **permissions):
        self.world, self.user = world, world.env.create_user(name)
        self.id, guild = self.user.id, guild or world.guild
        roles = (
            [guild.create_role(name, permissions=discord.Permissions(**permissions))]
            if permissions
            else []
        )
        self.member = guild.add_member(self.user, roles=roles)

    def _answer(self, result):
        assert result.acknowledged
        self.result = result
        return Message(self.world, result.response) if result.response else None

    async def do(self, command, channel=None, **options):
        name = command if command == "ask" else f"gofish {command}"
        if channel == "dm":
            return self._answer(await self.user.slash(name, **options))
        return self._answer(await self.member.slash(channel or self.world.channel, name, **options))

    async def refused(self, command, **options):
        answer = await self.do(command, **options)
        assert answer.private
        return answer.text

    async def tap(self, message, label, after=0.9):
        """Tap the button with this label, or the first whose label starts with it."""
        buttons = message.buttons
        starting = (buttons[text] for text in buttons if text.startswith(label))
        custom_id = buttons.get(label) or next(starting, None)
        assert custom_id, f"no {label} among {list(buttons)}"
        if custom_id.startswith(("ask:", "lay:", "pick:")):  # or it would be taken for a double tap
            await self.world.env.advance_time(after)
        actor = self.user if message.channel == self.user.dm_channel.id else self.member
        return self._answer(await actor.click(message.handle, custom_id=custom_id))

    async def take(self, way, command="stop", **options):
        """Open the ways out by a command, and take one. Return the table's message."""
        await self.tap(await self.do(command, **options), way)
        return self.world.table_in(options.get("channel") or self.world.channel)

    async def resign(self):
        return await self.take("Resign")

    async def leave(self):
        """Give one's seat to a computer. With two or more left, that is called resigning."""
        page = await self.do("leave")
        await self.tap(page, "Leave" if "Leave" in page.buttons else "Resign")
        return self.world.table

    async def end_game(self, channel=None):
        return await self.take("End the game", channel=channel)

    async def remove(self, name):
        return await self.take("Remove", "remove", player=name)

    async def tally(self):
        """Their record in the server, as the database has it."""
        guild, database = self.world.guild.id, self.world.env.bot.database
        return await database.read(lambda db: tallies.get(db, guild, tallies.ALL_TIME, self.id))

    async def pick(self, message, label):
        """Choose the menu entry whose label or description starts with this, on either page."""
        for _ in range(2):
            if answer := await self._pick(message, label):
                return answer[0]
            await self.tap(message, "More rules" if "More rules" in message.buttons else "Back")
        raise AssertionError(f"no menu has {label}")

    async def _pick(self, message, label):
        for menu in parts(message.json["components"]):
            for option in menu.get("options", []):
                if any(option.get(key, "").startswith(label) for key in ("label", "description")):
                    chosen = self.member.select(
                        message.handle, [option["value"]], custom_id=menu["custom_id"]
                    )
                    return [self._answer(await chosen)]
        return None

    async def offered(self, option, typed="", command="ask"):
        choices = await self.member.autocomplete(self.world.channel, command, option, typed)
        return [choice["name"] for choice in choices]

    @property
    def dms(self):
        return [Message(self.world, message) for message in self.user.dm_channel.history()]

    @property
    def notes(self):
        """All that this person alone can see in the channel."""
        history = self.world.channel.history(viewer=self.member)
        return [Message(self.world, message) for message in history if message.flags.ephemeral]


class World:
    def __init__(self, database_url):
        self.rng, self.bots = Stacker(), []
        given = {"DATABASE_URL": database_url, "SHARD_COUNT": "1", "RATE_LIMIT": "100000"}
        self.settings = Settings.parse(given)

    def new_bot(self):
        self.bots.append(GoFish(self.settings, self.rng))
        return self.bots[-1]

    async def furnish(self, env):
        self.env, self.guild = env, env.create_guild()
        self.channel = self.guild.create_text_channel("cards")
        self.ann, self.bob, self.cy = (Person(self, name) for name in ("Ann", "Bob", "Cy"))
        self.mod = Person(self, "Mod", manage_messages=True, manage_guild=True)
        self.people = {person.id: person for person in (self.ann, self.bob, self.cy, self.mod)}
        await env.settle()

    async def restart(self, down=0, meanwhile=lambda: None):
        await self.env.settle()
        with self.env.time_context():
            await self.env.bot.close()
        self.env.backend.advance_clock(down)
        meanwhile()
        await self.env.restart_bot(self.new_bot())

    def public(self, channel=None):
        history = (channel or self.channel).history()
        return [Message(self, message) for message in history if not message.flags.ephemeral]

    @property
    def table(self):
        return self.table_in(self.channel)

    def table_in(self, channel):
        return [message for message in self.public(channel) if "<@" not in message.text][-1]

    async def state(self, channel=None):
        """The table as the database has it."""
        channel = channel or self.channel
        table_id = int(next(iter(self.table_in(channel).buttons.values())).split(":")[1])
        with self.env._bot_scope():  # on the bot's clocks
            return await self.env.bot.housekeeping.load(table_id)

    async def begin(self, *people, hands=(), pond="", house=(), channel=None, deal=True, **options):
        """Start, seat and deal. `hands` stacks the deck, and `house` picks from the rule menus."""
        lobby = await people[0].do("start", channel, **options)
        for person in people[1:]:
            await person.tap(lobby, "Join")
        if hands:
            house = [*house, f"Everyone is dealt {len(hands[0].split())} card"]
        if house:
            editor = await people[0].tap(lobby, "House rules")
            for label in house:
                await people[0].pick(editor, label)
        if hands:
            self.rng.stack(stacked(*hands, pond=pond))
        if deal:
            await people[0].tap(lobby, "Deal")
        return lobby

    async def step(self, channel=None):
        """Whoever is to play makes a sensible `/ask`. Return whether the game goes on."""
        table = await self.state(channel)
        if not table.ending:
            seat = table.game.turn
            move = choose(table.game.view(seat), "medium", Random(table.move))
            person, name = self.people[table.seats[seat].user], table.seats[move.target].name
            answer = await person.do(
                "ask", channel, rank=str(getattr(move, "card", move.rank)), player=name
            )
            assert not answer.private, answer.text
        return not table.ending

    async def finish(self, channel=None):
        while await self.step(channel):
            pass
        return self.table_in(channel or self.channel)

    async def quick_game(self, winner, loser, **options):
        """A game of pairs that the first person wins with one ask."""
        await self.begin(winner, loser, hands=["7H 2C 2D", "7C 8C 9C"], rules="pairs", **options)
        return await winner.do("ask", options.get("channel"), rank="7", player=loser.user.name)
