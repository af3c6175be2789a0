"""Asking for one exact card, and the rule that passes the turn to the player asked."""

from gofish_core import AskCard, AskedCard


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


async def test_a_double_tap_on_a_rank_does_not_ask_for_the_card_that_appears_under_it(world):
    ask = await first_ask(world)
    panel = await world.ann.do("hand")
    await world.ann.tap(panel, str(ask.rank))
    await world.ann.tap(panel, str(ask.card), after=0.3)
    assert "played nothing" in panel.text


async def test_a_miss_can_pass_the_turn_to_the_player_asked(world):
    hands, rule = ["7H 2C", "8C 9C", "JC QC"], "After a miss: the player asked"
    await world.begin(world.ann, world.bob, world.cy, hands=hands, house=[rule])
    await world.ann.do("ask", rank="7 Cy")
    assert (await world.state()).game.turn == 2
