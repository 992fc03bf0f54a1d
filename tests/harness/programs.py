"""Outside programs that tests need."""

import os
import shutil

import pytest


def require_program(name: str, *other_names: str) -> str:
    """The program's path. Without it the test is skipped, or with CI=true it fails."""
    for candidate in (name, *other_names):
        if path := shutil.which(candidate):
            return path
    raise missing(f"{name} is not on PATH")


def missing(reason: str) -> BaseException:
    """What to raise for a program that is not installed."""
    if os.environ.get("CI") == "true":
        return AssertionError(f"{reason}, and CI may skip nothing")
    return pytest.skip.Exception(reason)
