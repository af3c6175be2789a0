import pytest

from bot.model import Presence
from bot.tables import limits
from bot.tables.seating import as_seen
from gofish_core import Rank
from tests.bot.storage.test_retention import forget
from tests.bot.world import Person

HANDS = ["7H 2C 3C", "8C 9C 10C", "JC QC KC"]


@pytest.mark.parametrize("leaver", ["ann", "bob"])
async def test_a_computer_takes_a_leavers_seat_and_the_game_ends(world, leaver):
    await world.begin(world.ann, world.bob, world.cy, hands=HANDS)
    table = await getattr(world, leaver).leave()
    assert f"{leaver.title()} (left; a computer plays)" in table.text
    assert ("Bob's turn" if leaver == "ann" else "Ann's turn") in table.text
    assert "no longer in this game" in getattr(world, leaver).dms[0].text
    await world.finish()
    assert sum(map(len, (await world.state()).game.sets)) == 13


async def test_leaving_and_joining_again_gives_the_same_seat_and_cards(world):
    await world.begin(world.ann, world.bob, hands=HANDS[:2])
    await world.bob.leave()
    assert "/gofish join" in await world.bob.refused("hand")
    await world.bob.do("join")
    assert (await world.state()).seats[1].user == world.bob.id
    assert "nine_of_clubs" in world.bob.dms[0].text


async def test_the_game_closes_when_the_last_person_leaves(world):
    await world.begin(world.ann, computers=2)
    before = (await world.state()).game
    assert "Everyone left" in (await world.ann.do("leave")).text
    assert (await world.state()).game == before


async def test_a_newcomer_takes_over_a_computers_seat(world):
    table = await world.begin(world.ann, hands=HANDS[:2])
    await world.bob.tap(table, "Join")
    assert "Bob took over a computer's seat" in table.text
    assert "nine_of_clubs" in world.bob.dms[0].text
    assert "No seat" in await world.cy.refused("join")


async def test_asks_from_before_a_takeover_keep_the_earlier_name(world):
    await world.begin(world.ann, hands=["7H 2C 3C", "8C 9C 10C"], pond="KD QD JD AD")
    table = await world.ann.do("ask", rank="7")
    await world.bob.tap(table, "Join")
    table = await world.ann.do("ask", rank="2")
    lines = (await world.bob.tap(table, "Log")).text.splitlines()[1:]
    starts = [
        "Ann: ❌\xa0no 7 from Marlin",
        "Marlin: ",
        "👋 Bob took over",
        "Ann: ❌\xa0no 2 from **you",
        "🎣 **It is your turn",
    ]
    assert all(line.startswith(start) for line, start in zip(lines, starts, strict=True))


async def test_nobody_sees_two_hands_in_one_game(world):
    await world.begin(world.ann, world.bob, world.cy, hands=HANDS)
    await world.bob.leave()
    await world.mod.do("join")
    await world.cy.leave()
    assert "Someone else has your seat" in await world.bob.refused("join")
    assert "_of_" not in world.bob.dms[0].text


async def test_the_host_or_a_moderator_removes_and_the_host_role_passes_on(world):
    await world.begin(world.ann, world.bob, world.cy, hands=HANDS)
    assert "Only the host" in await world.bob.refused("remove", player="Cy")
    assert await world.ann.offered("player", command="gofish remove") == ["Bob", "Cy"]
    assert "Ann (removed" in (await world.mod.remove(f"<@{world.ann.id}>")).text
    assert "were removed" in await world.ann.refused("join")
    assert "/gofish leave" in await world.bob.refused("remove", player="bob")
    assert "has not missed a turn" in await world.bob.refused("remove", player="c")


async def test_a_lobby_drops_whoever_is_removed(world):
    await world.bob.tap(await world.ann.do("start", computers=1), "Join")
    await world.ann.do("remove", player="Marlin (medium)")
    lobby = await world.ann.do("remove", player="Bob")
    assert "Players (1 of 10)" in lobby.text
    assert "were removed" in (await world.bob.tap(lobby, "Join")).text


async def test_two_people_with_one_name_can_be_told_apart(world):
    await world.begin(world.ann, world.bob, Person(world, "bob"), hands=HANDS)
    assert await world.ann.offered("player") == ["Bob", "bob 2"]
    assert "Ann asked bob 2" in (await world.ann.do("ask", rank="7", player="bob 2")).story


@pytest.mark.parametrize("name", ["\u3164", "\u2800\u2800", "Bob\u200d", "Ｂob"])
async def test_every_seat_has_a_readable_name_of_its_own(world, name):
    await world.begin(world.ann, world.bob, Person(world, name))
    seen = [as_seen(player.name) for player in (await world.state()).seats]
    assert all(seen)
    assert len(set(seen)) == 3


async def test_a_new_name_reaches_the_table_asks_and_the_leaderboard(world):
    await world.quick_game(world.ann, world.bob)
    await world.begin(world.ann, world.bob, hands=HANDS[:2])
    world.env.backend.guilds[world.guild.id].members[world.bob.id].nick = "Robert"
    await world.bob.do("help")
    assert "Robert" in world.table.text
    assert await world.ann.offered("player") == ["Robert"]
    assert "Robert" in await world.ann.refused("leaderboard")


