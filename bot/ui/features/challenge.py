"""Challenging one person."""

import discord
from discord import app_commands
from discord.app_commands import locale_str as _

from ...refusals import Refusal, Refused
from ...tables.occasions.challenge import Challenges, Rival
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
    if ctx.actor.venue.home and not _can_see(player):
        raise Refused(Refusal.NOT_HERE, name=name)
    rival = Rival(player.id, name, ctx.people.last_locale(player.id))
    table = await Challenges(ctx.store).open(ctx.actor, ctx.interaction.id, rival)
    await ctx.post_table(table)
    if table.invited and not table.notice_version:
        quiet = ctx.words.say(
            "{name} was not pinged: they have notices off, or have had enough challenges today. "
            "The challenge stands, so tell them yourself.",
            name=names.escape(name),
        )
        await ctx.tell(quiet)


def _can_see(player: discord.abc.User) -> bool:
    """With a command, Discord sends a server's member, and what they may do in this channel."""
    if not isinstance(player, discord.Member):
        return False
    return player.resolved_permissions is None or player.resolved_permissions.view_channel
