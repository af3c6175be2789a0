"""The console game, as a real process with nothing installed."""

import os
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from gofish_core import PRESETS
from gofish_core.console.drawing import Style
from gofish_core.console.sitting import Setup, Sitting
from gofish_core.text import Words
from tests.decks import stacked

FISH = [sys.executable, "-S", str(Path(__file__).parents[1] / "fish.py")]
QUICK_WIN = stacked("7H 2C 2D 3C 3D 4C 4D", "7C 5C 6C 8C 9C JC QC")
EVERY_RANK = "".join(f"{rank}\n1\n" for rank in "23456789tjqka")


def fish(*flags, typed=""):
    return subprocess.run([*FISH, *flags], input=typed, capture_output=True, text=True)


@pytest.fixture
def deck(tmp_path):
    path = tmp_path / "deck.txt"
    path.write_text("\r\n".join(map(str, QUICK_WIN)) + "\r\n", encoding="utf-8-sig")
    return str(path)


def test_a_game_from_the_opening_to_the_score(deck):
    done = fish("--deck", deck, "--seed", "1", typed="joker\n7s\nmaybe\ny\nx\n")
    lines = done.stdout.splitlines()
    assert lines[0].startswith("Go Fish, pairs rules. ")
    assert "--rules classic, rosetta, australian" in lines[1]
    for expected in [
        "Marlin (medium): 7 cards, 0 pairs",
        "Pond: 38 cards",
        "Your hand: 2 of clubs, 2 of diamonds, 3 of clubs",
        "That is not a rank. You can ask for 2, 3,",
        "You asked Marlin for 7s and got 1. You laid a pair of 2s. You laid a pair of 3s.",
        "You: 0 cards, 4 pairs (2 3 4 7)",
        "You win!",
        "You missed no sure pair.",
        "Games won so far: You 1, Marlin 0.",
        "Type y to play again",
        "Marlin asks first.",
    ]:
        assert any(expected in line for line in lines), expected
    assert done.stdout.isascii()
    assert "5 of clubs" not in done.stdout.partition("Play again")[0]
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("rules", PRESETS)
def test_a_seed_plays_the_same_whole_game_again(rules):
    flags = ("--rules", rules, "--computers", "3", "--level", "hard", "--seed", "5")
    first, second = (fish(*flags, typed=EVERY_RANK * 150).stdout for _ in range(2))
    assert first == second
    assert re.search(r"wins?!|a tie", first)


def test_the_first_screen_loads_nothing_slow():
    done = subprocess.run([FISH[0], "-Ximporttime", *FISH[1:]], input=b"", capture_output=True)
    loaded = {line.split()[-1] for line in done.stderr.decode().splitlines()}
    assert "gofish_core.game" in loaded
    assert not loaded & {"argparse", "dataclasses", "locale", "gofish_core.computer.hard"}


def test_house_rules_are_flags():
    flags = ["--rules", "classic", "--cards", "6", "--ending", "short", "--laying", "choice"]
    said = fish(*flags, typed="?\n").stdout
    assert "house rules. Everyone is dealt 6 cards." in said
    assert "You lay sets when you choose" in said
    assert "a hand or the pond is empty" in said


def test_peeking_and_cheating_are_open(deck):
    said = fish("--deck", deck, "--peek", "--level", "cheat").stdout
    assert "Peeking at Marlin: 5 of clubs, 6 of clubs" in said
    assert "Peeking at the next card: Ace of spades" in said
    assert "Marlin (cheat): 7 cards" in said


