"""Private pages to read: help, the log, a replay and a review."""

from gofish_core import Hand
from gofish_core.computer.advice import Review, review
from gofish_core.text.advice import review_text

from ...storage.records import Options, Table
from ...tables import play
from .. import names, phrases, wording
from ..components import BLUE, TEXT_LIMIT, Component, button, card, length, rows, rule, tap, text
from ..faces import Faces
from ..wording import WORDS
from .story import pages, story


def help_page(options: Options) -> list[Component]:
    rules = [
        *wording.rules_in_full(options.rules),
        phrases.TIMERS[options.timer],
        phrases.HINTS[options.hints],
    ]
    title = phrases.HELP_RULES.format(name=wording.rules_name(options.rules))
    in_force = text(title, *(f"- {sentence}" for sentence in rules))
    return card(BLUE, text(phrases.HELP), rule(), in_force, rule(), text(phrases.HELP_MORE))


def log_page(table: Table, user: int, page: int | None) -> list[Component]:
    """A page of the whole game; the last, unless one is named."""
    assert table.game
    view = table.game.table if table.seat_of(user) is None else play.view_of(table, user)
    book = pages(story(table, view, 0) or [phrases.LOG_EMPTY], TEXT_LIMIT - 100)
    last = len(book) - 1
    page = last if page is None else min(page, last)
    title = phrases.LOG_TITLE.format(page=page + 1, pages=len(book))
    return card(BLUE, text(title, *book[page]), *_steps("log_page", table, page, last))


def replay_page(table: Table, step: int, faces: Faces, words: bool) -> list[Component]:
    """An ended game after this many moves, with every hand face up."""
    assert table.game and table.ending
    moments = [game for game, _ in table.game.history()] + [table.game]
    last = len(moments) - 1
    step = min(step, last)
    game, called = moments[step], names.in_sentences(table)
    hands = []
    for seat, mask in enumerate(game.masks):
        sets = WORDS.sets(len(game.sets[seat]), game.rules.set_size)
        hands += [phrases.SEAT_AT_END.format(name=called[seat], sets=sets)]
        hands += [faces.show(Hand(mask), words)]
    hands.append(phrases.POND.format(cards=WORDS.cards(game.pond)))
    told = wording.narrate(game.table, called, len(moments[step - 1].events) if step else 0)
    title = phrases.REPLAY_TITLE.format(move=step, moves=last)
    happened = " ".join(told if step else [phrases.REPLAY_DEAL, *told])
    return card(
        BLUE,
        text(title, happened[: (TEXT_LIMIT - length(title, *hands)) // 2]),
        rule(),
        text(*hands),
        *_steps("replay_step", table, step, last),
    )


def review_page(table: Table, user: int) -> list[Component]:
    assert table.game
    player, result = table.person(user), Review(0, 0, (), table.game.rules.set_size)
    if player and player.asks:
        seat = table.seat_held(player)
        result = review(table.game, seat, set(player.asks))
    lines = review_text(WORDS, result, names.in_sentences(table))
    return card(BLUE, text(phrases.REVIEW_TITLE, *lines))


def _steps(action: str, table: Table, at: int, last: int) -> list[Component]:
    steps = {
        phrases.FIRST: 0,
        phrases.BACK: max(0, at - 1),
        phrases.NEXT: min(last, at + 1),
        phrases.LAST: last,
    }
    # The final number only keeps two buttons for one page apart.
    buttons = [
        button(label, tap(action, table.id, to, place), enabled=to != at)
        for place, (label, to) in enumerate(steps.items())
    ]
    return rows(buttons) if last else []
