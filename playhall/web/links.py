"""Addresses that are meant for another device."""

import base64
import io
import threading
from functools import partial
from typing import NamedTuple
from urllib.parse import urlsplit

import segno
from flask import Flask, current_app, request

from playhall.refusals import Code, Refusal
from playhall.serving.addresses import (
    EVERY_INTERFACE,
    LISTENING_ON,
    is_in_container,
    lan_addresses,
)
from playhall.tasks import Tasks
from playhall.web.app_state import AppState

_THIS_MACHINE = {"localhost", "127.0.0.1", "::1", *EVERY_INTERFACE}


class _Services(NamedTuple):
    public_url: str | None
    tasks: Tasks
    drawing: threading.Lock


_services = AppState[_Services](__name__)


def register(app: Flask, public_url: str | None, tasks: Tasks) -> None:
    """Every link of ``app`` starts with ``public_url``, if there is one."""
    _services.set(app, _Services(public_url, tasks, threading.Lock()))


def link_to(path: str) -> str:
    """A whole URL. Where the caller came by localhost, it names the LAN address if that is open."""
    public_url, tasks, _ = _services.get()
    if public_url:
        return public_url + path
    root = urlsplit(request.url_root)
    listening_on = current_app.config.get(LISTENING_ON, request.environ.get("SERVER_NAME"))
    is_open = listening_on in EVERY_INTERFACE and root.hostname in _THIS_MACHINE
    if is_open and not is_in_container() and (lan := lan_addresses(tasks)):
        root = root._replace(netloc=f"{lan[0]}:{root.port}" if root.port else lan[0])
    return root.geturl().rstrip("/") + path


def qr_data_uri(url: str) -> str:
    """As ``qr_svg``, for an ``img`` that needs no request."""
    return "data:image/svg+xml;base64," + base64.b64encode(qr_image(url)).decode()


def qr_image(url: str) -> bytes:
    """``qr_svg``, off the serving loop."""
    _, tasks, drawing = _services.get()
    with drawing:  # each further thread would slow the loop down more
        return tasks.offload(partial(qr_svg, url))


def qr_svg(url: str) -> bytes:
    """Black on white whatever the theme, since not every camera reads the reverse."""
    try:
        code = segno.make_qr(url, error="m")
    except segno.DataOverflowError as error:
        raise Refusal(Code.TOO_LARGE, "This address is too long for a QR code.") from error
    file = io.BytesIO()
    code.save(file, kind="svg", scale=8, light="#fff", xmldecl=False)
    return file.getvalue()
