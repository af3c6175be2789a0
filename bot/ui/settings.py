"""Choices: a lobby's house rules, a server's defaults, and the help that tells them."""

from itertools import islice
from typing import Any

from discord import SelectOption, app_commands, ui
from discord.app_commands import Choice
from discord.app_commands import locale_str as _
from msgspec.structs import asdict

from gofish_core import LEVELS, PRESETS
from gofish_core.rules import EXACT_OPTIONS, OPTIONS
from gofish_core.text import LANGUAGES, Words
from gofish_core.text.rules import rules_in_brief, rules_in_full, rules_name

from ..model import Options
from ..tables.deadlines import TIMERS
from ..tables.dealing import Choices
from ..tables.refusals import Reason, Refused
from .interaction import Context, Control, gofish, in_context
from .render.options import choice_name, menu_label, option_summary
from .render.parts import BLUE, card, rows, rule, text

# The values of each menu, which holds 25. Posted menus count by position: add only at the ends.
MENUS: dict[str, tuple[Any, ...]] = {
    "rules": tuple(PRESETS),
    "level": LEVELS,
    "hints": (False, True),
    **{option: values[:25] for option, values in OPTIONS.items() if option != "after_miss"},
    "timer": TIMERS,
    "after_miss": OPTIONS["after_miss"],
    "language": (None, *LANGUAGES),
}
_SERVER_ONLY = ("timer", "language")
_SERVER = 0  # in a menu's id, in place of a table's: it sets the server's defaults


def choices_of(key: str) -> list[Choice[Any]]:
    """A menu's values as a command's choices."""
    return [
        Choice(
            name=app_commands.locale_str(choice_name(Words(), key, value), option=key, value=value),
            value=value,
        )
        for value in MENUS[key]
    ]


def given(**options: object) -> Choices:
    return {key: value for key, value in options.items() if value is not None}


@gofish.command(
    description=_("Set this server's default rules, timer and language (Manage Server)")
)
@app_commands.describe(
    rules=_("The rules to play by"),
    level=_("How well the computers play"),
    timer=_("How long a turn may take"),
)
@app_commands.choices(
    rules=choices_of("rules"), level=choices_of("level"), timer=choices_of("timer")
)
@in_context
async def settings(
    ctx: Context,
    rules: str | None = None,
    level: str | None = None,
    timer: int | None = None,
) -> None:
    choices = given(rules=rules, level=level, timer=timer)
    options = await ctx.bot.people.set_defaults(ctx.actor, choices)
    await ctx.open_page(_editor(ctx.words, options, _SERVER))


class HouseRules(Control, id="rules:{table_id}"):
    async def on_tap(self, ctx: Context, table_id: int) -> None:
        table = await ctx.bot.lobby.choose(ctx.actor, table_id, {})
        await ctx.open_page(_editor(ctx.words, table.options, table_id))


class OptionMenu(Control, id="option:{table_id}:{menu}"):
    async def on_tap(self, ctx: Context, table_id: int, menu: int) -> None:
        key = next(islice(MENUS, menu, None), "")
        if not key or self.picked >= len(MENUS[key]) or (key in _SERVER_ONLY and table_id):
            raise Refused(Reason.STALE)
        options = await _choose(ctx, table_id, {key: MENUS[key][self.picked]})
        await ctx.turn_page(_editor(ctx.words, options, table_id, more=key in OPTIONS))
        ctx.bot.delivery.lend(ctx.answer, table_id)


class MoreRules(Control, id="more_rules:{table_id}:{more}"):
    async def on_tap(self, ctx: Context, table_id: int, more: int) -> None:
        options = await _choose(ctx, table_id, {})
        await ctx.turn_page(_editor(ctx.words, options, table_id, bool(more)))


async def _choose(ctx: Context, table_id: int, choices: Choices) -> Options:
    if table_id == _SERVER:
        return await ctx.bot.people.set_defaults(ctx.actor, choices)
    return (await ctx.bot.lobby.choose(ctx.actor, table_id, choices)).options


def _editor(words: Words, options: Options, table_id: int, more: bool = False) -> ui.LayoutView:
    """The common choices, or with `more` the single rules."""
    current = options.rules._asdict() | asdict(options) | {"rules": options.rules.preset}
    if table_id == _SERVER:
        title = words.say(
            "### Server defaults\nEach change is saved at once, and holds for new tables."
        )
    else:
        title = words.say("### House rules\nEach change shows in the lobby at once.")
    parts = [text(title)]
    for number, (key, values) in enumerate(MENUS.items()):
        fixed = options.rules.exact and more and key not in EXACT_OPTIONS
        if (
            (key in OPTIONS) == more
            and not fixed
            and (key not in _SERVER_ONLY or table_id == _SERVER)
        ):
            entries = [
                SelectOption(
                    label=menu_label(words, key, value),
                    description=option_summary(words, key, value)[:100],
                    value=str(index),
                    default=value == current[key],
                )
                for index, value in enumerate(values)
            ]
            hint = (
                words.say("House rules; pick a preset to start again") if key == "rules" else None
            )
            parts.append(
                ui.ActionRow(OptionMenu.menu(entries, hint, table_id=table_id, menu=number))
            )
            if key == "rules":
                parts.append(text(f"-# {rules_in_brief(words, options.rules)}"))
    other = words.say("Back") if more else words.say("More rules")
    return card(
        BLUE, *parts, *rows([MoreRules.button(other, table_id=table_id, more=int(not more))])
    )


@gofish.command(name="help", description=_("How to play, and the rules in force"))
@in_context
async def help_command(ctx: Context) -> None:
    await show_help(ctx)


async def show_help(ctx: Context) -> None:
    words, options = ctx.words, await ctx.bot.people.options_here(ctx.actor)
    how = words.say(
        "### How to play Go Fish\n"
        "On your turn, ask another player for a rank. They hand over all they have of it. "
        "If they have none, you go fish: you draw from the pond.\n\n"
        "`/gofish start` opens a table. Tap **My hand** to see your cards and ask with a tap, "
        "or type `/ask 7`. Your hand also comes by DM."
    )
    rules = [
        *rules_in_full(words, options.rules),
        option_summary(words, "timer", options.timer),
        option_summary(words, "hints", options.hints),
    ]
    title = words.say("**The rules here: {name}**", name=rules_name(words, options.rules))
    more = words.say(
        "**More**\n"
        "`/gofish daily` plays the day's deal, and `challenge` one friend\n"
        "`/gofish` `hand`, `table` or `hint` during a game\n"
        "`/gofish` `join`, `leave`, `remove` or `stop` for seats\n"
        "`/gofish` `stats`, `leaderboard` or `forget` for records\n"
        "`/gofish me` for language, DMs, turn notices and cards as words\n"
        "`/gofish settings` sets this server's defaults"
    )
    if url := ctx.bot.settings.privacy_url:
        more += "\n" + words.say("[Privacy notice](<{url}>)", url=url)
    in_force = text(title, *(f"- {sentence}" for sentence in rules))
    await ctx.open_page(card(BLUE, text(how), rule(), in_force, rule(), text(more)))
