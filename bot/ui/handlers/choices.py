"""House rules, server defaults and words-only mode."""

from typing import Any

from ...tables import lobby
from ...tables.refusals import Refused
from .. import phrases
from ..call import Call
from ..layouts.options import MENUS, options_editor


async def house_rules(call: Call, table_id: int) -> None:
    table = await call.act(table_id, lambda table: lobby.check_in_charge(table, call.actor))
    with call.use.answers.publishing(table, call.actor.user, call.reply):
        await call.reply.private(options_editor(table.options, table.id))


async def settings(call: Call, choices: dict[str, Any]) -> None:
    if not call.actor.guild or not call.interaction.permissions.manage_guild:
        raise Refused("manage_server")
    options = await call.use.profiles.server_options(call.actor.guild, choices)
    answer = call.reply.update if call.reply.clicked else call.reply.private
    await answer(options_editor(options, 0))


async def choose_option(call: Call, table_id: int, menu: int) -> None:
    picked: Any = dict(call.interaction.data or {}).get("values")
    offered = {
        (place, str(index)): {key: value}
        for place, (key, values) in enumerate(MENUS.items())
        for index, value in enumerate(values)
    }
    if not picked or not (choices := offered.get((menu, picked[0]))):
        raise Refused("stale")
    if not table_id:
        return await settings(call, choices)
    table = await call.act(table_id, lambda table: lobby.choose(table, call.actor, choices))
    with call.use.answers.publishing(table, call.actor.user, call.reply):
        await call.reply.update(options_editor(table.options, table.id))
    return None


async def words(call: Call, enabled: bool | None) -> None:
    enabled, tables = await call.use.profiles.set_words(call.actor.user, enabled)
    for table in tables:
        call.use.answers.publish(table)
    await call.reply.private(phrases.WORDS[enabled])
