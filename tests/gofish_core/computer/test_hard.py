from random import Random

import numpy as np
import pytest

from benchmarks import train
from benchmarks.opponents import ENTRANTS
from gofish_core import PRESETS, Ask, Deck, Game, Rank
from gofish_core.computer import Tracker, hard
from gofish_core.computer.matches import win_share
from gofish_core.computer.odds import Odds
from tests.decks import ask, deal, random_rules


def positions(rules, seats, rng):
    game, tracker = Game.deal(rules, seats, Deck.shuffled(rng)), Tracker()
    while not game.over:
        view = game.view(game.turn)
        yield (odds := Odds(view, tracker))
        game = game.play(game.turn, view.legal_lays[0] if view.legal_lays else hard.best_ask(odds))


def test_every_scored_ask_is_legal_and_none_is_a_sure_miss_without_a_pond():
    rng = Random(2)
    for _ in range(20):
        rules = random_rules(rng, exact=False)
        for odds in positions(rules, rng.randint(2, rules.max_seats), rng):
            scores = hard.scores(odds)
            assert scores.keys() <= set(odds.view.legal_asks)
            if not odds.view.table.pond and not odds.view.legal_lays:
                assert all(odds.chance(ask.target, ask.rank) for ask in scores)


@pytest.mark.parametrize("seats", [3, 4])
def test_hard_takes_a_book_that_an_ask_has_given_away(seats):
    hands = ["7H 2C 3C 4C 5C", "7C 7D 7S 9C KC", "8C 10C JC QC AC", "8D 10D JD QD AD"]
    game = ask(deal("classic", *hands[:seats], pond="6C"), "7", 2)
    assert game.turn == 1
    assert hard.best_ask(Odds(game.view(1))) == Ask(0, Rank.SEVEN)


@pytest.mark.parametrize(("name", "seats"), [("crowd", 4), ("heads_up", 2)])
def test_hard_scores_as_training_taught_it(tmp_path, monkeypatch, name, seats):
    monkeypatch.setattr(train, "GAMES", 6)
    path = tmp_path / "weights.tsv"
    [(policy, _)] = train.train(name, rounds=1)
    for part in policy.parts:
        part[:] = part.round(3)  # as they are saved
    train.save(name, policy, path)
    for odds in positions(PRESETS["classic"], seats, Random(3)):
        asks, rows = hard.inputs(odds, sees_crowd=name == "crowd")
        if len(asks) > 1:
            taught = policy(np.array(rows))
            assert list(hard.scores(odds, str(path)).values()) == pytest.approx(taught, abs=1e-4)


def test_weights_for_other_features_are_refused(tmp_path):
    path = tmp_path / "weights.tsv"
    path.write_text("shed\tluck\t1\nshed\tbias\t0\nshed\toutput\t1\n")
    with pytest.raises(ValueError, match="other features"):
        hard.networks(str(path))


@pytest.mark.parametrize("name", ["sly", "earlier", "mixed"])
def test_the_benchmark_opponents_finish_a_deal(name, monkeypatch):
    monkeypatch.setenv("EARLIER", hard.WEIGHTS)
    assert 0 <= win_share(PRESETS["classic"], 3, ENTRANTS["hard"], ENTRANTS[name], Random(0)) <= 1
