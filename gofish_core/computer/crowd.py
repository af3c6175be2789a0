"""What matters only in a crowd: who else is after a rank, who plays when, and who is winning."""

from ..events import Asked, Drew
from ..moves import Ask
from ..views import TableView
from .odds import Odds

CROWD_FEATURES = (
    # The ask
    "target_known", "target_expected", "no_rival", "target_distance", "target_hunting",
    "target_leads", "target_shown", "target_tries", "target_wastes", "target_opens",
    "target_takes",
    # Its rank
    "one_unseen", "two_unseen", "all_in_pond", "all_in_hands", "own_share", "own_weight",
    "suspicion", "cover", "hunted", "holder_soon", "holder_lead", "rival_soon", "own_tries",
    "holder_tries", "holder_wastes",
    # The game
    "rounds_left", "last_round", "last_card", "last_draw", "lead", "sets_left",
    "table_attentive", "table_repeats", "table_hidden", "sure_sets", "ambushes",
    "table_wastes", "table_opens", "table_takes", "table_insists", "table_ignores", "table_seen",
)  # fmt: skip
CLOSE = 0.001  # suspicions this near are equal, whatever the rounding
_REMEMBERED = 400  # events, so that a move takes bounded time


def describe_crowd(odds: Odds, asks: list[Ask]) -> list[tuple[float, ...]]:
    """The numbers that follow those of `features.describe` for each of its asks."""
    view, tracker, others = odds.view, odds.tracker, odds.targets
    table, me, ranks = view.table, view.seat, view.hand.ranks
    seats, pond = len(table.sets), table.pond
    leads = [(len(sets) - len(table.sets[me])) * table.rules.set_size / 16 for sets in table.sets]
    best = max(leads[:me] + leads[me + 1 :])
    distance = [(seat - me) % seats / seats for seat in range(seats)]
    latest = [max(0, *asked) for asked in tracker.asked]
    holders = {rank: [seat for seat in others if tracker.holds(seat, rank)] for rank in ranks}
    tries, wasted = _read_asks(table)
    made = [sum(row) for row in tries]
    opened = [13 - row.count(0) for row in tries]
    seen = sum(made) - made[me]
    habits = (wasted, opened, tracker.taken, tracker.repeats, tracker.ignored)
    game = (
        min(pond / seats, 8) / 4,
        0 < pond < seats,
        pond == 1,
        (pond - 1) % seats / seats if 0 < pond <= 2 * seats else 0.0,
        -best,
        (pond + sum(table.hand_sizes)) / 52,
        sum(map(tracker.attention, others)) / len(others),
        sum(min(3, tracker.repeats[seat]) for seat in others) / len(others) / 3,
        sum(tracker.hidden[seat] for seat in others) / len(others) / 4,
        sum(not odds.unseen[rank] for rank in ranks) / 2,
        sum(bool(holders[rank]) and not tracker.holds(me, rank) for rank in ranks) / 2,
        *(3 * (sum(counts) - counts[me]) / (seen + 4) for counts in habits),
        seen / (seen + 12),
    )
    rows: list[tuple[float, ...]] = []
    described = None
    for ask in asks:
        target, rank = ask.target, ask.rank
        if rank != described:
            described, unseen = rank, odds.unseen[rank]
            expected = {seat: odds.expected(seat, rank) for seat in others}
            in_hands = sum(expected.values())
            hunters = [s for s in holders[rank] if tracker.asked[s][rank] == latest[s]]
            # How likely each hand looks, to the rest of the table, to hide the rank.
            own, *looks = (tracker.share[s][rank] * tracker.weight[s][rank] for s in (me, *others))
            about_rank = (
                unseen == 1,
                unseen == 2,
                (1 - in_hands / max(1, unseen)) ** unseen,
                (in_hands / max(1, unseen)) ** unseen,
                min(4.0, tracker.share[me][rank]) / 4,
                tracker.weight[me][rank],
                own / (own + sum(looks) + 0.1),
                min(3, sum(look > own + CLOSE for look in looks)) / 3,
                bool(hunters),
                max((1 - distance[seat] for seat in holders[rank]), default=0.0),
                sum(leads[seat] for seat in holders[rank]),
                sum(cards * (1 - distance[seat]) for seat, cards in expected.items()),
                min(4, tries[me][rank]) / 3,
                min(6, sum(tries[seat][rank] for seat in holders[rank])) / 3,
                sum(3 * wasted[seat] / (made[seat] + 2) for seat in holders[rank]),
            )
        about_ask = (
            (tracker.known[target][rank] + tracker.claimed[target][rank]) / 2,
            expected[target],
            (1 - (in_hands - expected[target]) / max(1, unseen)) ** unseen,
            distance[target],
            target in hunters,
            leads[target] == best,
            (table.hand_sizes[target] - tracker.hidden[target]) / 4,
            min(4, tries[target][rank]) / 3,
            *(3 * counts[target] / (made[target] + 2) for counts in habits[:3]),
        )
        rows.append(about_ask + about_rank + game)
    return rows


def _read_asks(table: TableView) -> tuple[list[list[int]], list[int]]:
    """How often each seat asked for each rank, and how often of a hand just shown to lack it."""
    tries, wasted = [[0] * 13 for _ in table.sets], [0] * len(table.sets)
    lacks: list[set[int]] = [set() for _ in table.sets]
    for event in table.events[-_REMEMBERED:]:
        if isinstance(event, Asked):
            seat, target, rank = event.seat, event.target, event.rank
            tries[seat][rank] += 1
            wasted[seat] += rank in lacks[target]
            lacks[target].add(rank)
        elif isinstance(event, Drew):
            lacks[event.seat].clear()
    return tries, wasted
