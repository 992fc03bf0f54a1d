"""Bodies that are forms, read a piece at a time."""

import io
import re
from typing import IO, Any
from urllib.parse import unquote_to_bytes

import flask
from werkzeug.datastructures import MultiDict
from werkzeug.formparser import FormDataParser

from playhall.refusals import Code, Refusal
from playhall.slices import give_way, sliced

URL_ENCODED, MULTIPART = "application/x-www-form-urlencoded", "multipart/form-data"

_PIECE_BYTES = 1024
_PAIR = re.compile(rb"[^&]+")
_WHOLE_ESCAPES = re.compile(rb"(?s).{1,%d}[^%%]*" % _PIECE_BYTES)
_NESTED = re.compile(r"(\w+)(?:\[(\w+)\]|\.(\w+))")


class _Pieces(io.RawIOBase):
    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream

    def read(self, size: int = -1) -> bytes:
        give_way()
        return self._stream.read(min(size, _PIECE_BYTES))


class _Parser(FormDataParser):
    def parse(self, stream: IO[bytes], mimetype: str, *more: Any, **options: Any) -> Any:
        if mimetype != URL_ENCODED:
            pieces: Any = _Pieces(stream)
            return stream, *super().parse(pieces, mimetype, *more, **options)[1:]
        pairs = (found[0].partition(b"=") for found in sliced(_PAIR.finditer(stream.read()), 32))
        form = MultiDict((_unquoted(name), _unquoted(value)) for name, _, value in pairs)
        return stream, form, MultiDict()


class Request(flask.Request):
    """Flask's, whose ``form`` and ``files`` give way while they are read."""

    form_data_parser_class = _Parser


def read_form() -> dict[str, Any]:
    """``a[b]`` and ``a.b`` nest. An empty box is one that was not filled in."""
    body: dict[str, Any] = {}
    for name, value in sliced(flask.request.form.items()):
        if not name or not value:  # a multipart body's part may have no name at all
            continue
        nested = _NESTED.fullmatch(name)
        group = body.setdefault(nested[1], {}) if nested else body
        key = (nested[2] or nested[3]) if nested else name
        if not isinstance(group, dict) or key in group:
            raise Refusal(Code.INVALID, "The form gives {field} twice.", field=name)
        group[key] = value
    return body


def _unquoted(text: bytes) -> str:
    pieces = _WHOLE_ESCAPES.findall(text.replace(b"+", b" "))
    return b"".join(map(unquote_to_bytes, sliced(pieces, 2))).decode(errors="werkzeug.url_quote")
