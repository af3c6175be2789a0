"""The public message before the deal."""

from discord import ButtonStyle, ui

from gofish_core.text import Words, phrase
from gofish_core.text.rules import level_name, rules_in_brief, rules_name

from ...model import Computer, Ending, PublicTable
from ...tables import dealing
from ...tables.occasions.challenge import Challenge, pair
from . import controls, names
from .options import option_summary
from .parts import BLUE, GREY, Part, card, rows, rule, text
from .table import more_button

_WITHDRAWN = phrase("{challenger} withdrew their challenge to {rival}.")
_CALLED_OFF = phrase("{challenger}'s challenge to {rival} was called off.")
_UNPLAYED = {
    Ending.DECLINED: phrase("{rival} declined {challenger}'s challenge."),
    Ending.IDLE: phrase("{rival} did not answer {challenger}'s challenge in time."),
    Ending.STOPPED: _WITHDRAWN,
    Ending.DESERTED: _WITHDRAWN,
}


def lobby_message(words: Words, table: PublicTable) -> ui.LayoutView:
    say, host, rules = words.say, table.host, table.options.rules
    challenge = isinstance(table.occasion, Challenge) and not table.rematch_of
    if challenge and table.ending:
        one, other = (names.escape(human.name) for human in pair(table))
        said = _UNPLAYED.get(table.ending, _CALLED_OFF)
        return card(GREY, text(say(said, challenger=one, rival=other)))
    if table.ending or not host:
        closed = say("This Go Fish lobby is closed. Type `/gofish start` to open another.")
        return card(GREY, text(closed))
    seats = []
    for player in table.seats:
        name = names.in_lists(words, table, player)
        seats.append("- " + (say("{name} (host)", name=name) if player is host else name))
    if challenge:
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
    timer, closes = table.options.timer, int(table.occasion.closes(table))
    most = len(seats) if table.occasion.closed else rules.max_seats
    level, dms = table.options.level, not table.venue.answers_only
    brief, how = rules_in_brief(words, rules), option_summary(words, "level", level)
    return card(
        BLUE,
        text(say("## 🐟 Go Fish"), call),
        text(say("**Players ({n} of {most})**", n=len(seats), most=most), *seats),
        rule(),
        text(
            say("**Rules: {name}.** {brief}", name=rules_name(words, rules), brief=brief),
            say("**Computers: {level}.** {how}", level=level_name(words, level), how=how),
            option_summary(words, "timer", timer),
            option_summary(words, "hints", table.options.hints),
            say(dealing.why_unrated(table) or phrase("This game is rated.")),
            say("-# Hands come by DM too; `/gofish me` turns that off.") if dms else "",
            say("-# This lobby closes <t:{when}:R> if nothing happens.", when=closes),
        ),
        *_buttons(words, table),
    )


def _buttons(words: Words, table: PublicTable) -> list[Part]:
    say, ids = words.say, {"table_id": table.id}
    join = controls.JOIN.button(say("Join"), ButtonStyle.primary, **ids)
    leave = controls.LEAVE.button(say("Leave"), **ids)
    house_rules = controls.HOUSE_RULES.button(say("House rules"), **ids)
    if table.occasion.closed:
        return [*rows([join, leave, house_rules]), *rows(more_button(words, table))]
    deal = controls.DEAL.button(say("Deal"), ButtonStyle.success, **ids)
    more = [controls.ADD_COMPUTER.button(say("Add computer"), **ids), house_rules]
    if any(isinstance(player, Computer) for player in table.seats):
        more.append(controls.REMOVE_COMPUTER.button(say("Remove computer"), **ids))
    return [*rows([join, deal, leave]), *rows([*more, *more_button(words, table)])]
