import re
from random import Random

import pytest
from PIL import Image

from bot import model
from bot.tables import seating
from bot.tables.occasions.casual import Casual
from bot.ui.card_emojis import CardEmojis, picture
from bot.ui.delivery.slots import TABLE, Kind, Slot
from bot.ui.render import names
from bot.ui.render.budget import StoryText
from bot.ui.render.parts import BLUE, card, text
from bot.ui.render.replay import replay_page
from gofish_core import PRESETS, Asked, Deck, Game, Hand
from gofish_core.cards import CARDS
from gofish_core.computer import computer_move
from gofish_core.text import Words
from tests.bot.world import Person
from tests.decks import random_play, random_rules
from tests.messages import broken_limits, drawn, story_of, text_of

HANDS = ["7H 2S", "8C 9C"]


def uploads(world):
    return sum(c.method == "POST" and c.path.endswith("/emojis") for c in world.env.http_requests)


def test_there_are_52_different_faces_within_discords_limits():
    assert len({picture(face).read_bytes() for face in CARDS}) == 52
    for face in CARDS:
        with Image.open(picture(face)) as image:
            assert image.size == (128, 128)
        assert picture(face).stat().st_size < 256 * 1024


async def test_faces_are_uploaded_once(world):
    await world.restart()
    await world.begin(world.ann, world.bob, hands=HANDS)
    assert uploads(world) == 52
    assert re.search(r"# <:two_of_spades:\d+>\s+<:seven_of_hearts:\d+>", world.ann.dms[0].text)


async def test_if_the_upload_fails_cards_show_as_text(world):
    world.env.backend.application_emojis.popitem()
    world.env.inject_error("POST", "/applications/*/emojis", status=403, code=50013, times=None)
    await world.restart()
    await world.begin(world.ann, world.bob, hands=HANDS)
    await world.env.advance_time(1000)
    assert "`2♠`\u2002 `7♥`" in world.ann.dms[0].text
    assert uploads(world) == 53


async def test_words_only_mode_is_one_persons_and_lasts(world):
    await world.begin(world.ann, world.bob, hands=HANDS)
    assert "as words" in await world.ann.refused("words")
    assert "Your hand: 2 of spades, 7 of hearts." in world.ann.dms[0].text
    assert "<:" in world.bob.dms[0].text
    result = await world.mod.end_game()
    assert "<:" not in (await world.ann.tap(result, "Replay")).text
    await world.begin(world.ann, world.bob)
    assert "<:" not in world.ann.dms[-1].text
    await world.ann.do("words")
    assert "<:" in world.ann.dms[-1].text


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("@everyone", "@\u200beveryone"),
        ("`a` ||b||", r"\`a\` \|\|b\|\|"),
        ("[x](https://e.com)", "\\[x\\](https:\u200b//e.\u200bcom)"),
        ("\u202eevil\u200f", "evil"),
        ("<@1>", "\\<\u200b@\u200b1\\>"),
        ("# big", r"\# big"),
        ("שלום", "\u2068שלום\u2069"),
    ],
)
async def test_a_name_stays_text(world, name, shown):
    odd = Person(world, name)
    await world.begin(odd, world.bob, hands=HANDS)
    assert shown in await world.bob.refused("ask", rank="8")
    table = await odd.do("ask", rank="7")
    assert shown in await world.bob.refused("ask", rank="any 8s, Zed?")
    assert f"**{shown} (host)**" in table.text
    for call in world.env.http_requests:
        sent = call.json.get("data", call.json) if isinstance(call.json, dict) else {}
        if "components" in sent or "content" in sent:
            assert sent["allowed_mentions"] == {"parse": []}


def test_a_name_is_one_line_and_never_empty():
    assert [names.clean(name, Words()) for name in ("a\nb", "\u202e", "e" + "\u0301" * 30)] == [
        "a b",
        "Player",
        "e\u0301\u0301\u0301",
    ]


def seated(game, name):
    venue = model.Venue(model.VenueKind.SERVER, 10**18, 10**18)
    table = model.Table(
        10**18, venue, Casual(), model.Options(game.rules, hints=True), 0, 0, 0, 0, game=game
    )
    for seat in range(game.seats):
        table.seats += [model.Person(user=10**18 + seat, name=f"{seat}{name}"[:32], dealt_in=True)]
        table.seats[seat].asks = list(range(table.move))
        table.seen += [Hand()]
    table.ending, table.played = model.Ending.FINISHED if game.over else None, True
    return table


