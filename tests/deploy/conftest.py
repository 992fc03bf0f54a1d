import os

import pytest

from deploy.services import MissingProgram

pytest.register_assert_rewrite(f"{__package__}.pages")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup():
    """As `require_program`: without PostgreSQL, Redis or nginx a test is skipped, except in CI."""
    try:
        return (yield)
    except MissingProgram as error:
        if os.environ.get("CI") == "true":
            raise
        raise pytest.skip.Exception(str(error)) from error
