"""Addresses that are meant for another device."""

import io
from urllib.parse import urlsplit

import segno
from flask import current_app, request

from playhall.refusals import Code, Refusal
from playhall.serving.addresses import EVERY_INTERFACE, LISTENING_ON, lan_addresses

_THIS_MACHINE = {"localhost", "127.0.0.1", "::1", *EVERY_INTERFACE}


def link_to(path: str) -> str:
    """A whole URL. Where the caller came by localhost, it names the LAN address if that is open."""
    root = urlsplit(request.url_root)
    listening_on = current_app.config.get(LISTENING_ON, request.environ.get("SERVER_NAME"))
    is_open = listening_on in EVERY_INTERFACE and root.hostname in _THIS_MACHINE
    if is_open and (lan := lan_addresses()):
        root = root._replace(netloc=f"{lan[0]}:{root.port}" if root.port else lan[0])
    return root.geturl().rstrip("/") + path


def qr_svg(url: str) -> bytes:
    """Black on white whatever the theme, since not every camera reads the reverse."""
    try:
        code = segno.make_qr(url, error="m")
    except segno.DataOverflowError as error:
        raise Refusal(Code.TOO_LARGE, "This address is too long for a QR code.") from error
    file = io.BytesIO()
    code.save(file, kind="svg", scale=8, light="#fff", xmldecl=False)
    return file.getvalue()