def check_limits(components):
    assert broken_limits({"components": components}) == []


@pytest.mark.parametrize("name", ["*" * 32, "@" * 32, "😀" * 32, "魚" * 32])
def test_every_message_fits_discords_limits(name):
    rng, faces = Random(0), CardEmojis()
    faces.use(dict.fromkeys(CARDS, 10**18))
    biggest = PRESETS["pairs"].changed(cards=5, laying="choice")
    for rules in [PRESETS["classic"], biggest, *(random_rules(rng) for _ in range(8))]:
        moments = list(random_play(rules, rules.max_seats, rng))
        for game in moments[::4] + moments[-1:]:
            table = seated(game, name)
            check_limits(drawn(table, TABLE))
            check_limits(drawn(table, Slot(Kind.DM, 10**18 + game.turn), faces, "x" * 150))
        for step in (0, 5, 999):
            check_limits(drawn(table, Slot(Kind.DM, 10**18), faces, log=step))
            check_limits(replay_page(Words(), faces, table.public, moments, step).to_components())


@pytest.mark.parametrize("name", ["Ann", "*" * 32])
def test_ten_seats_show_every_ask_since_the_players_last_turn(name):
    rng = Random(1)
    for _ in range(10):
        game = Game.deal(PRESETS["classic"], 10, Deck.shuffled(rng))
        while not game.over:
            since = game.events[game.table.last_turn(game.turn) :]
            told = story_of(
                {"components": drawn(seated(game, name), Slot(Kind.DM, 10**18 + game.turn))}
            ).count(" asked ")
            assert told >= sum(isinstance(event, Asked) for event in since)
            game = game.play(game.turn, computer_move(game, "cheat", rng))


async def test_the_log_tells_the_whole_game_in_pages(world):
    await world.begin(world.ann, computers=9, level="easy")
    result = await world.finish()
    log, told = await world.bob.tap(result, "Log"), 0
    assert log.private
    while True:
        told += log.story.count(" asked ")
        if "Back" not in log.buttons:
            break
        await world.bob.tap(log, "Back")
    assert "page 1 of 1" not in log.text
    assert told == sum(isinstance(event, Asked) for event in (await world.state()).game.events)


def rated_rematch(called, tied):
    """The result of ten people's rated rematch. A tie's headline names everyone again."""
    *_, game = random_play(PRESETS["classic"], 10, Random(0))
    table = seated(game._replace(sets=((),) * 10) if tied else game, "")
    table.rematch_of, table.rated = 1, True
    for person, name in zip(table.seats, called, strict=True):
        seating.rename(table, person, name)
        person.rating = 1000, 1065
    return table


@pytest.mark.parametrize("tied", [False, True])
def test_the_longest_names_cost_a_result_none_of_its_facts(tied):
    table = rated_rematch(["<" * 32] * 10, tied)
    for slot in (TABLE, Slot(Kind.DM, 10**18)):
        check_limits(result := drawn(table, slot))
        told = text_of({"components": result})
        assert (told.count("**#"), told.count("(+65)")) == (10, 10)


def test_names_that_cannot_be_cut_short_cost_a_result_only_its_last_lines():
    table = rated_rematch([f"{'<' * 15}{seat}{'<' * 16}" for seat in range(10)], tied=True)
    for slot in (TABLE, Slot(Kind.DM, 10**18)):
        check_limits(result := drawn(table, slot))
        told = text_of({"components": result})
        assert (told.count("**#"), told[-2:]) == (10, "\n…")


def test_the_oldest_lines_of_a_story_give_way_before_anything_else():
    turns, hand = [f"turn {number} {'x' * 90}" for number in range(30)], "y\n" * 1500
    message = card(BLUE, StoryText("title", turns, "more in the log"), text(hand))
    check_limits(message.to_components())
    story, rest = (block["content"] for block in message.to_components()[0]["components"])
    assert (story.splitlines(), rest) == (["title", "more in the log", *turns[-9:]], hand)
