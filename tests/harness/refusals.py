"""The shapes of a refusal. Each function checks the shape and returns the code."""

from collections.abc import Callable
from typing import Any

import pytest
import requests

from tests.harness.clients import ConnectionRefused


def error_code(error: Any) -> str:
    assert isinstance(error["message"], str)
    assert error["message"].strip()
    return error["code"]


def event_refusal(answer: Any) -> str:
    assert answer["ok"] is False, f"Not refused: {answer}"
    return error_code(answer["error"])


def http_refusal(response: requests.Response) -> tuple[int, str]:
    assert not response.ok, f"Not refused: {response.text[:200]}"
    assert response.headers["Content-Type"].startswith("application/json")
    return response.status_code, error_code(response.json())


def connection_refusal(connect: Callable[..., object], **options: Any) -> str:
    with pytest.raises(ConnectionRefused) as refused:
        connect(**options)
    error = refused.value.error
    assert error["message"] == error["data"]["message"]
    return error_code(error["data"])
