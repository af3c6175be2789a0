"""People who play on the loopback Discord. They read the database to know their cards."""

from functools import cached_property, partial
from random import Random

from sqlalchemy import create_engine

from bot.host.settings import Settings
from bot.storage import games
from bot.tables import occasions  # noqa: F401  # so that saves can be read
from bot.ui.card_emojis import CardEmojis, emoji_name
from bot.ui.delivery.slots import TABLE, Kind, Slot
from gofish_core import choose
from gofish_core.cards import CARDS
from tests.messages import buttons_of, drawn, text_of, timeless

from .loopback import MODERATOR, until


class Players:
    def __init__(self, discord, seed=0):
        self.discord, self.rng = discord, Random(seed)
        self.engine = create_engine(Settings.parse({"DATABASE_URL": discord.database_url}).database)

    @cached_property
    def _faces(self):
        faces = CardEmojis()
        faces.use({card: self.discord.rest.emojis[emoji_name(card)] for card in CARDS})
        return faces

    def state(self, key, channel=True):
        with self.engine.connect() as db:
            return (games.load_open if channel else games.load)(db, key)

    def rewrite(self, channel, change):
        """Change a stored table behind the bot's back."""
        with self.engine.begin() as db:
            table = games.load_open(db, channel, lock=True)
            change(table)
            games.rewrite(db, table)

    async def begin(self, channel, *users, wait=True, **options):
        """Start, join and deal. Wait for the hands, unless told not to."""
        discord = self.discord
        had = {user: len(discord.dms(user)) for user in users}
        lobby = (answer := await discord.slash(users[0], channel, "start", **options)).message
        if answer.kind == 5:  # deferred, by a bot that is overloaded
            public = partial(discord.seen_by, None, channel)
            [lobby] = await until(lambda: [m for m in public() if "Deal" in buttons_of(m)])
        for user in users[1:]:
            await discord.tap(user, lobby, "Join")
        await discord.tap(users[0], lobby, "Deal")
        if wait:
            await until(lambda: all(len(discord.dms(user)) > had[user] for user in users))
        return lobby

    def in_turn(self, channel):
        """The users at a table, from the one who is to play. Seats are drawn at random."""
        table = self.state(channel)
        turn = table.game.turn
        return [p.user for p in table.seats[turn:] + table.seats[:turn] if p in table.people]

    def plan(self, table, level="medium"):
        """Who is to play, and a sensible move for them."""
        seat = table.game.turn
        view = table.game.view(seat)
        move = (
            self.rng.choice(view.legal_asks) if view.legal_lays else choose(view, level, self.rng)
        )
        return table.seats[seat].user, move

    def ask(self, table, user, move):
        player = table.seats[move.target].name
        return self.discord.slash(
            user,
            table.venue.channel,
            "ask",
            rank=str(getattr(move, "card", move.rank)),
            player=player,
        )

    def tap(self, table, user, move, hand):
        """Make a two-player move on a hand message. None if that hand is behind the game."""
        buttons = buttons_of(hand, f"ask:{table.id}:{user}:{table.move}:")
        custom_id = next((buttons[b] for b in buttons if b.split()[0] == str(move.rank)), None)
        return custom_id and self.discord.tap(user, hand, custom_id=custom_id)

    async def step(self, channel):
        table = self.state(channel)
        return await self.ask(table, *self.plan(table))

    async def end(self, channel, user=MODERATOR):
        """Stop a game, if this user may. Return the result's message."""
        page = (await self.discord.slash(user, channel, "stop")).message
        if "End the game" in buttons_of(page):
            await self.discord.tap(user, page, "End the game")
            await until(lambda: "Rematch" in buttons_of(self._posted_since(channel, page)))
        return self._posted_since(channel, page)

    def _posted_since(self, channel, message):
        later = (
            m for m in self.discord.seen_by(None, channel) if int(m["id"]) > int(message["id"])
        )
        return next((m for m in later if not m["content"]), {})

    def dm(self, table, user):
        link = f"/{table.venue.channel})"
        return next((m for m in reversed(self.discord.dms(user)) if link in text_of(m)), None)

    def behind(self, table_id):
        """Which of a game's messages do not show what the database holds."""
        table, messages = self.state(table_id, channel=False), self.discord.rest.messages
        wanted = {"table": (table.addresses.table, drawn(table, TABLE))}
        for player in table.present if table.game and not table.venue.answers_only else ():
            message = table.addresses.dms.get(player.user, (0, 0))[1]
            if message or not (table.ending or player.user in table.addresses.closed):
                hand = drawn(table, Slot(Kind.DM, player.user), self._faces)
                wanted[f"DM of {player.user}"] = message, hand
        return [
            name
            for name, (id, components) in wanted.items()
            if id not in messages or timeless(messages[id]["components"]) != timeless(components)
        ]

    async def caught_up(self, *table_ids, seconds=20):
        for table_id in table_ids:
            try:
                await until(lambda id=table_id: not self.behind(id), seconds)
            except TimeoutError:
                raise AssertionError(f"still behind: {self.behind(table_id)}") from None
