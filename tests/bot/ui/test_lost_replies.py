"""Calls that land late, or that land but whose replies are lost."""

import aiohttp
import discord

from bot.ui.delivery.messages import Delivery

HANDS = ["7H 2C 3C", "8C 9C 10C"]


async def test_a_lost_deferral_never_puts_a_hand_on_the_public_table(world, monkeypatch):
    table, defer = await world.begin(world.ann, world.bob), discord.InteractionResponse.defer
    landed, post = [], Delivery.post

    async def slow(delivery, answer, *args):
        await answer.defer()
        await post(delivery, answer, *args)

    async def lost(response, **options):
        if not landed:
            landed.append(await defer(response, **options))
            response._response_type = None
        raise aiohttp.ServerDisconnectedError

    monkeypatch.setattr(discord.InteractionResponse, "defer", lost)
    monkeypatch.setattr(Delivery, "post", slow)
    await world.ann.tap(table, "My hand")
    assert landed
    assert "_of_" not in table.text
    assert "_of_" in world.ann.notes[-1].text


async def test_tapping_a_panel_that_is_being_deleted_leaves_the_new_one(world, monkeypatch):
    await world.begin(world.ann, world.bob, hands=HANDS)
    old, delete, held = await world.bob.do("hand"), discord.Webhook.delete_message, []

    async def slow(webhook, message_id):
        if message_id in held:
            raise aiohttp.ServerDisconnectedError
        await delete(webhook, message_id)

    monkeypatch.setattr(discord.Webhook, "delete_message", slow)
    held.append(old.id)
    world.env.settle_timeout = 0.9  # or simcord would sit out each rest
    new = await world.bob.do("hand")
    await world.bob.tap(old, "Refresh")
    held.clear()
    await world.env.advance_time(600)
    assert (old.exists, new.exists) == (False, True)


async def test_a_notice_whose_reply_is_lost_pings_once(world, monkeypatch):
    await world.begin(world.ann, world.bob, hands=HANDS)
    send = discord.Webhook.send

    async def lost(webhook, **options):
        await send(webhook, **options)
        raise aiohttp.ServerDisconnectedError

    monkeypatch.setattr(discord.Webhook, "send", lost)
    await world.env.advance_time(90)
    assert sum("<@" in message.text for message in world.public()) == 1
