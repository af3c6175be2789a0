"""The slash commands as Discord shows them. Each hands straight over to a handler."""

from typing import Any

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from ..tables.limits import TYPED
from . import phrases
from .handlers import choices, moves, reading, records, seats
from .layouts.options import MENUS
from .router import Router, say

Typed = Range[str, 1, TYPED]


def _described(*options: str) -> Any:
    return app_commands.describe(**{option: phrases.OPTIONS[option] for option in options})


def _menus(*keys: str) -> Any:
    def choice(value: Any, about: str) -> Choice[Any]:
        named = isinstance(value, str)
        return Choice(
            name=phrases.CHOICE.format(name=value, about=about) if named else about, value=value
        )

    offered = {key: [choice(*entry) for entry in MENUS[key].items()] for key in keys}
    return app_commands.choices(**offered)


def _given(**options: object) -> dict[str, Any]:
    return {key: value for key, value in options.items() if value is not None}


def add_commands(tree: app_commands.CommandTree[Any], router: Router) -> None:
    serve = router.serve
    group = app_commands.Group(name="gofish", description=phrases.COMMANDS["gofish"])
    tree.add_command(group)

    def command(name: str) -> Any:
        return group.command(name=name, description=phrases.COMMANDS[name])

    def plain(name: str, handler: Any) -> None:
        async def callback(interaction: Interaction) -> None:
            await serve(interaction, handler)

        command(name)(callback)

    def completing(option: str, offer: Any) -> Any:
        async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
            return await router.complete(interaction, offer, typed)

        return app_commands.autocomplete(**{option: complete})

    async def ask(interaction: Interaction, rank: Typed, player: Typed | None = None) -> None:
        await serve(interaction, moves.ask, rank, player)

    async def start(
        interaction: Interaction,
        rules: str | None = None,
        computers: Range[int, 0, 9] = 0,
        level: str | None = None,
    ) -> None:
        await serve(interaction, seats.start, _given(rules=rules, level=level), computers)

    async def remove(interaction: Interaction, player: Typed) -> None:
        await serve(interaction, seats.remove, player)

    async def words(interaction: Interaction, enabled: bool | None = None) -> None:
        await serve(interaction, choices.words, enabled)

    async def settings(
        interaction: Interaction,
        rules: str | None = None,
        level: str | None = None,
        timer: int | None = None,
    ) -> None:
        await serve(interaction, choices.settings, _given(rules=rules, level=level, timer=timer))

    async def stats(interaction: Interaction, user: discord.User | None = None) -> None:
        await serve(interaction, records.stats, user)

    async def leaderboard(interaction: Interaction, period: str = "all") -> None:
        await serve(interaction, records.leaderboard, period == "month", 0)

    periods = [
        Choice(name=phrases.PERIODS[False], value="all"),
        Choice(name=phrases.PERIODS[True], value="month"),
    ]
    completing("rank", moves.rank_choices)(completing("player", moves.target_choices)(ask))
    tree.command(description=phrases.COMMANDS["ask"])(_described("rank", "player")(ask))
    command("start")(_described("rules", "computers", "level")(_menus("rules", "level")(start)))
    plain("join", seats.join)
    plain("leave", seats.leave)
    plain("stop", seats.stop)
    command("remove")(_described("player")(completing("player", moves.removal_choices)(remove)))
    plain("hand", moves.hand)
    plain("table", moves.show_table)
    plain("hint", moves.hint)
    plain("help", reading.show_help)
    command("words")(_described("enabled")(words))
    defaults = ("rules", "level", "timer")
    command("settings")(_described(*defaults)(_menus(*defaults)(settings)))
    command("stats")(_described("user")(stats))
    command("leaderboard")(_described("period")(app_commands.choices(period=periods)(leaderboard)))
    plain("forget", records.forget)

    @tree.error
    async def not_understood(interaction: Interaction, _: app_commands.AppCommandError) -> None:
        if interaction.type is discord.InteractionType.application_command:
            await serve(interaction, say, phrases.UNKNOWN_COMMAND)
