"""The asks worth weighing, each described by the numbers that `hard` scores it on."""

from ..moves import Ask
from .odds import Odds

FEATURES = (
    # The ask
    "chance", "sure", "hopeless", "cards_expected", "completes_set", "chance_times_held",
    "claimed", "share", "fresh", "fresh_if_attentive", "never_denied", "empties_target",
    "best_for_rank", "chance_elsewhere", "sure_with_unseen", "weight",
    # Its target
    "target_hand", "target_hidden", "target_lead", "target_attentive", "target_repeats",
    "target_next",
    # Its rank
    "hold_two", "hold_three", "unseen", "none_unseen", "in_pond", "lucky_draw", "exposed",
    "exposed_count", "never_asked", "asked_recently", "known_elsewhere", "holders",
    "risk",
    # The game
    "pond", "pond_empty", "pond_low", "own_hand", "own_ranks", "own_secrets", "own_exposed",
    "sure_catches", "best_chance", "smallest_hand", "seats", "pairs", "catch_again",
    "draw_again", "ends_early", "refills_at_once",
)  # fmt: skip


def describe(odds: Odds) -> tuple[list[Ask], list[tuple[float, ...]]]:
    """For each rank held: its two likeliest targets, and its least likely for a quiet draw."""
    view, tracker = odds.view, odds.tracker
    table, me, ranks = view.table, view.seat, view.hand.ranks
    rules, pond, sizes = table.rules, table.pond, table.hand_sizes
    chances = {
        rank: sorted(((odds.chance(t, rank), t) for t in odds.targets), reverse=True)
        for rank in ranks
    }
    best = [row[0][0] for row in chances.values()]
    exposed = sum(tracker.holds(me, rank) for rank in ranks)
    game = (
        pond / 30,
        not pond,
        max(0, 6 - pond) / 6,
        sizes[me] / 10,
        len(ranks) / 7,
        (len(ranks) - exposed) / 4,
        exposed / 4,
        best.count(1.0) / 3,
        max(best),
        1 / min(sizes[t] for t in odds.targets),
        len(sizes) / 5,
        rules.set_size == 2,
        rules.catch_again,
        rules.draw_again,
        rules.ending != "all-sets",
        rules.refill != "turn",
    )
    pool = sum(odds.unseen) or 1
    asks: list[Ask] = []
    rows: list[tuple[float, ...]] = []
    for rank, row in chances.items():
        held, unseen, asked = odds.held[rank], odds.unseen[rank], tracker.asked[me][rank]
        in_pond = odds.in_pond(rank)
        about_rank = (
            held == 2,
            held >= 3,
            unseen / 3,
            not unseen,
            in_pond / 2,
            min(1.0, 3 * in_pond / pond) if pond else 0.0,
            tracker.holds(me, rank),
            tracker.known[me][rank] / 2,
            asked < 0,
            0.0 if asked < 0 else 0.95 ** (len(table.events) - asked),
            (4 - held - unseen) / 2,
            sum(chance == 1 for chance, _ in row) / 2,
            0.0 if tracker.holds(me, rank) else held * in_pond / 3,
        )
        # With no pond a sure miss changes nothing, so a table of such players would never end.
        picks = row[:2] + row[2:][-1:] if pond else [p for p in row[:2] if p[0]] or row[:1]
        for chance, target in picks:
            known = odds.at_least(target, rank)
            cards = max(chance, tracker.known[target][rank] + odds.expected(target, rank))
            short = rules.set_size - held - known
            extra = min(1.0, cards - known) if known else chance
            attentive = tracker.attention(target)
            fresh = min(1.0, 2 * tracker.fresh[target][rank] * unseen / pool)
            others = row[1:2] if target == row[0][1] else row[:1]
            about_ask = (
                chance,
                chance == 1,
                chance == 0,
                cards / 2,
                1.0 if short <= 0 else max(0.0, extra) if short == 1 else 0.0,
                chance * held / 2,
                tracker.claimed[target][rank],
                min(4.0, tracker.share[target][rank]) / 4,
                fresh,
                fresh * attentive,
                not tracker.denied[target][rank],
                chance if sizes[target] <= max(1, known) else 0.0,
                target == row[0][1],
                others[0][0] if others else 0.0,
                chance == 1 and unseen > 0,
                tracker.weight[target][rank],
                sizes[target] / 10,
                tracker.hidden[target] / 6,
                (len(table.sets[target]) - len(table.sets[me])) * rules.set_size / 16,
                attentive,
                min(3, tracker.repeats[target]) / 3,
                1 / ((target - me) % len(sizes)),
            )
            asks.append(Ask(target, rank))
            rows.append(about_ask + about_rank + game)
    if not pond and any(row[0] for row in rows):
        kept = [index for index, row in enumerate(rows) if row[0]]
        return [asks[i] for i in kept], [rows[i] for i in kept]
    return asks, rows