async def test_seats_are_drawn_at_the_first_deal_and_rematches_rotate(world):
    world.rng.draws_seats, firsts = True, set()
    for _ in range(8):
        await world.begin(world.ann, world.bob, world.cy)
        order = [person.user for person in (await world.state()).seats]
        firsts.add(order[0])
        result = await world.mod.end_game()
    assert len(firsts) == 3
    for person in (world.ann, world.bob, world.cy):
        await person.tap(result, "Rematch")
    assert [person.user for person in (await world.state()).seats] == order[1:] + order[:1]


async def test_the_host_is_named_and_is_someone_dealt_in_and_comes_back(world):
    await world.begin(world.ann, world.bob, computers=1)
    await world.cy.do("join")
    assert "Bob (host)" in (await world.ann.leave()).text
    assert "Ann (forfeited) (host)" in (await world.ann.do("join")).text


async def test_a_seat_that_was_taken_and_given_up_can_be_had_again(world):
    await world.begin(world.ann, world.bob, hands=HANDS[:2])
    await world.bob.leave()
    await world.cy.do("join")
    await world.cy.leave()
    await world.bob.do("join")
    assert (await world.state()).seat_of(world.bob.id) == 1


async def test_a_latecomer_gets_a_seat_that_can_still_play(world):
    def suited(ranks, suits="CDHS"):
        return " ".join(rank + suit for rank in ranks for suit in suits)

    hands = [suited("56789TJQKA", "C") + " 5D 6D 7D", suited("234") + " 5H"]
    hands += [
        suited("89TJQKA", "D") + " " + suited("6789TJ", "H"),
        "QH KH AH " + suited("56789TJQKA", "S"),
    ]
    await world.begin(world.ann, hands=hands, computers=3)
    await world.ann.do("ask", rank="5", player="Marlin")
    await world.bob.do("join")
    table = await world.state()
    assert (table.game.table.hand_sizes[1], table.seat_of(world.bob.id)) == (0, 2)


async def test_an_away_player_who_leaves_is_not_said_to_be_back(world):
    await world.begin(world.ann, world.bob, hands=HANDS[:2], pond="4C 5C 6C JC QC KC")
    await world.env.advance_time(3 * 181)
    assert (await world.state()).seats[0].presence is Presence.AWAY
    table = await world.ann.leave()
    assert "Ann left" in table.text
    assert "is back" not in table.text


async def test_invitations_to_rematches_spend_nobodys_daily_limit(world, monkeypatch):
    monkeypatch.setattr(limits, "TABLES_A_DAY", 3)
    result = await world.quick_game(world.ann, world.bob)
    for _ in range(2):
        await world.ann.tap(result, "Rematch")
        await world.ann.do("stop")
    assert "in a day" in await world.ann.refused("start")
    assert not (await world.bob.do("start")).private


async def test_whoever_takes_over_the_seat_to_move_has_a_fresh_turn(world):
    await world.begin(world.ann, world.bob, hands=HANDS[:2], pond="4C 5C 6C JC QC KC")
    await world.env.advance_time(3 * 181)
    await world.mod.remove("Bob")
    await world.env.advance_time(500)
    await world.cy.do("join")
    table = await world.state()
    assert table.mover is table.person(world.cy.id)
    assert table.now - table.since < 1


async def test_a_name_keeps_the_unseen_characters_of_its_spelling(world):
    name = "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627"
    await world.begin(
        world.ann, Person(world, name), world.cy, hands=["7H 2C 3C", "7C 2D 3D", "9C 9D 8S"]
    )
    assert name in (await world.ann.do("ask", rank="7", player=name)).text
    await world.ann.do("ask", rank="2", player=name.replace("\u200c", ""))
    await world.ann.do("ask", rank=f"3 {name}")
    assert not (await world.state()).game.hand(1).count(Rank.THREE)
    assert len((await world.state()).seats[0].asks) == 3


async def test_someone_erased_before_the_deal_closes_no_seat(world):
    lobby = await world.begin(world.ann, world.bob, computers=1, deal=False)
    await world.bob.tap(lobby, "Leave")
    await forget(world.bob)
    await world.ann.tap(world.table, "Deal")
    assert not (await world.cy.do("join")).private


async def test_only_those_who_could_join_are_advised_to(world):
    async def check(person, refusal):
        assert ("/gofish join" in refusal) == (not (await person.do("join")).private), refusal

    lobby = await world.ann.do("challenge", player=world.bob.member)
    await check(world.cy, (await world.cy.tap(world.public()[-1], "Decline")).text)
    await check(world.cy, (await world.cy.tap(lobby, "House rules")).text)
    await world.ann.do("stop")
    await world.begin(world.ann, world.bob, hands=HANDS[:2])
    await check(world.cy, (await world.cy.tap(world.table, "My hand")).text)
    await world.mod.remove("Bob")
    for person in (world.bob, world.cy):
        await check(person, (await person.tap(world.table, "My hand")).text)
    assert (await world.state()).seat_of(world.cy.id) == 1
