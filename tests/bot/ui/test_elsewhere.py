"""People who come back late, or type somewhere else."""

from copy import replace

from bot.model import VenueKind
from bot.storage import games

HANDS = ["7H 2C 3C", "8C 9C 10C"]


async def opened_before_the_bot_was_added(world):
    """Make the table one that only tokens reach, and lose those that it had."""

    def change(db):
        table = games.load_open(db, world.channel.id, lock=True)
        table.venue = replace(table.venue, kind=VenueKind.GROUP)
        games.rewrite(db, table)

    await world.env.bot.database.write(change)
    await world.restart()


async def test_a_groups_lobby_outlives_adding_the_bot_and_shows_new_house_rules(world):
    lobby = await world.ann.do("start")
    await opened_before_the_bot_was_added(world)
    await world.ann.pick(await world.ann.tap(lobby, "House rules"), "Hints are on")
    assert "hints are on" in world.table.text


async def test_a_groups_table_never_follows_a_player_to_their_dm_and_shows_a_resignation(world):
    await world.begin(world.ann, world.bob, hands=HANDS)
    await opened_before_the_bot_was_added(world)
    await world.ann.do("ask", "dm", rank="7")
    assert not [message for message in world.ann.dms if "My hand" in message.buttons]
    await world.bob.resign()
    assert "Ann wins" in world.table.text


async def test_asking_for_a_lobby_from_a_dm_says_that_it_is_not_dealt(world):
    await world.ann.do("start")
    assert "not dealt yet" in await world.ann.refused("table", channel="dm")
