import asyncio

from bot.ui.background import Background
from bot.ui.pacer import FIRST, REST, SPARE, TURN, Pacer


def recorder(log, name, called=True):
    async def job():
        log.append(name)
        return called

    return job


async def test_urgent_work_goes_first_and_one_message_holds_one_place():
    background, log = Background(), []
    pacer = Pacer(4, background, already_made=4)
    pacer.submit("emoji", SPARE, recorder(log, "emoji"))
    for _ in range(1000):  # however much one user does
        pacer.submit("busy", REST, recorder(log, "busy"))
    pacer.submit("raised", REST, recorder(log, "raised"))
    pacer.submit("hand", FIRST, recorder(log, "hand"))
    pacer.submit("raised", TURN, recorder(log, "raised"))
    assert await pacer.call(REST, recorder(log, "last")) is True
    assert log == ["hand", "raised", "busy", "last"]


async def test_work_that_has_waited_goes_ahead_of_newer_urgent_work():
    log = []
    pacer = Pacer(2, Background(), already_made=2)
    pacer.submit("old", 0.05, recorder(log, "old"))
    await asyncio.sleep(0.1)
    await pacer.call(FIRST, recorder(log, "new"))
    assert log == ["old", "new"]


async def test_a_quiet_bot_delays_nothing_and_an_unused_place_is_given_back():
    log = []
    pacer = Pacer(1, Background())
    for number in range(5):
        pacer.submit(number, REST, recorder(log, number, called=False))
    for _ in range(10):
        await asyncio.sleep(0)
    assert log == [0, 1, 2, 3, 4]
