"""The console game, as a real process with nothing installed."""

import os
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from gofish_core import PRESETS
from tests.decks import stacked

FISH = [sys.executable, "-S", str(Path(__file__).parents[1] / "fish.py")]
QUICK_WIN = stacked("7H 2C 2D 3C 3D 4C 4D", "7C 5C 6C 8C 9C JC QC")
EVERY_RANK = "".join(f"{rank}{suit}\n1\n" for suit in "cdhs" for rank in "23456789tjqka")


def fish(*flags, typed=""):
    return subprocess.run([*FISH, *flags], input=typed, capture_output=True, text=True)


@pytest.mark.parametrize(("language", "says"), [("en", "needs"), ("pt_BR", "precisa")])
def test_an_older_python_is_told_in_one_sentence_what_the_game_needs(language, says):
    as_older = (
        "import runpy, sys; sys.version_info = (3, 13, 7); sys.modules['gofish_core'] = None; "
        f"runpy.run_path({FISH[-1]!r}, run_name='__main__')"
    )
    env = os.environ | {"LANGUAGE": language}
    done = subprocess.run([sys.executable, "-c", as_older], env=env, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert re.fullmatch(rf".*{says}.* 3\.14 .* 3\.13\.\n", done.stderr)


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
        "Pairs that you were dealt go down after your first ask.",
        "Your hand: 2 of clubs, 2 of diamonds, 3 of clubs",
        "That is not a rank. You can ask for 2, 3,",
        "You asked Marlin for 7s and got 1. You laid a pair of 2s. You laid a pair of 3s.",
        "You: 0 cards, 4 pairs (2, 3, 4, 7)",
        "You win!",
        "The review found no clear lesson in this game.",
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
    first, second = (fish(*flags, typed=EVERY_RANK * 40).stdout for _ in range(2))
    assert first == second
    assert re.search(r"wins?!|a tie", first)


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
        ("--rules poker", "cannot be 'poker'"),
        ("--computers 0", "two or more --players"),
        ("--players Ann --computers 0", "two or more --players"),
        ("--players Ann Bob --computers 9", "not 11"),
        ("--players Ann ' '", "empty"),
        ("--players Ann ANN", "both be called"),
        ("--players Ann " + "b" * 21, "over 20"),
        ("--players 'A\x1b[2J' Bob", "control"),
        ("--players", "--players"),
        ("--laying never", "choose from deal"),
        ("--computers 6 --rules rosetta", "only to 5"),
        ("--cards 27", "from 1 to 26"),
        ("--refill never --ending all-sets", "unless empty hands draw"),
        ("--seed x", "whole number"),
        ("--ending short --winner first-out", "Running out"),
        ("--deck nowhere", "Cannot read the deck nowhere"),
        ("--colour", "--colour"),
    ],
)
def test_a_bad_flag_gets_one_sentence(flags, why):
    done = fish(*shlex.split(flags))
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
        ({}, [], "\x1b[38;5;160", "of hearts"),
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


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("interrupt", [False, True])
def test_a_wait_swallows_its_key_and_leaves_the_terminal_as_it_was(deck, interrupt):
    import termios

    ours, theirs = os.openpty()
    usual = termios.tcgetattr(theirs)

    def read_until(text):
        screen = b""
        while text not in screen:
            screen += os.read(ours, 4096)
        return screen

    # A wait too long to run out, so that only the key can end it.
    code = "import fish, gofish_core.console.terminal as t; t.PACE = 600; fish.main()"
    pipes = {"stdin": theirs, "stdout": theirs, "stderr": theirs, "cwd": Path(FISH[2]).parent}
    command = [sys.executable, "-Xutf8", "-c", code, "--deck", deck, "--rules", "classic"]
    with subprocess.Popen(command, env={"TERM": "xterm"}, **pipes) as game:
        read_until(b"which rank?")
        os.write(ours, b"2\n")
        assert b"Marlin asked" not in read_until(b"skip the wait")
        if interrupt:
            game.send_signal(signal.SIGINT)
        os.write(ours, b"7\n")
        if not interrupt:
            assert b"Marlin asked" in read_until(b"which rank?")
            os.write(ours, b"x\n")
            assert b"You " not in read_until(b"Thanks")
        assert game.wait(10) == 0
    assert termios.tcgetattr(theirs) == usual
    os.close(ours)
    os.close(theirs)


def test_plain_output_spells_ranks_and_has_no_escapes_between_people():
    said = fish("--players", "Ann", "Bob", "--seed", "1", typed="\njoker\n7\n\n\n").stdout
    assert "10, Jack, Queen, King, Ace." in said
    assert "It is your turn, Bob." in said
    assert "Marlin" not in said
    assert "\x1b" not in said


@pytest.mark.skipif(sys.platform != "linux", reason="needs a shell and /dev/full")
@pytest.mark.parametrize("how", ["<&-", ">&-", ">/dev/full", "--level=--"])
def test_a_broken_set_up_gets_one_sentence(how):
    done = subprocess.run(f"{shlex.join(FISH)} {how}", shell=True, input=b"", capture_output=True)
    assert done.returncode
    assert done.stderr.count(b"\n") == 1


def test_an_endless_line_is_refused_once_and_costs_no_turn(deck):
    said = fish("--deck", deck, typed="7" * 5_000_000 + "\n7\n").stdout
    assert (said.count("over 200"), "You win" in said) == (1, True)