@pytest.mark.parametrize(
    ("flags", "why"),
    [
        ("--rules poker", "invalid choice: 'poker'"),
        ("--computers 0", "invalid choice"),
        ("--computers 6 --rules rosetta", "only to 5"),
        ("--cards 27", "from 1 to 26"),
        ("--refill never --ending all-sets", "unless empty hands draw"),
        ("--seed x", "invalid int"),
        ("--ending short --winner first-out", "Running out"),
        ("--deck nowhere", "Cannot read the deck nowhere"),
        ("--colour", "--colour"),
    ],
)
def test_a_bad_flag_gets_one_sentence(flags, why):
    done = fish(*flags.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert why in done.stderr


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"7H 7H", "7H more than once"),
        ("7H".encode("utf-16"), "not UTF-8"),
        (b" " * 20000, "too long"),
    ],
    ids=["repeat", "utf-16", "huge"],
)
def test_a_bad_deck_gets_one_sentence(tmp_path, content, why):
    (tmp_path / "deck").write_bytes(content)
    done = fish("--deck", str(tmp_path / "deck"))
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert why in done.stderr


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(
    ("env", "flags", "shown", "absent"),
    [
        ({}, [], "\x1b[38;5;160", "┌"),
        ({"NO_COLOR": "1"}, [], "┌───┐", "\x1b"),
        ({}, ["--plain"], "7 of hearts", "♥"),
    ],
)
def test_a_terminal_gets_cards_and_ctrl_c_leaves_quietly(deck, env, flags, shown, absent):
    ours, theirs = os.openpty()
    env = {"TERM": "xterm", "PYTHONUTF8": "1", **env}
    pipes = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    with subprocess.Popen([*FISH, "--deck", deck, *flags], env=env, **pipes) as game:
        screen = b""
        while b"which rank?" not in screen:
            screen += os.read(ours, 4096)
        game.send_signal(signal.SIGINT)
        os.write(ours, b"\n")  # a signal that lands just before the read waits for it to end
        assert game.wait(5) == 0
    assert os.read(ours, 4096).strip() == b""
    os.close(ours)
    os.close(theirs)
    assert shown in screen.decode()
    assert absent not in screen.decode()


def sitting(*hands, style=Style(), **house):  # noqa: B008
    rules = PRESETS["classic"].changed(cards=len(hands[0].split()), **house)
    game = Sitting(Words(), Setup(rules, len(hands) - 1, deck=stacked(*hands)), style, Random(0))

    def enter(line):
        game.output()
        game.enter(line)
        return game.output() + game.prompt

    return game, enter


@pytest.mark.parametrize(
    "lines", [["7 coral"], ["Coral, 7s"], ["ask c for sevens"], ["7", "2"], ["2", "7", "cor"]]
)
def test_with_several_opponents_name_one_or_be_asked(lines):
    _, enter = sitting("7H 2C", "8C 9C", "7C 3C")
    *first, last = lines
    for line in first:
        assert "1 Marlin, 2 Coral" in enter(line)
    assert "You asked Coral for 7s and got 1." in enter(last)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("7 nemo", "nobody here"),
        ("9", "You hold no 9s"),
        ("7 8", "not a rank"),
        ("", "not a rank"),
        ("7" * 300, "over 200"),
        ("h", "Ask "),
        ("?", "get a hint"),
    ],
)
def test_a_line_that_is_no_ask_costs_no_turn(line, why):
    _, enter = sitting("7H 2C", "8C 9C", "7C 3C")
    assert why in enter(line)
    assert "You asked Coral for 7s and got 1." in enter("7 coral")


def test_a_set_is_laid_by_choice():
    game, enter = sitting("7H 7C 2C", "8C 9C 3C", set_size=2, laying="choice")
    assert "type lay 7" in game.output()
    assert "You laid a pair of 7s." in enter("lay 7")


def test_everything_fits_a_narrow_terminal():
    game, _ = sitting(
        "2C 3C 4C 5C 6C 7C 10C", "2D 3D 4D 5D 6D 7D 8D", style=Style(False, False, 30)
    )
    lines = game.output().splitlines()
    assert max(map(len, lines)) <= 30
    assert sum(line.count("┌") for line in lines) == 7


@pytest.mark.skipif(sys.platform != "linux", reason="needs a shell and /dev/full")
@pytest.mark.parametrize("how", ["<&-", ">&-", ">/dev/full", "--level=--"])
def test_a_broken_set_up_gets_one_sentence(how):
    done = subprocess.run(f"{shlex.join(FISH)} {how}", shell=True, input=b"", capture_output=True)
    assert done.returncode
    assert done.stderr.count(b"\n") == 1


def test_an_endless_line_is_refused_once_and_costs_no_turn(deck):
    said = fish("--deck", deck, typed="7" * 5_000_000 + "\n7\n").stdout
    assert (said.count("over 200"), "You win" in said) == (1, True)
