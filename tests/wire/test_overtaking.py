"""A tap on a hand whose background edit is stuck."""

import asyncio

from bot.ui.delivery.answer import DEFER_AFTER
from tests.messages import buttons_of

from .loopback import until


def edits(discord, hand):
    path = f"/messages/{hand['id']}"
    return [c for c in discord.rest.calls if c.method == "PATCH" and c.path.endswith(path)]


def shown(discord, hand):
    """Each version that the hand has had."""
    return [write["components"] for write in discord.rest.writes[int(hand["id"])]]


async def tap_past_stuck_edits(discord, players, **fault):
    """Hold up an edit of a panel and of a DM, make both stale, and tap both.

    Return each hand, what it should show, and what its stale edit holds.
    """
    await players.begin(1, 10, 11)
    table = players.state(1)
    [user] = [person.user for person in table.people if person is not table.mover]
    hands = [(await discord.slash(user, 1, "hand")).message, players.dm(table, user)]
    right = [hand["components"] for hand in hands]
    for hand in hands:
        discord.rest.fail("PATCH", f"*/messages/{hand['id']}", **fault)
    await discord.slash(user, 1, "words", enabled=True)
    await until(lambda: all(edits(discord, hand) for hand in hands))
    stale = [edits(discord, hand)[0].body["components"] for hand in hands]
    await discord.slash(user, 1, "words", enabled=False)

    async def refresh(hand, right, stale):
        assert stale != right
        [custom_id] = buttons_of(hand, "refresh:").values()
        assert (await discord.tap(user, hand, custom_id=custom_id)).kind == 7
        return hand, right, stale

    return await asyncio.gather(*map(refresh, hands, right, stale, strict=True))


async def test_a_tap_does_not_wait_out_a_429_and_the_stale_edit_is_dropped(discord, players, bot):
    wait = DEFER_AFTER + 0.2  # an answer that sat this out would have been deferred
    hands = await tap_past_stuck_edits(discord, players, status=429, retry_after=wait)
    await asyncio.sleep(wait)
    await discord.quiet()
    for hand, right, stale in hands:
        sent = [call.status for call in edits(discord, hand) if call.body["components"] == stale]
        assert sent == [429]
        assert hand["components"] == right


async def test_an_edit_that_lands_after_a_tap_is_followed_by_a_right_one(discord, players, bot):
    hands = await tap_past_stuck_edits(discord, players, delay=0.7)
    await until(lambda: all(stale in shown(discord, hand) for hand, _, stale in hands))
    await until(lambda: all(hand["components"] == right for hand, right, _ in hands), 10)
