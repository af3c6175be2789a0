"""Equality for named tuples that stand for different kinds of thing."""

from typing import Any


def _equal(self: tuple[Any, ...], other: Any) -> bool:
    return type(self) is type(other) and tuple.__eq__(self, other)


def _unequal(self: tuple[Any, ...], other: Any) -> bool:
    return type(self) is not type(other) or tuple.__ne__(self, other)


def equal_by_kind[Kind: tuple[Any, ...]](kind: type[Kind]) -> type[Kind]:
    """Make a named tuple equal to its own kind only."""
    # Set after the class is made, so that it keeps the tuple's fast hash.
    kind.__eq__ = _equal  # type: ignore[method-assign]
    kind.__ne__ = _unequal  # type: ignore[method-assign, assignment]
    return kind
