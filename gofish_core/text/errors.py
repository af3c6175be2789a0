"""Refusals in words."""

from ..errors import explain

__all__ = ["explain"]
