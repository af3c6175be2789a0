"""Tables that nobody's command opened, of kinds and games that only these tests have."""

from dataclasses import dataclass

import msgspec
import pytest

from bot.model import Ending, Occasion, Options, Venue, VenueKind
from bot.refusals import Refusal
from bot.storage import blobs, saves, tallies
from bot.storage.errors import NewerSave
from bot.tables import opening
from bot.tables.occasions.casual import Casual
from bot.tables.occasions.challenge import Challenge
from bot.tables.standings import standings
from gofish_core import PRESETS
from tests.partners import partners

TABLE = 1 << 62


@dataclass(frozen=True)
class Heat(Casual):
    number: int

    closed = Refusal.NO_TAKEOVER
    results = None

    def turn_time(self, table):
        return 200  # far apart from the closing, since simcord sits out a timer that is near

    def closes(self, table):
        return table.active + 300

    def record(self, db, table):
        Heat.results = self.number, table.ending


async def deal_to(world, occasion, *people, computers=0, rules=PRESETS["classic"]):
    def work(tx):
        venue = Venue(VenueKind.SERVER, world.channel.id, world.guild.id)
        table = opening.new_table(tx, TABLE, venue, occasion, Options(rules))
        opening.deal_to(tx, table, {person.id: person.user.name for person in people}, computers)

    with world.env._bot_scope():
        await world.env.bot.housekeeping.store.run(work, writing=True)
    await world.env.settle()


async def test_a_table_is_opened_and_dealt_with_no_interaction(world):
    await deal_to(world, Casual(), world.bob, world.ann)
    assert "Bob's turn" in world.table.text
    assert world.bob.dms[0].ranks and "Bob's turn" in world.ann.dms[0].text
    assert "🏆" in (await world.finish()).text
    assert (await world.ann.tally()).rated == 1


async def test_an_occasion_owns_its_seats_its_clocks_and_its_result(world):
    await deal_to(world, Heat(7), world.ann, world.bob, computers=1)
    await world.restart()
    assert "Join" not in world.table.buttons
    assert "seats in this game are closed" in await world.cy.refused("join")
    await world.env.advance_time(201)
    assert (await world.state()).person(world.ann.id).missed == 1
    await world.finish()
    assert Heat.results == (7, Ending.FINISHED)
    assert (await world.ann.tally()).games == 0


@pytest.mark.parametrize("people", [1, 2], ids=["alone", "with a turn timer running"])
async def test_an_occasion_says_when_its_table_closes(world, people):
    await deal_to(world, Heat(8), *[world.ann, world.bob][:people], computers=1)
    await world.env.advance_time(299)
    assert not (await world.state()).ending
    await world.env.advance_time(2)
    assert Heat.results == (8, Ending.IDLE)


async def test_a_table_of_an_unknown_kind_is_left_for_a_newer_version(world, monkeypatch):
    await deal_to(world, Heat(9), world.ann, world.bob)
    saved = saves.dump(await world.state())
    monkeypatch.delitem(Occasion.kinds, "Heat")
    with pytest.raises(NewerSave):
        saves.load(TABLE, saves.FORMAT, saved, None)


async def test_ratings_and_records_go_by_side(world, monkeypatch):
    people = world.ann, world.bob, world.cy, world.mod
    await deal_to(world, Casual(), *people, rules=partners(monkeypatch))
    await world.finish()
    table = await world.state()
    won = [seat in table.game.winners for seat in range(4)]
    assert won in ([True, False] * 2, [False, True] * 2)
    assert [standing.place for standing in standings(table)] == [1, 1, 2, 2]
    ann, bob, cy, mod = (person.rating for person in table.seats)
    assert (ann, bob) == (cy, mod)
    assert (ann[1] > bob[1]) == won[0]
    tallied = [await person.tally() for person in people]
    assert [(tally.wins, tally.ties) for tally in tallied] == [(each, 0) for each in won]

    def met(db):
        return [sum(tallies.head_to_head(db, world.guild.id, world.ann.id, p.id)) for p in people]

    assert await world.env.bot.database.read(met) == [0, 1, 0, 1]


async def test_a_challenge_of_format_2_is_still_a_challenge(world):
    await world.ann.do("challenge", player=world.bob.member)
    table = await world.state()
    old = msgspec.msgpack.decode(saves.dump(table))
    del old["occasion"]
    old["options"]["rules"][-1] = False
    old |= {"duel": True, "notice": old.pop("notice_version")}
    read = saves.load(table.id, 2, msgspec.msgpack.encode(old), None)
    assert (read.occasion, read.notice_version, read.options) == (Challenge(), 1, table.options)


@pytest.mark.parametrize("preset", ["pairs", "authors"])
def test_a_servers_defaults_of_format_2_keep_their_game(preset):
    *values, _ = rules = PRESETS[preset]
    old = msgspec.msgpack.encode((2, {"rules": [*values, rules.exact], "timer": 600}))
    assert blobs.load(Options, old) == Options(rules, timer=600)
