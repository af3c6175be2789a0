"""A player's record, and the leaderboard."""

from gofish_core import LEVELS

from ...storage.records import Tally
from ...storage.tallies import Ranked
from ...tables.profiles import Board
from .. import names, phrases
from ..components import GOLD, Component, button, card, picture, rows, rule, tap, text
from ..wording import WORDS

CHART = "rating.png"


def stats_page(name: str, tally: Tally, duel: tuple[int, int, int]) -> list[Component]:
    """It shows the attachment `CHART` if the tally has ratings."""
    name = names.escape(name)
    if not tally.games:
        return card(GOLD, text(phrases.STATS_NONE.format(name=name)))
    lines = [
        phrases.STATS.format(
            games=tally.games,
            wins=tally.wins,
            win_rate=tally.wins / tally.games,
            sets=tally.sets,
            catch_rate=tally.catches / (tally.asks or 1),
            asks=tally.asks,
            streak=tally.streak,
            best=tally.best_streak,
        )
    ]
    for level in LEVELS:
        if level in tally.levels:
            wins, games = tally.levels[level]
            lines.append(phrases.STATS_LEVEL.format(level=level, wins=wins, games=games))
    if any(duel):
        lines.append(
            phrases.STATS_DUEL.format(name=name, wins=duel[0], losses=duel[1], ties=duel[2])
        )
    title = phrases.STATS_TITLE.format(name=name)
    if not tally.ratings:
        return card(GOLD, text(title, *lines, phrases.STATS_UNRATED))
    points = [rating for _, rating in tally.ratings]
    rating = phrases.STATS_RATING.format(
        rating=points[-1], games=WORDS.count(*phrases.RATED_GAMES, tally.rated)
    )
    alt_text = phrases.CHART_ALT.format(
        games=WORDS.count(*phrases.RATED_GAMES, len(points) - 1),
        first=points[0],
        last=points[-1],
        low=min(points),
        high=max(points),
    )
    return card(GOLD, text(title, *lines, rating), picture(CHART, alt_text))


def leaderboard_page(board: Board, monthly: bool, page: int) -> list[Component]:
    def line(row: Ranked) -> str:
        games = WORDS.count(*phrases.RATED_GAMES, row.games)
        plain = phrases.BOARD_ROW.format(
            place=row.place, name=names.escape(row.name), rating=row.rating, games=games
        )
        return phrases.BOARD_OWN.format(line=plain) if row == board.own else plain

    parts = [text(phrases.BOARD_TITLE[monthly], *map(line, board.rows))]
    if not board.rows and not board.own:
        parts.append(text(phrases.BOARD_EMPTY))
    elif board.own not in board.rows:
        parts += [rule(), text(line(board.own) if board.own else phrases.BOARD_UNRANKED)]
    buttons = [button(phrases.PERIODS[not monthly], tap("board", int(not monthly), 0))]
    if page or board.more:
        buttons += [
            button(phrases.BACK, tap("board", int(monthly), max(0, page - 1)), enabled=page > 0),
            button(phrases.NEXT, tap("board", int(monthly), page + 1), enabled=board.more),
        ]
    return card(GOLD, *parts, *rows(buttons))
