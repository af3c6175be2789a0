"""The public message before the deal."""

from discord import ButtonStyle, ui

from gofish_core.text import Words, phrase
from gofish_core.text.rules import level_name, rules_in_brief, rules_name

from ...model import Computer, PublicTable
from ...tables import deadlines, dealing
from ...tables.dealing import Unrated
from ..lobby import AddComputer, Deal, Join, Leave, RemoveComputer
from ..more import more_button
from ..settings import HouseRules
from . import names
from .options import option_summary
from .parts import BLUE, GREY, card, rows, rule, text

_RATED = {
    None: phrase("This game is rated."),
    Unrated.ALONE: phrase("This game will be rated if a second person joins."),
    Unrated.CHEAT: phrase("This game is not rated, because a computer cheats."),
    Unrated.LARGE_DEAL: phrase(
        "This game is not rated, because so large a deal favours whoever asks first."
    ),
    Unrated.HINTS: phrase("This game is not rated, because hints are on."),
}


def lobby_message(words: Words, table: PublicTable) -> ui.LayoutView:
    say, host, rules = words.say, table.host, table.options.rules
    if table.duel and table.ending:
        return card(GREY, text(say("This challenge was not taken up.")))
    if table.ending or not host:
        closed = say("This Go Fish lobby is closed. Type `/gofish start` to open another.")
        return card(GREY, text(closed))
    seats = []
    for player in table.seats:
        name = names.in_lists(words, table, player)
        seats.append("- " + (say("{name} (host)", name=name) if player is host else name))
    if table.duel:
        call = say("A challenge! The cards are dealt once it is accepted with **Join**.")
    elif table.invited:
        call = say("Rematch! The cards are dealt once everyone has tapped **Join**.")
    elif len(seats) > 1:
        call = say(
            "Tap **Join** to play. {host} taps **Deal** when everyone is in.",
            host=names.escape(host.name),
        )
    else:
        call = say("Tap **Join** to play, or **Deal** now to play the computer.")
    timer, closes = table.options.timer, int(deadlines.closes(table))
    buttons = [
        Join.button(say("Join"), ButtonStyle.primary, table_id=table.id),
        Deal.button(say("Deal"), ButtonStyle.success, table_id=table.id),
        Leave.button(say("Leave"), table_id=table.id),
        AddComputer.button(say("Add computer"), table_id=table.id),
        HouseRules.button(say("House rules"), table_id=table.id),
    ]
    if any(isinstance(player, Computer) for player in table.seats):
        buttons.append(RemoveComputer.button(say("Remove computer"), table_id=table.id))
    if table.duel:
        buttons = [buttons[0], buttons[2], buttons[4]]
    level, most = table.options.level, 2 if table.duel else rules.max_seats
    return card(
        BLUE,
        text(say("## 🐟 Go Fish"), call),
        text(say("**Players ({n} of {most})**", n=len(seats), most=most), *seats),
        rule(),
        text(
            say(
                "**Rules: {name}.** {brief}",
                name=rules_name(words, rules),
                brief=rules_in_brief(words, rules),
            ),
            say(
                "**Computers: {level}.** {how}",
                level=level_name(words, level),
                how=option_summary(words, "level", level),
            ),
            option_summary(words, "timer", timer),
            option_summary(words, "hints", table.options.hints),
            say(_RATED[dealing.why_unrated(table)]),
            ""
            if table.venue.tokens_only
            else say("-# Hands come by DM too; `/gofish me` turns that off."),
            say("-# This lobby closes <t:{when}:R> if nothing happens.", when=closes),
        ),
        *rows(buttons[:3]),
        *rows([*buttons[3:], *more_button(words, table)]),
    )
