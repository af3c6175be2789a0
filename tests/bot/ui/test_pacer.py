import asyncio

from bot.background import Background
from bot.ui.delivery.pacer import Pacer, Patience


async def request(pacer):
    await pacer.take_permit()
    pacer.return_permit()


async def used_up(limit):
    pacer = Pacer(limit, Background())
    for _ in range(limit):
        await request(pacer)
    return pacer


def job(pacer, log, name, requests=1):
    async def work():
        log.append(name)
        for _ in range(requests):
            await request(pacer)
        return name

    return work


async def test_urgent_work_goes_first_and_one_message_is_queued_once():
    pacer, log = await used_up(4), []

    def submit(name, patience):
        pacer.submit(name, name, patience, job(pacer, log, name))

    submit("emoji", Patience.SPARE)
    for _ in range(1000):  # however much one user does
        submit("busy", Patience.HAND)
    submit("raised", Patience.HAND)
    submit("hand", Patience.NOTICE)
    submit("raised", Patience.TURN)
    assert await pacer.call("last", Patience.HAND, job(pacer, log, "last")) == "last"
    assert log == ["hand", "raised", "busy", "last"]


async def test_work_that_has_waited_goes_ahead_of_newer_urgent_work(monkeypatch):
    pacer, log, loop = await used_up(2), [], asyncio.get_running_loop()
    with monkeypatch.context() as patch:
        patch.setattr(loop, "time", lambda now=loop.time: now() - Patience.TURN.value - 1)
        pacer.submit("old", "old", Patience.TURN, job(pacer, log, "old"))
    await pacer.call("new", Patience.NOTICE, job(pacer, log, "new"))
    assert log == ["old", "new"]


async def test_a_quiet_bot_delays_nothing_and_an_unused_permit_is_given_back():
    pacer, log = Pacer(1, Background()), []
    for number in range(5):
        pacer.submit(number, number, Patience.HAND, job(pacer, log, number, requests=0))
    for _ in range(10):
        await asyncio.sleep(0)
    assert log == [0, 1, 2, 3, 4]


async def test_a_lane_that_is_waiting_delays_only_itself():
    pacer, log, go_on = Pacer(3, Background()), [], asyncio.Event()

    async def slow():
        await request(pacer)
        await go_on.wait()

    pacer.submit("slow", "one", Patience.NOTICE, slow)
    behind = asyncio.ensure_future(pacer.call("one", Patience.NOTICE, job(pacer, log, "behind")))
    await asyncio.sleep(0)
    await pacer.call("two", Patience.TIDYING, job(pacer, log, "other"))
    go_on.set()
    await behind
    assert log == ["other", "behind"]


async def test_a_first_hand_passes_work_of_any_age(monkeypatch):
    pacer, log, loop = await used_up(2), [], asyncio.get_running_loop()
    with monkeypatch.context() as patch:
        patch.setattr(loop, "time", lambda now=loop.time: now() - 3600)
        pacer.submit("old", "old", Patience.NOTICE, job(pacer, log, "old"))
    await pacer.call("new", Patience.FIRST, job(pacer, log, "new"))
    assert log == ["new", "old"]
