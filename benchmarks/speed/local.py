"""What needs no Discord: the console's start, the engine, and the hard computer."""

import subprocess
import tempfile
import time
import venv
from random import Random
from statistics import fmean

import pyspiel

from gofish_core import PRESETS, Deck, Game, choose
from gofish_core.computer import Tracker
from tests.wire.loopback import ROOT

from .rig import ms, percentile, print_table, ratio, scaled


async def console(args):
    """`python fish.py` to its first prompt, and `python -c pass` to its end"""

    def run(*arguments):
        began, seen = time.perf_counter(), b""
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen([f"{folder}/bin/python", *arguments], cwd=ROOT, **pipes) as process:
            while b"rank?" not in seen and (more := process.stdout.read1()):
                seen += more
            took = time.perf_counter() - began
            process.kill()
        return took

    with tempfile.TemporaryDirectory() as folder:
        venv.create(folder, symlinks=True)  # installed packages can slow the yardstick's start
        runs = [(run("fish.py"), run("-c", "pass")) for _ in range(scaled(args, 100))]
    fish, bare = map(list, zip(*runs, strict=True))
    print_table(["fish.py", "bare Python", "ratio"], [ms(fish), ms(bare), ratio(fish, bare)])


def _our_game(seats, rng):
    game, asks = Game.deal(PRESETS["classic"], seats, Deck.shuffled(rng)), 0
    while not game.over:
        game = game.play(game.turn, rng.choice(game.view(game.turn).legal_asks))
        asks += 1
    return asks


def _their_game(referee, rng):
    state, asks = referee.new_initial_state(), 0
    while not state.is_terminal():
        if state.is_chance_node():
            if not (outcomes := state.chance_outcomes()):
                break  # at a full table, OpenSpiel can run out of cards while it deals
            state.apply_action(rng.choices(*zip(*outcomes, strict=True))[0])
        else:
            state.apply_action(rng.choice(state.legal_actions()))
            asks += 1
    return asks


async def engine(args):
    """asks a second in random `classic` play, deals included"""

    def rate(game, table):
        rng, began = Random(0), time.perf_counter()
        asks = sum(game(table, rng) for _ in range(scaled(args, 2000)))
        return asks / (time.perf_counter() - began)

    rows = []
    for seats in (2, 4, 10):
        ours = rate(_our_game, seats)
        theirs = rate(_their_game, pyspiel.load_game("go_fish", {"players": seats}))
        rows.append([seats, f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.2f}"])
    print_table(["seats", "this engine", "OpenSpiel", "share"], *rows)


async def hard(args):
    """one move of `hard`, in games that it plays against itself"""
    rows, rng = [], Random(0)
    for preset, seats in (("classic", 2), ("classic", 4), ("classic", 10), ("australian", 7)):
        times = []
        for _ in range(scaled(args, 100)):
            game, tracker = Game.deal(PRESETS[preset], seats, Deck.shuffled(rng)), Tracker()
            while not game.over:
                began = time.perf_counter()
                move = choose(game.view(game.turn), "hard", rng, tracker)
                times.append(time.perf_counter() - began)
                game = game.play(game.turn, move)
        figures = fmean(times), percentile(times, 0.99), max(times)
        rows.append([f"`{preset}`, {seats}", *map(ms, figures)])
    print_table(["rules, seats", "mean", "p99", "worst"], *rows)
