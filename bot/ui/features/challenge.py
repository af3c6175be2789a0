"""Challenging one person."""

import discord
from discord import app_commands
from discord.app_commands import locale_str as _

from ...refusals import Refusal, Refused
from ...tables.occasions.challenge import Challenges
from ..context import Context
from ..inputs import gofish, in_context
from ..render import names


@gofish.command(description=_("Challenge one person to a game for the two of you"))
@app_commands.describe(player=_("Which player"))
@in_context
async def challenge(ctx: Context, player: discord.User) -> None:
    if player.bot:
        raise Refused(Refusal.NO_RIVAL)
    name = names.clean(player.display_name, ctx.words)
    table = await Challenges(ctx.store).open(ctx.actor, ctx.interaction.id, player.id, name)
    await ctx.post_table(table)
