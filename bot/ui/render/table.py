"""The public message during and after the game."""

from discord import ButtonStyle, ui

from gofish_core import TableView
from gofish_core.events import AnyAsked
from gofish_core.text import Words, phrase
from gofish_core.text.narration import outcome
from gofish_core.text.rules import rules_in_brief, rules_name

from ...model import Computer, Ending, Person, Player, PublicTable, RemarkKind, VenueKind
from ...tables import deadlines, seating
from ...tables.standings import Result, counted, is_void, last_person_left, series, standings
from . import controls, names
from .budget import StoryText
from .parts import BLUE, GOLD, Part, card, rows, text
from .story import Story

# Characters of story, and fewer for each seat, so that the table fits half a phone's screen.
_STORY_ROOM, _SEAT_ROOM = 270, 20
_ENDINGS = {
    Ending.STOPPED: phrase("The game was stopped"),
    Ending.MODERATED: phrase("A moderator stopped the game"),
    Ending.ABANDONED: phrase("Nobody was playing, so the game was stopped"),
    Ending.DESERTED: phrase("Everyone left, so the game is closed"),
    Ending.IDLE: phrase("Nobody played for too long, so the game is closed"),
    Ending.LOST: phrase("The game is closed, because its channel is gone"),
    Ending.LONG: phrase("The game ran too long, so it ends here"),
}
_ENDED_BY = {
    RemarkKind.STOPPED: phrase("{name} stopped the game"),
    RemarkKind.CONCEDED: phrase("{name} resigned"),
}


def table_message(words: Words, table: PublicTable, view: TableView) -> ui.LayoutView:
    lines = [headline(words, table, view)]
    buttons: list[Part] = [controls.LOG.button(words.say("Log"), table_id=table.id)]
    rules, start = rules_name(words, view.rules), view.last_turn(view.turn)
    if table.ending:
        lines += result_lines(words, table, view)
        buttons[:0] = afterwards(words, table, rematch=True)
    else:
        if table.seats[view.turn] in table.present:
            lines.append(deadline_line(words, table))
        for seat in range(len(table.seats)):
            lines.append(f"-# {'▸ ' * (seat == view.turn)}{_seat_line(words, table, view, seat)}")
        pond = words.cards(view.pond)
        if view.rules.variant.has_pond:
            lines.append(words.say("-# Pond: {cards} · Rules: {name}", cards=pond, name=rules))
        else:
            lines.append(words.say("-# Rules: {name}", name=rules))
        if not view.rules.preset or not any(isinstance(event, AnyAsked) for event in view.events):
            lines.append(f"-# {rules_in_brief(words, view.rules)}")
        buttons.insert(0, hand_button(words, table))
        if table.venue.has_company and seating.free_seats(table):
            buttons.append(controls.JOIN.button(words.say("Join"), table_id=table.id))
    buttons += more_button(words, table)
    told = Story(words, table, view).since(start, room=_STORY_ROOM - _SEAT_ROOM * len(table.seats))
    if not told.lines and not table.ending:
        dealt = words.say("The cards are dealt. Tap **My hand** to see yours and to ask.")
        told = StoryText(dealt, [])
    return card(GOLD if table.ending else BLUE, told, text(*lines), *rows(buttons))


def headline(words: Words, table: PublicTable, view: TableView, me: int | None = None) -> str:
    if table.ending:
        return _result_headline(words, table, table.ending, me)
    if not table.present:
        return words.say("### 💤 Waiting for a player to come back")
    if view.turn == me:
        return words.say("### 🎣 Your turn")
    return words.say("### 🎣 {name}'s turn", name=names.escape(table.seats[view.turn].name))


def deadline_line(words: Words, table: PublicTable) -> str:
    ends = deadlines.turn_ends(table)
    return words.say("-# A computer plays this turn <t:{when}:R>.", when=int(ends)) if ends else ""


def _result_headline(words: Words, table: PublicTable, ending: Ending, me: int | None) -> str:
    order, why = standings(table), words.say(_ENDINGS[ending]) if ending in _ENDINGS else ""
    if is_void(table, order):
        if why:
            return f"### {why}\n-# " + words.say("It counts for nobody.")
        why = words.say("It counts for nobody.")
    for human in table.humans:
        for kind in _ENDED_BY.keys() & {remark.kind for remark in human.remarks}:
            why = words.say(_ENDED_BY[kind], name=names.escape(human.name))
    first = [standing.player for standing in order if standing.place == 1]
    reader = None if me is None else table.seats[me]
    others = [_ranked_name(words, table, player) for player in first if player is not reader]
    return f"### 🏆 {outcome(words, others, len(others) < len(first))}" + (why and f"\n-# {why}")


def _ranked_name(words: Words, table: PublicTable, player: Player) -> str:
    name = names.escape(names.short(words, table, player))
    if isinstance(player, Computer) or player.playing or player in counted(table):
        return name
    return words.say("The computer in {name}'s seat", name=name)


def _seat_line(words: Words, table: PublicTable, view: TableView, seat: int) -> str:
    player, laid = table.seats[seat], view.sets[seat]
    name = names.in_lists(words, table, player)
    if player is table.host and not table.ending and table.others_playing(table.host):
        name = words.say("{name} (host)", name=name)
    facts = [f"**{name}**"]
    if not (view.winners and view.rules.ending == "all-sets"):  # then every hand is empty
        facts.append(words.cards(view.hand_sizes[seat]))
    if laid or table.ending:
        ranks = "" if table.ending else words.series(map(words.symbol, sorted(laid)))
        facts.append(words.sets(len(laid), view.rules.set_size) + (ranks and f": {ranks}"))
    return " · ".join(facts)


def result_lines(words: Words, table: PublicTable, view: TableView) -> list[str]:
    lines, ratings, last, order = [], [], last_person_left(table), standings(table)
    players = [standing.player for standing in order]
    brief = dict(zip(players, names.in_story(words, table, players), strict=True))
    for place, player, result, _ in order:
        name = names.escape(player.name)
        if result is Result.FORFEITED:
            line = words.say("**{name}** · forfeited", name=name)
        elif player is last:
            line = words.say("**{name}** · the last person left", name=name)
        else:
            line = _seat_line(words, table, view, table.seat_held(player))
        lines.append(f"**#{place}** {line}")
        if isinstance(player, Person) and player.rating:
            before, after = player.rating
            change = f"{words.number(before)} → **{words.number(after)}** ({after - before:+})"
            ratings.append(f"{brief[player]}: {change}")
    if table.rematch_of:
        wins = sorted(series(table).items(), key=lambda entry: -entry[1])
        score = words.series(f"{brief[player]}\xa0{won}" for player, won in wins)
        lines.append(words.say("**Wins in this series:** {score}", score=score))
    return [*lines, words.say("**Ratings**"), *ratings] if ratings else lines


def afterwards(words: Words, table: PublicTable, rematch: bool) -> list[Part]:
    again = controls.REMATCH.button(words.say("Rematch"), ButtonStyle.primary, table_id=table.id)
    replay = controls.REPLAY.button(words.say("Replay"), table_id=table.id)
    review = controls.REVIEW.button(words.say("Review"), table_id=table.id)
    return [again, replay, review] if rematch else [replay, review]


def hand_button(words: Words, table: PublicTable) -> Part:
    return controls.MY_HAND.button(words.say("My hand"), ButtonStyle.primary, table_id=table.id)


def more_button(words: Words, table: PublicTable) -> list[Part]:
    """In a group, only those who installed the app have its commands."""
    more = controls.MORE.button(words.say("More"), table_id=table.id)
    return [more] if table.venue.kind is VenueKind.GROUP else []
