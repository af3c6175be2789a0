"""A person's own preferences."""

from discord import ButtonStyle, SelectOption, app_commands, ui
from discord.app_commands import locale_str as _

from gofish_core.text import LANGUAGES, Words, phrase

from ...model import Profile
from ...refusals import Refusal, Refused
from ..context import Context
from ..inputs import gofish, in_context
from ..render import controls, languages
from ..render.controls import Control
from ..render.options import menu_label
from ..render.parts import BLUE, card, rows, text

SWITCH = Control("me:{owner}:{switch}:{to}")
LANGUAGE_MENU = Control("language:{owner}")
# Each switch's label when off and when on. Posted buttons count by position: add only at the end.
_SWITCHES = {
    "hands_by_dm": (phrase("Hands by DM: off"), phrase("Hands by DM: on")),
    "notices": (phrase("Turn notices: off"), phrase("Turn notices: on")),
    "in_words": (phrase("Cards as words: off"), phrase("Cards as words: on")),
}
_LANGUAGES = (None, *LANGUAGES)


@gofish.command(
    description=_("Your preferences: language, hands by DM, turn notices, cards as words")
)
@in_context
@controls.PREFERENCES.on_tap
async def me(ctx: Context) -> None:
    await ctx.open_page(_page(ctx.words, ctx.actor.user, await ctx.people.profile(ctx.actor.user)))


@SWITCH.on_tap
async def _switch(ctx: Context, switch: int, to: int) -> None:
    changes = {key: bool(to) for number, key in enumerate(_SWITCHES) if number == switch}
    if not changes:
        raise Refused(Refusal.OLD_BUTTON)
    await _change(ctx, **changes)


@LANGUAGE_MENU.on_tap
async def _language_menu(ctx: Context) -> None:
    if ctx.picked >= len(_LANGUAGES):
        raise Refused(Refusal.OLD_BUTTON)
    await _change(ctx, language=_LANGUAGES[ctx.picked])


async def _change(ctx: Context, **changes: object) -> None:
    profile = await ctx.people.change_profile(ctx.actor.user, **changes)
    await ctx.turn_page(
        _page(languages.for_person(profile, ctx.actor.locale), ctx.actor.user, profile)
    )


def _page(words: Words, user: int, profile: Profile) -> ui.LayoutView:
    parts = [
        text(words.say("### Your preferences\nThey hold in every server. Tap one to switch it."))
    ]
    for number, (key, labels) in enumerate(_SWITCHES.items()):
        on = getattr(profile, key)
        style = ButtonStyle.success if on else ButtonStyle.secondary
        parts += rows(
            [SWITCH.button(words.say(labels[on]), style, owner=user, switch=number, to=int(not on))]
        )
    options = [
        SelectOption(
            label=menu_label(words, "language", code),
            value=str(number),
            default=code == profile.language,
        )
        for number, code in enumerate(_LANGUAGES)
    ]
    parts.append(LANGUAGE_MENU.menu(options, None, owner=user))
    if profile.hands_by_dm and profile.dm_refused:
        parts.append(
            text(
                words.say(
                    "-# Your DMs were closed when I last tried. Switch them off and on to retry."
                )
            )
        )
    if not profile.notices:
        parts.append(text(words.say("-# Without notices, missed turns can still forfeit a game.")))
    return card(BLUE, *parts)


@gofish.command(name="words", description=_("Show your cards as words, for a screen reader"))
@app_commands.describe(enabled=_("Words if true, pictures if false; it switches if left out"))
@in_context
async def words_mode(ctx: Context, enabled: bool | None = None) -> None:
    people, user = ctx.people, ctx.actor.user
    if enabled is None:
        enabled = not (await people.profile(user)).in_words
    await people.change_profile(user, in_words=enabled)
    if enabled:
        await ctx.tell(ctx.words.say("Your cards now show as words."))
    else:
        await ctx.tell(ctx.words.say("Your cards now show as pictures."))
