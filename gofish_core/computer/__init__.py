"""Computer players."""

from .levels import COMPUTER_NAMES, DEFAULT_LEVEL, LEVELS, choose, computer_move
from .tracker import Tracker

__all__ = ["COMPUTER_NAMES", "DEFAULT_LEVEL", "LEVELS", "Tracker", "choose", "computer_move"]
