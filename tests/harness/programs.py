"""Outside programs that tests need."""

import os
import shutil

import pytest


def require_program(name: str, *other_names: str) -> str:
    """The program's path. Without it the test is skipped, or with CI=true it fails."""
    for candidate in (name, *other_names):
        if path := shutil.which(candidate):
            return path
    if os.environ.get("CI") == "true":
        raise AssertionError(f"{name} is not on PATH, and CI may skip nothing")
    raise pytest.skip.Exception(f"{name} is not on PATH")
