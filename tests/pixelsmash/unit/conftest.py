from functools import partial

import pytest

from tests.pixelsmash.unit.arcade import Arcade


@pytest.fixture
def arcade(memory, monkeypatch):
    """`arcade(mode, seed, **options)`."""
    return partial(Arcade, memory, monkeypatch)
