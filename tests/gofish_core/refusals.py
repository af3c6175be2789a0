"""Expecting a refusal by its data."""

from contextlib import contextmanager

import pytest

from gofish_core import GoFishError


@contextmanager
def refused(problem, kind=GoFishError, **facts):
    with pytest.raises(kind) as caught:
        yield
    assert caught.value.problem is problem
    assert {name: caught.value.facts[name] for name in facts} == facts
