"""What must hold after every input, and the diary that tells how a run got there."""

import asyncio
import logging
import re
import time
from collections import Counter
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from bot.install import FEATURES
from bot.model import RemarkKind
from bot.refusals import Refusal
from bot.ui import context
from bot.ui.context import explain
from bot.ui.delivery.slots import TABLE, Kind, Slot
from tests.databases import traces
from tests.messages import broken_limits, buttons_of, drawn, text_of, timeless

from .awkward import MARKUP
from .hidden_cards import HiddenCards
from .limits import Limits
from .results import Results
from .surprises import Input, Surprises

_SETTLING = 0.3  # seconds, which is less than the gap that tells a double tap
_CATCHING_UP = 60  # seconds within which a table's message must match it
_DEFERRED_TAP, _SUGGESTIONS = 6, 8  # kinds of response
_FAULTS = {Refusal.BROKE, Refusal.NOT_SAVED, Refusal.UNREADABLE, Refusal.OLD_COMMAND}


class Watch(logging.Handler):
    """`reached` counts what has been tried. A command or control counts unless it was refused."""

    def __init__(self, stage, reached, diary):
        super().__init__(logging.WARNING)
        self.stage, self.reached, self.diary = stage, reached, diary
        self.hidden_cards, self.results = HiddenCards(stage), Results(stage)
        self.surprises, self.limits = Surprises(stage, reached), Limits(stage)
        self._logged, self._refusals, self._written, self._deleted = [], [], [], set()
        self._reasons_given = []  # the words of each refusal
        stage.rest.on_write = lambda id: self._written.append(dict(stage.rest.messages[id]))

    @contextmanager
    def listening(self):
        """Hear the log, and each refusal that someone is given, whatever its language."""

        def heard(words, refusal):
            self._refusals.append(getattr(refusal, "reason", None) or refusal.problem)
            self._reasons_given.append(sentence := explain(words, refusal))
            return sentence

        with ExitStack() as stack:
            for feature in (context, *FEATURES):
                if getattr(feature, "explain", None) is explain:
                    stack.enter_context(patch.object(feature, "explain", heard))
            logging.root.addHandler(self)
            stack.callback(logging.root.removeHandler, self)
            yield

    def emit(self, record):
        if record.levelno >= logging.ERROR or record.name.startswith("bot"):
            self._logged.append(self.format(record))

    def note(self, line):
        self.diary.append(f"{time.strftime('%m-%d %H:%M:%S', time.gmtime(time.time()))} {line}")

    async def input(self, user, channel, what, details, send, tapped=None):
        """`tapped` is the message that a control was on."""
        self.note(f"{user} in {channel}: {' '.join(what)} {details}")
        self._refusals.clear()
        made = Input(user, what[1], *((details[0], dict(tapped)) if tapped else ()))
        began, moves = time.time(), self._moves_of(user)
        answer = await self._settled(send())
        self.diary[-1] += f" -> {[r.name for r in self._refusals] or repr(answer.text[:60])}"
        self._check_answer(answer, tapped)
        if what[0] == "autocomplete":
            offered = [choice["value"] for choice in answer.message["choices"]]
            self.hidden_cards.check_offer(user, offered if what[1] == "ask rank" else [])
            self.reached[what] += bool(offered)
        elif not self._refusals:
            self.reached[what] += 1
            if what == ("control", "forget"):
                await self._forgotten(user)
        await self._check(user, [made] if what[0] != "autocomplete" else [])
        self.surprises.check_guard(made, began, self._refusals, self._moves_of(user) > moves)
        if what[0] != "autocomplete" and answer.kind != _DEFERRED_TAP:
            await self._check_page(made, channel, answer.message)
        return answer

    def _moves_of(self, user):
        return sum(table.move for table in self.stage.tables.values() if table.person(user))

    async def _check_page(self, made, channel, page):
        in_company = channel != self.stage.rest.dm_of(made.user)
        self.limits.check_result_page(made.user, page, in_company)
        table = self.stage.open_table(channel)
        if table and made.name in ("leave", "stop") and not made.screen:
            table = await self.stage.client.housekeeping.load(table.id)  # with its clocks moved on
            self.surprises.check_waiting(made.user, table, page)

    def _check_answer(self, answer, tapped):
        assert not _FAULTS.intersection(self._refusals), self._logged
        if answer.kind == _DEFERRED_TAP:
            changed = any(message["id"] == tapped["id"] for message in self._written)
            assert changed or int(tapped["id"]) not in self.stage.rest.messages, "nothing followed"
        elif answer.kind != _SUGGESTIONS:
            assert answer.message["content"] or answer.message["components"], "it was empty"

    async def event(self, what, happening, actor=None, inputs=()):
        self.note(what)
        day = time.time() // 86400
        await self._settled(happening)
        self.reached["event", "midnight"] += time.time() // 86400 > day
        await self._check(actor, inputs)

    async def _settled(self, happening):
        try:
            result = await happening
        except TimeoutError:
            raise AssertionError("\n".join(["it was not answered", *self._logged])) from None
        await asyncio.sleep(_SETTLING)
        return result

    def delete(self, message):
        self.note(f"message {message['id']} is deleted")
        self._deleted.add(int(message["id"]))
        self.stage.rest.delete(message["id"])

    def was_played(self, before, ask):
        """After a legal ask, typed in full by the player to move."""
        expected = before.game.play(before.game.turn, ask).events
        assert self.stage.tables[before.id].game.events[: len(expected)] == expected, ask

    async def _check(self, actor, inputs):
        tapped = [one.custom_id for one in inputs if one.screen]
        behind = {}  # each table that has changed, and whether by a move
        for _ in range(_CATCHING_UP):
            changes = self.stage.read_tables()
            self._check_calls()
            self._count(changes)
            self.hidden_cards.check(changes, self._written, tapped, self._reasons_given)
            self.results.check(changes, actor)
            self.surprises.check(changes, self._written, inputs)
            self.limits.check(changes)
            self._written.clear()
            self._reasons_given.clear()
            for old, new in changes:
                if not old or old.version < new.version:
                    behind[new.id] = behind.get(new.id) or not old or old.move < new.move
            behind = {id: moved for id, moved in behind.items() if self._is_behind(id, moved)}
            if not behind:
                return
            actor = None
            await asyncio.sleep(1)
        raise AssertionError(f"the messages of {[*behind]} never caught up")

    async def _forgotten(self, user):
        self.results.forget(user)
        self.limits.forget(user)
        await self.stage.client.delivery.flush()
        if user >> 32:  # a short id could be in there by chance
            assert not traces(self.stage.db, user), "an erased person is still stored"

    def _check_calls(self):
        assert not self._logged, "\n".join(self._logged)
        calls, self.stage.rest.calls = self.stage.rest.calls, []
        for call in (call for call in calls if isinstance(call.body, dict)):
            message = call.body.get("data", call.body)
            assert not broken_limits(message), (broken_limits(message), call)
            assert call.status not in (400, 401), call
            if text := text_of(message):
                assert not [raw for raw in (*MARKUP, "None", "Rank.") if raw in text], text
                pinged = message["allowed_mentions"]
                assert not pinged["parse"], call
                assert Counter(map(str, pinged.get("users", []))) == Counter(
                    re.findall(r"<@(\d+)>", text)
                ), call

    def _count(self, changes):
        for _, table in changes:
            if table.game:
                self.reached["preset", table.options.rules.preset] += 1
            remarks = (remark.kind for human in table.humans for remark in human.remarks)
            self.reached["event", "timer"] += RemarkKind.TIMEOUT in remarks

    def _is_behind(self, table_id, moved):
        """Where the bot has only tokens it may have no way to write, so nothing is promised."""
        if not (table := self.stage.tables.get(table_id)):
            return False
        id = table.addresses.table
        if not table.venue.channel or table.venue.answers_only or id in self._deleted:
            return False
        rest, wanted = self.stage.rest, {id: drawn(table, TABLE)}
        for person in table.present if moved else ():
            if (dm := table.addresses.dms.get(person.user, (0, 0))[1]) in rest.messages:
                slot = Slot(Kind.DM, person.user)
                wanted[dm] = drawn(table, slot, self.stage.client.card_emojis)
        public = (m for m in self.stage.seen_by(None, table.venue.channel) if not m["content"])
        own = f"join:{table.id}", f"log:{table.id}"
        copies = sum(any(button in own for button in buttons_of(m).values()) for m in public)
        return copies > 1 or any(
            timeless(rest.messages.get(id, {}).get("components")) != timeless(components)
            for id, components in wanted.items()
        )
