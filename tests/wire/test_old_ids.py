"""Every form of id that the release with save format 1 posted, tapped on the tables that it saved.

Those buttons are in people's chats for good, so the ids here are literal: never change one.
The tests share one bot, and each changes only its own tables.
"""

import shutil

import pytest
import pytest_asyncio

from bot.refusals import Refusal, Refused
from bot.storage import preferences
from bot.ui.context import explain
from gofish_core import PRESETS, Asked
from gofish_core.text import Words
from tests.messages import buttons_of, parts

from .freeze import FROZEN
from .gateway import GUILDS
from .loopback import MODERATOR, Loopback, until

pytestmark = [pytest.mark.sqlite, pytest.mark.asyncio(loop_scope="module")]

NOT_UNDERSTOOD = Refusal.OLD_BUTTON, Refusal.NOT_YOURS, Refusal.GONE, Refusal.STALE, Refusal.BROKE
NEW_MESSAGE, REDRAWN = 4, 7


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def discord(tmp_path_factory):
    folder = tmp_path_factory.mktemp("format-1")
    shutil.copy(FROZEN / "format-1.sqlite", folder / "gofish.db")
    loopback = Loopback(folder, f"sqlite:///{folder}/gofish.db", limit=5000, tempo=0.05)
    async with loopback as discord, discord.bot():
        yield discord
    assert "Traceback" not in discord.log


@pytest.fixture
def tap(discord):
    async def tap(user, channel, custom_id, private=False, value=None):
        """Tap a button, or pick a menu's value, on a message from before the bot started."""
        control = {"type": 2, "style": 2, "label": "old"}
        if value:
            control = {"type": 3, "options": [{"label": "old", "value": value}]}
        row = {"type": 1, "components": [control | {"custom_id": custom_id}]}
        body = {"components": [{"type": 17, "components": [row]}], "flags": 1 << 15 | private << 6}
        message = discord.rest.create(channel, body, user)
        answer = await discord.tap(user, message, custom_id=custom_id, values=value and [value])
        for reason in NOT_UNDERSTOOD:
            assert explain(Words(), Refused(reason)) not in answer.text, custom_id
        return answer

    return tap


def ask_at(table, move):
    event = table.game.events[move]
    assert isinstance(event, Asked)
    return event.seat, event.target, str(event.rank), event.got


async def test_a_lobby(tap, players):
    await tap(71, 7, "join:1589715467503665771")
    assert players.state(7).seat_of(71) is not None
    await tap(70, 7, "computer:1589715467503665771")
    assert (len(players.state(7).seats), len(players.state(7).people)) == (5, 2)

    await tap(72, 7, "join:1589715467503665771")
    await tap(72, 7, "leave:1589715467503665771")
    assert players.state(7).seat_of(72) is None

    editor = await tap(70, 7, "rules:1589715467503665771")
    assert editor.private
    assert any(part["type"] == 3 for part in parts(editor.message["components"]))
    await tap(70, 7, "option:1589715467503665771:0", True, "0")
    assert players.state(7).options.rules == PRESETS["classic"]
    for custom_id, value, option, wanted in [
        ("option:1589715467503665771:1", "2", "level", "hard"),
        ("option:1589715467503665771:2", "1", "hints", True),
        ("option:1589715467503665771:3", "6", "cards", 6),
        ("option:1589715467503665771:4", "1", "set_size", 2),
        ("option:1589715467503665771:5", "1", "must_hold", False),
        ("option:1589715467503665771:6", "1", "catch_again", False),
        ("option:1589715467503665771:7", "1", "draw_again", False),
        ("option:1589715467503665771:8", "2", "laying", "choice"),
        ("option:1589715467503665771:9", "2", "refill", "seven"),
        ("option:1589715467503665771:10", "1", "ending", "empty-hand"),
        ("option:1589715467503665771:11", "1", "winner", "first-out"),
    ]:
        await tap(70, 7, custom_id, True, value)
        options = players.state(7).options
        assert getattr(options if hasattr(options, option) else options.rules, option) == wanted

    await tap(70, 7, "deal:1589715467503665771")
    assert players.state(1589715467503665771, channel=False).game


