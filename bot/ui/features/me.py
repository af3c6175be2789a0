"""A person's own preferences."""

from discord import ButtonStyle, app_commands, ui
from discord.app_commands import locale_str as _

from gofish_core.text import phrase

from ...model import Actor, Profile
from ...refusals import Refusal, Refused
from ..context import Context
from ..inputs import gofish, in_context
from ..render import controls, languages
from ..render.options import MENUS, menu_of
from ..render.parts import BLUE, card, rows, text

# Each switch's label when off and when on. Posted buttons count by position: add only at the end.
_SWITCHES = {
    "hands_by_dm": (phrase("Hands by DM: off"), phrase("Hands by DM: on")),
    "notices": (phrase("Turn notices: off"), phrase("Turn notices: on")),
    "in_words": (phrase("Cards as words: off"), phrase("Cards as words: on")),
}


@gofish.command(
    description=_("Your preferences: language, hands by DM, turn notices, cards as words")
)
@in_context
@controls.PREFERENCES.on_tap
async def me(ctx: Context) -> None:
    await ctx.open_page(_page(ctx.actor, await ctx.people.profile(ctx.actor.user)))


@controls.Control("me:{owner}:{switch}:{to}")
async def flip(ctx: Context, switch: int, to: int) -> None:
    changes = {key: bool(to) for number, key in enumerate(_SWITCHES) if number == switch}
    if not changes:
        raise Refused(Refusal.OLD_BUTTON)
    await _change(ctx, **changes)


@controls.Control("language:{owner}")
async def language_menu(ctx: Context) -> None:
    if ctx.picked >= len(MENUS["language"]):
        raise Refused(Refusal.OLD_BUTTON)
    await _change(ctx, language=MENUS["language"][ctx.picked])


async def _change(ctx: Context, **changes: object) -> None:
    profile = await ctx.people.change_profile(ctx.actor.user, **changes)
    await ctx.turn_page(_page(ctx.actor, profile))


def _page(actor: Actor, profile: Profile) -> ui.LayoutView:
    words, user = languages.for_person(profile, actor.locale), actor.user
    title = words.say("### Your preferences\nThey hold in every server. Tap one to switch it.")
    parts = [text(title)]
    for number, (key, labels) in enumerate(_SWITCHES.items()):
        on = getattr(profile, key)
        label, style = words.say(labels[on]), ButtonStyle.success if on else ButtonStyle.secondary
        parts += rows([flip.button(label, style, owner=user, switch=number, to=int(not on))])
    entries, chosen = menu_of(words, "language", profile.language)
    labels_alone = {number: (entry[0], "") for number, entry in entries.items()}
    parts.append(language_menu.menu(labels_alone, chosen, None, owner=user))
    if profile.hands_by_dm and profile.dm_refused:
        why = phrase("-# Your DMs were closed when I last tried. Switch them off and on to retry.")
        parts.append(text(words.say(why)))
    if not profile.notices:
        parts.append(text(words.say("-# Without notices, missed turns can still forfeit a game.")))
    return card(BLUE, *parts)


@gofish.command(name="words", description=_("Show your cards as words, for a screen reader"))
@app_commands.describe(enabled=_("Words if true, pictures if false; it switches if left out"))
@in_context
async def words_mode(ctx: Context, enabled: bool | None = None) -> None:
    if enabled is None:
        enabled = not (await ctx.people.profile(ctx.actor.user)).in_words
    await ctx.people.change_profile(ctx.actor.user, in_words=enabled)
    shown = phrase("Your cards now show as pictures."), phrase("Your cards now show as words.")
    await ctx.tell(ctx.words.say(shown[enabled]))
