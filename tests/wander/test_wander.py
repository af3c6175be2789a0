from collections import Counter

from tests.conftest import POSTGRES

from .run import wander

FEWEST, MOST = 5, 40  # seeds. It goes past the fewest only while something has not been reached


def test_people_who_tap_and_type_anything_reach_everything_and_break_nothing():
    reached = Counter()
    for seed in range(MOST):
        run = wander(seed, postgres=POSTGRES)
        reached += run.reached
        if not (missed := run.required - reached.keys()) and seed + 1 >= FEWEST:
            break
    assert not missed
