"""One file for each kind of table. Importing a kind lets its saved tables be read."""

from . import casual, challenge, daily  # noqa: F401
