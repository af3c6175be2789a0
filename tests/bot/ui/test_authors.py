"""Asking for one exact card, and the rule that passes the turn to the player asked."""

from gofish_core import AskCard, AskedCard
from gofish_core.text import Words
from tests.messages import parts


async def first_ask(world):
    await world.begin(world.ann, world.bob, rules="authors")
    view = (await world.state()).game.view(0)
    return next(ask for ask in view.legal_asks if ask.target == 2)


async def made(world):
    event = next(e for e in (await world.state()).game.events if isinstance(e, AskedCard))
    return AskCard(event.target, event.card)


async def test_a_typed_card_then_whom_and_the_game_ends_rated(world):
    ask = await first_ask(world)
    picker = await world.ann.do("ask", rank=f"{ask.rank}{ask.card.suit.name[0]}".lower())
    await world.ann.tap(picker, "Marlin")
    assert await made(world) == ask
    await world.restart()
    assert "Ratings" in (await world.finish()).text


async def test_a_typed_rank_then_a_tapped_suit(world):
    ask = await first_ask(world)
    panel = await world.ann.do("ask", rank=f"{ask.rank} Marlin")
    await world.ann.tap(panel, str(ask.card))
    assert await made(world) == ask


async def test_a_tapped_rank_can_be_taken_back_and_then_takes_a_suit(world):
    ask = await first_ask(world)
    panel = await world.ann.do("hand")
    for label in (str(ask.rank), "Back", "Marlin", str(ask.rank), str(ask.card)):
        await world.ann.tap(panel, label)
    assert await made(world) == ask


async def test_a_rank_and_at_once_its_card_play_but_no_card_appears_under_the_finger(world):
    def labels_from_the_bottom(panel):
        rows = [part for part in parts(panel.json["components"]) if part["type"] == 1]
        return [[button["label"] for button in row["components"]] for row in rows][::-1]

    ask = await first_ask(world)
    panel = await world.ann.do("hand")
    await world.ann.tap(panel, "Marlin")
    *before, _ = labels_from_the_bottom(panel)
    await world.ann.tap(panel, str(ask.rank))
    assert labels_from_the_bottom(panel)[:-1] == before
    await world.ann.tap(panel, str(ask.card), after=0.1)
    assert await made(world) == ask


async def test_a_rank_asked_of_oneself_is_refused(world):
    ask = await first_ask(world)
    answer = await world.ann.do("ask", rank=str(ask.rank), player="Ann")
    assert ("cannot ask yourself" in answer.text, answer.buttons) == (True, {})


async def test_a_typed_card_is_suggested_if_it_may_be_asked_for(world):
    ask = await first_ask(world)
    view, words = (await world.state()).game.view(0), Words()
    held = next(card for card in view.hand if card.rank == ask.rank)
    short = {card: f"{card.rank}{card.suit.name[0]}".lower() for card in (ask.card, held)}
    assert await world.ann.offered("rank", short[held]) == []
    [name] = await world.ann.offered("rank", short[ask.card])
    for begun in (name[:-3], f"{ask.rank} {ask.card.suit.name[0]}", str(ask.card)):
        assert await world.ann.offered("rank", begun) == [name]
    legal = list(map(words.card, view.cards(ask.rank)))
    assert await world.ann.offered("rank", str(ask.rank)) == [words.rank(ask.rank).one, *legal]
    await world.ann.do("ask", rank=name, player="Marlin")
    assert await made(world) == ask


async def test_a_miss_can_pass_the_turn_to_the_player_asked(world):
    hands, rule = ["7H 2C", "8C 9C", "JC QC"], "After a miss: the player asked"
    await world.begin(world.ann, world.bob, world.cy, hands=hands, house=[rule])
    await world.ann.do("ask", rank="7 Cy")
    assert (await world.state()).game.turn == 2
