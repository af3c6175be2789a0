"""The catalogues, and the game in each language."""

import copy
import gettext
import os
import re
import subprocess
from random import Random
from string import Formatter

import pytest

from bot.model import Profile
from bot.ui.card_emojis import CardEmojis
from bot.ui.delivery.slots import TABLE, Kind, Slot
from bot.ui.render import languages
from gofish_core import PRESETS, Rank
from gofish_core.cards import CARDS
from gofish_core.computer import COMPUTER_NAMES
from gofish_core.console.drawing import Style, _columns
from gofish_core.console.setup import Setup
from gofish_core.console.sitting import Sitting
from gofish_core.text import LANGUAGES, Words, typed
from tests import catalogues
from tests.bot.conftest import world  # noqa: F401
from tests.bot.ui.test_looks import check_limits, seated
from tests.decks import random_play
from tests.messages import drawn, parts, text_of
from tests.test_fish import FISH

each_language = pytest.mark.parametrize("code", catalogues.TRANSLATED)


def strings(message):
    return list(message.string) if message.pluralizable else [message.string]


def fields(text):
    return [(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None]


def roots(text):
    return {name.partition(".")[0] for name, _ in fields(text)}


@each_language
def test_a_catalogue_is_complete_current_and_compiled(code):
    catalogue = catalogues.read(code)
    assert {m.id for m in catalogue if m.id} == {m.id for m in catalogues.template() if m.id}
    assert [m.id for m in catalogue if m.id and (m.fuzzy or not all(strings(m)))] == []
    assert catalogues.po_file(code).with_suffix(".mo").read_bytes() == catalogues.compiled(
        catalogue
    )


@each_language
def test_each_translation_has_its_messages_placeholders_commands_and_links(code):
    wrong = []
    for message in filter(lambda message: message.id, catalogues.read(code)):
        source = message.id[1] if message.pluralizable else message.id
        optional = {"n"} if message.pluralizable else set()
        for text in strings(message):
            same = roots(text) | optional == roots(source) | optional
            for name, spec in fields(text):
                root, dot, form = name.partition(".")
                same &= form in ("one", "many") if f"{{{root}." in source else not dot
                numbered = dot or root in ("card", "cards", "ranks")
                same &= (name, spec) in fields(source) or bool(
                    re.fullmatch("[1-9]?" if numbered else ",?", spec)
                )
            for kept in (r"`/[^`]*`", r"<[t#@][^>]*>", r"\]\([^)]*\)", r"(?m)^(?:#+|-#) "):
                same &= sorted(re.findall(kept, text)) == sorted(re.findall(kept, source))
            wrong += [] if same else [(source, text)]
    assert wrong == []


@each_language
def test_ranks_are_read_as_they_are_shown_and_in_english(code):
    words = Words(code)
    for rank in Rank:
        assert copy.deepcopy(words.rank(rank)) == words.rank(rank)
        own = words.say(typed._RANKS[rank]).split()
        for text in (*words.rank(rank), *own, str(rank), rank.name.title()):
            assert typed.read_ask(words, text, {1: "Marlin"}) == (rank, None), text
            assert typed.ranks_meant(words, text) == [rank], text


@pytest.mark.parametrize(
    ("code", "text", "rank"),
    [
        ("es", "siete", "7"),
        ("de", "König", "K"),
        ("de", "konige", "K"),
        ("de", "D", "Q"),
        ("pt_BR", "valete", "J"),
        ("pt_BR", "tres", "3"),
        ("fr", "rois", "K"),
        ("fr", "Coral, tu as des rois ?", "K"),
        ("fr", "as Coral", "A"),
        ("fr", "Coral, tu as des bananes ?", "None"),
        ("es", "pido jotas a Coral", "J"),
        ("ru", "семерки", "7"),
        ("ja", "キングある？", "K"),
    ],
)
def test_a_rank_is_typed_in_ones_own_language(code, text, rank):
    assert str(typed.read_ask(Words(code), text, {1: "Coral"}).rank) == rank


@each_language
def test_ten_seats_fit_discords_limits(code):
    faces = CardEmojis()
    faces.use(dict.fromkeys(CARDS, 10**18))
    for rules in (PRESETS["pairs"].changed(cards=5, laying="choice"), PRESETS["authors"]):
        moments = list(random_play(rules, 10, Random(0)))
        for number, game in enumerate(moments[::25] + moments[-1:]):
            table = seated(game, "魚" * 32)
            for person in table.people:
                person.profile = Profile(language=code, in_words=bool(number % 2))
            for slot in (TABLE, Slot(Kind.DM, 10**18 + game.turn)):
                check_limits(drawn(table, slot, faces))
            check_limits(drawn(table, slot, faces, log=1))


def console_games(words, style):
    """All that is shown in some games, with every kind of line typed."""
    lines = [
        "?",
        "h",
        "joker",
        "7 8",
        "7 nobody",
        "lay 2",
        "",
        *"23456789",
        "10",
        *"JQKA",
        "1",
        "hearts",
    ]
    for preset, players in [("pairs", ()), ("classic", ("Ann", "Bob")), ("authors", ())]:
        setup, rng = (
            Setup(
                PRESETS[preset], 2, players, "hard" if preset == "pairs" else "medium", peek=True
            ),
            Random(0),
        )
        game = Sitting(words, setup, style, rng)
        for _ in range(250):
            yield from (item for item in game.output() if isinstance(item, str))
            yield from game.prompt.splitlines()
            game.enter(rng.choice(lines))


@each_language
def test_the_console_fits_its_width(code):
    shown = list(console_games(Words(code), Style(plain=False, width=80)))
    assert max(map(_columns, shown)) <= 80


@pytest.mark.parametrize(
    ("flags", "env", "code"),
    [(["--lang", "ja"], "de_DE.UTF-8", "ja"), ([], "pt_BR.UTF-8", "pt_BR"), ([], "it_IT", "en")],
)
def test_the_console_takes_its_flag_and_else_the_environment(flags, env, code):
    env = {"PATH": os.environ["PATH"], "PYTHONUTF8": "1", "LANG": env}
    said = subprocess.run([*FISH, *flags], input=b"x\n", env=env, capture_output=True).stdout
    assert Words(code).say("Thanks for playing.") in said.decode()


@pytest.fixture
def pseudo(monkeypatch):
    """Every known message comes back in wide letters. Return a finder of words that did not."""
    known = {m.id[0] if m.pluralizable else m.id for m in catalogues.template()}

    def widened(message, text=None):
        def wide(match):
            return match[0] if match[1] else chr(ord(match[0]) + 0xFEE0)

        return re.sub(r"({[^}]*})|[a-zA-Z]", wide, text or message) if message in known else message

    monkeypatch.setattr(gettext.NullTranslations, "gettext", lambda _, message: widened(message))
    monkeypatch.setattr(
        gettext.NullTranslations, "ngettext", lambda _, one, many, n: widened(one, many)
    )
    languages.words_in.cache_clear()
    names = {
        *COMPUTER_NAMES,
        *" ".join(LANGUAGES.values()).replace("ñ", " ").replace("ç", " ").replace("ê", " ").split(),
        "Ann",
        "Bob",
        "Mod",
    }

    def bypassed(text):
        return set(re.findall("[a-zA-Z]{2,}", re.sub(r"<[^>]*>|https:\S+", "", text))) - names

    yield bypassed
    languages.words_in.cache_clear()


def test_no_text_of_the_console_bypasses_the_catalogue(pseudo):
    shown = "\n".join(console_games(Words(), Style(plain=False, width=999)))
    assert pseudo(shown) <= set(PRESETS)  # which are typed after --rules


async def test_no_text_of_the_bot_bypasses_the_catalogue(pseudo, world):  # noqa: F811
    ann, bob, found = world.ann, world.bob, set()

    async def tap(person, message, action):
        label = next(label for label, id in message.buttons.items() if id.startswith(action))
        return await person.tap(message, label)

    lobby = await ann.do("start", computers=3)
    await tap(bob, lobby, "join")
    await tap(ann, await tap(ann, lobby, "rules"), "more_rules")
    await tap(ann, lobby, "deal")
    await world.env.advance_time(181)
    await bob.do("ask", rank="joker")
    for command in ("hand", "hint", "stop", "start", "daily"):
        await bob.do(command)
    result = await world.finish()
    for action in ("replay", "review", "log", "rematch"):
        await tap(ann, result, action)
    for command in ("stats", "leaderboard", "help", "me", "forget", "settings"):
        await (world.mod if command == "settings" else ann).do(command)
    for call in world.env.http_requests:
        if isinstance(call.json, dict):
            body = call.json.get("data") or call.json
            controls = [
                c
                for part in parts(body.get("components") or [])
                for c in (part, *part.get("options", []))
            ]
            labels = [
                c.get(key) or ""
                for c in controls
                for key in ("label", "description", "placeholder")
            ]
            found |= pseudo("\n".join([text_of(body), *labels]))
    assert found == set()