async def test_a_servers_defaults(tap, players):
    await tap(MODERATOR, 2, "option:0:12", True, "3")
    with players.engine.begin() as db:
        assert preferences.server_options(db, GUILDS[1]).timer == 6 * 3600


async def test_a_table_in_a_thread(tap, players):
    await tap(80, 2, "thread:1589715467600000000:80:2:2:3", True)
    table = await until(lambda: players.state(1589715467600000000, channel=False))
    assert (table.host.user, len(table.seats)) == (80, 3)
    assert (table.options.rules, table.options.level) == (PRESETS["pairs"], "hard")
    assert table.venue.channel != 2


async def test_a_hand_and_an_ask(tap, discord, players):
    panel = await tap(11, 1, "hand:1589715464102084989")
    assert (panel.kind, panel.private) == (NEW_MESSAGE, True)
    assert len(buttons_of(panel.message, "ask:")) == 6
    await tap(11, discord.rest.dm_of(11), "ask:1589715464102084989:11:54:0:2")
    assert ask_at(players.state(1), 54) == (1, 0, "8", 1)


async def test_a_target_a_refresh_and_a_pick(tap, players):
    await tap(40, 4, "target:1589715466228597262:40:2", True)
    assert players.state(4).person(40).target == 2
    hand = await tap(40, 4, "refresh:1589715466228597262:40", True)
    assert (hand.kind, len(buttons_of(hand.message, "ask:"))) == (REDRAWN, 7)
    await tap(40, 4, "pick:1589715466228597262:40:13:1:5", True)
    assert ask_at(players.state(4), 13) == (0, 1, "Q", 1)


async def test_a_hint_and_a_lay(tap, players):
    table = players.state(5)
    hint = await tap(61, 5, "hint:1589715467084235338", True)
    assert hint.private
    assert "user60" in hint.text
    assert players.state(5).move == table.move
    while not (view := table.game.view(table.game.turn)).legal_lays:
        await players.step(5)
        table = players.state(5)
    user = table.mover.user
    await tap(user, 5, f"lay:1589715467084235338:{user}:{table.move}:0", True)
    assert len(players.state(5).game.sets[view.seat]) == len(table.game.sets[view.seat]) + 1


async def test_a_finished_game(tap, players):
    log = await tap(10, 1, "log:1589715459299606534")
    assert (log.kind, log.private) == (NEW_MESSAGE, True)
    assert "user11" in log.text
    page = await tap(10, 1, "log_page:1589715459299606534:99:3", True)
    assert (page.kind, page.story.count("asked")) == (REDRAWN, log.story.count("asked"))

    replay = await tap(10, 1, "replay:1589715459299606534")
    assert "replay_step:1589715459299606534:1:2" in buttons_of(replay.message).values()
    step = await tap(10, 1, "replay_step:1589715459299606534:5:2", True)
    assert step.kind == REDRAWN
    assert "replay_step:1589715459299606534:6:2" in buttons_of(step.message).values()

    review = await tap(10, 1, "review:1589715459299606534")
    assert review.private
    assert review.message["components"]


async def test_a_rematch(tap, discord, players):
    dm = discord.rest.dm_of(50)
    while players.state(dm):
        await players.step(dm)
    await tap(50, dm, "rematch:1589715466950017597")
    assert players.state(dm).rematch_of == 1589715466950017597


async def test_the_leaderboard(tap):
    board = await tap(10, 1, "board:0:0", True)
    assert board.kind == REDRAWN
    assert board.text.index("user11") < board.text.index("user10")
    assert "user11" not in (await tap(10, 1, "board:0:1", True)).text
    assert "board:0:0" in buttons_of((await tap(10, 1, "board:1:0", True)).message).values()


async def test_being_forgotten(tap, players):
    assert players.state(3).person(31)
    await tap(31, 3, "forget:0:31", True)
    assert not players.state(3).person(31)
