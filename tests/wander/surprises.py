"""Nothing happens that a person's screen did not lead them to expect."""

from copy import replace
from functools import cache
from typing import NamedTuple

from bot.model import Actor, Ending, RemarkKind
from bot.refusals import Refusal
from bot.tables import deadlines, ways_out
from bot.tables.standings import Result, is_void, standings
from bot.ui.render.controls import Control
from bot.ui.render.names import escape
from gofish_core.text import LANGUAGES, Words
from tests.messages import parts, text_of

_CUT_SHORT = Ending.STOPPED, Ending.MODERATED, Ending.ABANDONED, Ending.DESERTED
_GAP, _LEEWAY = 0.5, 0.02  # seconds
_PLAYS = "ask", "pick", "lay"


class Input(NamedTuple):
    user: int | None  # None for a ban, which is not an input to the bot
    name: str  # of the command, or the kind of control
    custom_id: str | None = None
    screen: dict | None = None  # the message as it was when it was tapped


@cache
def _languages():
    return list(map(Words, LANGUAGES))


def says(text, message, **facts):
    """Whether a text holds a message, in any language."""
    return any(words.say(message, **facts) in text for words in _languages())


def ids_of(message):
    return [part["custom_id"] for part in parts(message["components"]) if "custom_id" in part]


class Surprises:
    def __init__(self, stage, reached):
        self.stage, self.reached = stage, reached
        self.logs = {}  # the controls of each message that shows a player's log
        self.played = {}  # when each user's last tap played

    def check(self, changes, messages, inputs):
        for before, table in changes:
            if before and before.game and not before.ending:
                self._check_way_out(before, table, inputs)
        tapped = {one.screen["id"] for one in inputs if one.screen}
        earlier = {table.id: before for before, table in changes}
        for message in messages:
            self._check_log_stays(message, tapped)
            self._check_forfeit_shows(message, earlier)

    def _check_way_out(self, before, table, inputs):
        """No input ends a game or forfeits a person, unless its screen said that it would."""
        typed = {one.name for one in inputs if not one.screen}
        taps = {one.name for one in inputs if one.screen}
        if "ban" in typed or "forget" in taps:  # whose question says that it forfeits any game
            return
        if typed & {"leave", "stop"} and before.shown_cards == [before.person(inputs[0].user)]:
            return  # alone with computers, as the command's own description says
        if typed & {"leave", "stop", "remove"} and not _timed_out(before, table):
            assert [p.presence for p in before.people] == [p.presence for p in table.people]
        if table.ending in _CUT_SHORT or _puts_someone_out(before, table):
            assert "exit" in taps, f"{table} was ended or forfeited with no warning"
            if len(inputs) == 1:
                self._check_as_offered(before, table, *inputs)

    def _check_as_offered(self, before, table, tap):
        offers = [id for id in ids_of(tap.screen) if id.startswith("exit:")]
        lines = text_of(tap.screen).splitlines()
        heads = [number for number, line in enumerate(lines) if line.startswith("**")]
        head, detail = lines[heads[offers.index(tap.custom_id)] :][:2]
        way, order = ways_out.Way(Control.read(tap.custom_id)[1]["way"]), standings(table)
        self.reached["way out", way.name] += 1
        ends = table.ending in _CUT_SHORT
        assert says(detail, "-# A computer takes the seat, and the game goes on.") != ends, detail
        assert says(head, "it counts for nobody") == (ends and is_void(table, order)), head
        if ends and is_void(table, order):
            return
        people = [standing for standing in order if standing.result is not Result.UNCOUNTED]
        for place, player, result, _ in people:
            if ends and people[1:]:
                assert f"#{place}\xa0{escape(player.name)}" in detail, detail
            if not ends and player is table.person(Control.read(tap.custom_id)[1]["user"]):
                last = says(head, "{name} comes last", name=escape(player.name))
                assert last == (result is Result.FORFEITED), head
            if player is table.person(tap.user) and (ends or way is not ways_out.Way.REMOVE):
                wins = [s.player for s in order if s.place == 1] == [player]
                assert says(head, "you win") == wins, head
                assert says(head, "you come last") or result is not Result.FORFEITED, head
        if way is ways_out.Way.END:
            self._check_no_worse_than_a_bystanders(before, table)

    def _check_no_worse_than_a_bystanders(self, before, table):
        then, clock = replace(before), self.stage.client.housekeeping.store.clock
        deadlines.bring_up_to(then, table.now, clock.outages(table.now))
        stopped = ways_out.offer(then, Actor(0, "", table.venue), ways_out.Way.END).outcome
        people = (s for s in standings(table) if s.result is not Result.UNCOUNTED)
        assert [row.place for row in stopped.people] == [standing.place for standing in people]

    def check_waiting(self, user, table, page):
        """Once a bystander could stop a game, a player who asks to go is offered its end."""
        playing = table.game and table.seat_of(user) is not None and table.shown_cards[1:]
        if playing and table.now > deadlines.time_runs_until(table) + 1:
            assert any(id.startswith(f"exit:{table.id}:{user}:0:") for id in ids_of(page))

    def check_guard(self, tap, began, refusals, moved):
        """A tap is held back only, and always, within half a second of one that played."""
        gap = began - self.played.get(tap.user, 0)
        if Refusal.TOO_SOON in refusals:
            assert gap < _GAP + _LEEWAY, f"a tap was held after {gap} s"
        elif tap.screen and tap.name in _PLAYS and moved and not refusals:
            assert gap > _GAP - _LEEWAY, f"a tap played after {gap} s"
            self.played[tap.user] = began

    def _check_log_stays(self, message, tapped):
        ids, shown = ids_of(message), self.logs.pop(message["id"], None)
        if shown and ids and message["id"] not in tapped:
            assert ids == shown, "a log changed with no tap"
        if any(id.startswith("story:") and id.endswith(":8") for id in ids):
            self.logs[message["id"]] = ids

    def _check_forfeit_shows(self, message, earlier):
        for numbers in (Control.read(id)[1] for id in ids_of(message) if id.startswith("refresh:")):
            if not (table := self.stage.tables.get(numbers["table_id"])):
                continue
            moments = table, earlier.get(table.id) or table
            if all(_plays_on_after_forfeit(moment, numbers["owner"]) for moment in moments):
                sign = "🏳️ You have forfeited this game: you come last, whatever you score."
                assert says(text_of(message), sign), text_of(message)


def _plays_on_after_forfeit(table, user):
    if table.ending or not table.game or not (person := table.person(user)):
        return False
    beaten = any(s.player is person and s.result is Result.FORFEITED for s in standings(table))
    return beaten and person.resigned


def _timed_out(before, table):
    """The people whom a timer has sent away meanwhile."""
    if table.ending is Ending.IDLE:
        return table.people
    known = (person for person in table.people if before.person(person.user))
    return [
        person
        for person in known
        if any(r.kind is RemarkKind.AWAY and r.version >= before.version for r in person.remarks)
    ]


def _puts_someone_out(before, table):
    def has_worsened(was, now):
        forfeits = now.forfeit and not was.forfeit and now not in _timed_out(before, table)
        return forfeits or now.resigned > was.resigned or was.playing > now.playing

    pairs = ((before.person(person.user), person) for person in table.people)
    return any(has_worsened(was, now) for was, now in pairs if was)
