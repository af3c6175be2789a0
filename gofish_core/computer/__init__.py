"""Computer players."""

from .levels import DEFAULT_LEVEL, LEVELS, choose, computer_move

__all__ = ["DEFAULT_LEVEL", "LEVELS", "choose", "computer_move"]
