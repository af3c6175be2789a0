"""Choices: a lobby's house rules, a server's defaults, and the help that tells them."""

from itertools import islice

from discord import app_commands, ui
from discord.app_commands import locale_str as _
from msgspec.structs import asdict

from gofish_core.options import OPTIONS
from gofish_core.text import Words, phrase
from gofish_core.text.rules import rules_in_brief, rules_in_full, rules_name

from ...model import Options
from ...refusals import Refusal, Refused
from ...tables.dealing import Choices
from ..context import Context
from ..inputs import gofish, in_context
from ..render import controls
from ..render.languages import for_table
from ..render.options import MENUS, choices_of, given, menu_of, option_summary
from ..render.parts import BLUE, card, rows, rule, text

_SERVER_ONLY = ("timer", "language")
_SERVER = 0  # in a menu's id, in place of a table's: it sets the server's defaults
_TITLE = phrase("### House rules\nEach change shows in the lobby at once.")
_SERVER_TITLE = phrase(
    "### Server defaults\nEach change is saved at once, and holds for new tables."
)
_NO_PRESET = phrase("House rules; pick a preset to start again")


@gofish.command(
    description=_("Set this server's default rules, timer and language (Manage Server)")
)
@app_commands.describe(
    rules=_("The rules to play by"),
    level=_("How well the computers play"),
    timer=_("How long a turn may take"),
)
@app_commands.choices(**{key: choices_of(key) for key in ("rules", "level", "timer")})
@in_context
async def settings(
    ctx: Context, rules: str | None = None, level: str | None = None, timer: int | None = None
) -> None:
    choices = given(rules=rules, level=level, timer=timer)
    options = await ctx.people.set_defaults(ctx.actor, choices)
    await ctx.open_page(_editor(ctx.words, options, _SERVER))


@controls.HOUSE_RULES.on_tap
async def _house_rules(ctx: Context, table_id: int) -> None:
    table = await ctx.lobby.choose(ctx.actor, table_id, {})
    await ctx.open_page(_editor(ctx.words, table.options, table_id))


@controls.Control("option:{table_id}:{menu}")
async def option_menu(ctx: Context, table_id: int, menu: int) -> None:
    key = next(islice(MENUS, menu, None), "")
    if not key or ctx.picked >= len(MENUS[key]) or (key in _SERVER_ONLY and table_id):
        raise Refused(Refusal.STALE)
    options = await _choose(ctx, table_id, {key: MENUS[key][ctx.picked]})
    await ctx.turn_page(_editor(ctx.words, options, table_id, more=key in OPTIONS))


@controls.Control("more_rules:{table_id}:{more}")
async def more_rules(ctx: Context, table_id: int, more: int) -> None:
    options = await _choose(ctx, table_id, {})
    await ctx.turn_page(_editor(ctx.words, options, table_id, bool(more)))


async def _choose(ctx: Context, table_id: int, choices: Choices) -> Options:
    if table_id == _SERVER:
        return await ctx.people.set_defaults(ctx.actor, choices)
    return (await ctx.lobby.choose(ctx.actor, table_id, choices)).options


def _editor(words: Words, options: Options, table_id: int, more: bool = False) -> ui.LayoutView:
    """The common choices, or with `more` the single rules."""
    current = options.rules._asdict() | asdict(options) | {"rules": options.rules.preset}
    parts = [text(words.say(_SERVER_TITLE if table_id == _SERVER else _TITLE))]
    common = MENUS.keys() - OPTIONS - set(() if table_id == _SERVER else _SERVER_ONLY)
    for number, key in enumerate(MENUS):
        if key in (options.rules.variant.options if more else common):
            hint = words.say(_NO_PRESET) if key == "rules" else None
            entries, chosen = menu_of(words, key, current[key])
            parts.append(option_menu.menu(entries, chosen, hint, table_id=table_id, menu=number))
            if key == "rules":
                parts.append(text(f"-# {rules_in_brief(words, options.rules)}"))
    label = words.say("Back") if more else words.say("More rules")
    other_page = more_rules.button(label, table_id=table_id, more=int(not more))
    return card(BLUE, *parts, *rows([other_page]))


@gofish.command(name="help", description=_("How to play, and the rules in force"))
@in_context
@controls.HELP.on_tap
async def help_command(ctx: Context) -> None:
    words, found = ctx.words, await ctx.people.rules_in_force(ctx.actor)
    table, options = (None, found) if isinstance(found, Options) else (found, found.options)
    how = words.say(
        "### How to play Go Fish\n"
        "On your turn, ask another player for a rank. They hand over all they have of it. "
        "If they have none, you go fish: you draw from the pond.\n\n"
        "`/gofish start` opens a table. Tap **{button}** to see your cards and ask with a tap, "
        "or type `/ask 7`.",
        button=(for_table(table) if table else words).say("My hand"),  # as the table shows it
    )
    if not ctx.actor.venue.answers_only:
        how += "\n" + words.say("-# Hands come by DM too; `/gofish me` turns that off.")
    rules = [
        *rules_in_full(words, options.rules),
        option_summary(words, "timer", options.timer),
        option_summary(words, "hints", options.hints),
    ]
    name = rules_name(words, options.rules)
    title = words.say("**The rules here: {name}**", name=name)
    if table and not table.is_at(ctx.actor):
        there = table.venue.channel
        title = words.say("**The rules in <#{channel}>: {name}**", channel=there, name=name)
    more = words.say(
        "**More**\n"
        "`/gofish daily` plays the day's deal, and `challenge` one friend\n"
        "`/gofish` `hand`, `table` or `hint` during a game\n"
        "`/gofish` `join`, `leave`, `remove` or `stop` for seats\n"
        "`/gofish` `stats`, `leaderboard` or `forget` for records\n"
        "`/gofish me` for language, DMs, turn notices and cards as words"
    )
    if ctx.actor.venue.home:
        more += "\n" + words.say("`/gofish settings` sets this server's defaults")
    if url := ctx.services.privacy_url:
        more += "\n" + words.say("[Privacy notice](<{url}>)", url=url)
    in_force = text(title, *(f"- {sentence}" for sentence in rules))
    await ctx.open_page(card(BLUE, text(how), rule(), in_force, rule(), text(more)))
