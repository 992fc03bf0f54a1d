"""The cache on disk. A file's name is a hash of what it is made from, so servers can share it."""

import contextlib
import functools
import gzip
import hashlib
import os
import secrets
import time
from collections.abc import Collection, Mapping
from pathlib import Path

import brotli
import orjson

from playhall.assets.css import compile_sheet
from playhall.assets.javascript import Module, compile_module

_DAY = 24 * 3600
_KEPT_DAYS = 30
_TEXT = (".css", ".html", ".js", ".json", ".mjs", ".svg", ".txt", ".wasm")
_LARGEST_MODULE = 1_000_000
# Above this Brotli takes several times as long, and a bundle is made while its page waits.
_BROTLI_QUALITY = 9


def digest(*parts: str | bytes) -> str:
    """A name for what is made of ``parts`` by this version of this package."""
    hashed = hashlib.sha256(_own_code())
    for part in parts:
        hashed.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return hashed.hexdigest()[:20]


@functools.cache
def _own_code() -> bytes:
    return hashlib.sha256(
        b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    ).digest()


class Store:
    """Every method blocks, and none takes a lock: two writers of a name write the same bytes."""

    def __init__(self, folder: Path) -> None:
        """``folder`` is made when first written to."""
        self.folder = folder

    def has(self, key: str) -> bool:
        """Whether it is here. Asking keeps it from being pruned."""
        try:
            if (self.folder / key).stat().st_mtime < time.time() - _DAY:
                for path in self.folder.glob(f"{key}*"):
                    os.utime(path)
        except FileNotFoundError:
            return False
        return True

    def add_sources(self, paths: Mapping[str, Path]) -> dict[str, str]:
        """Keep each file, compressed and compiled too, and give its key."""
        keys = {}
        for name, path in paths.items():
            content = path.read_bytes()
            key = keys[name] = digest(name, content)
            if is_compiled(name):
                self.write(f"{key}.module", orjson.dumps(_compile(name, content)))
            # What goes into bundles is seldom fetched alone, and is most of the work.
            forms = (".gz",) if is_compiled(name) else (".gz", ".br")
            self.add(key, content, forms if name.endswith(_TEXT) else ())
        return keys

    def add(self, key: str, content: bytes, forms: Collection[str] = (".gz", ".br")) -> None:
        """Keep a file with its compressed forms. It goes last, so it vouches for the others."""
        if ".gz" in forms:
            self.write(f"{key}.gz", gzip.compress(content, mtime=0))
        if ".br" in forms:
            self.write(f"{key}.br", brotli.compress(content, quality=_BROTLI_QUALITY, lgwin=20))
        self.write(key, content)

    def module(self, key: str) -> Module | None:
        """What a script or a style sheet was compiled to."""
        fields = orjson.loads((self.folder / f"{key}.module").read_bytes())
        return Module(**fields) if fields else None

    def write(self, key: str, content: bytes) -> None:
        """Whole or not at all, even if the power fails: browsers will keep it for good."""
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft = self.folder / secrets.token_hex(10)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            if content:
                os.fsync(file.fileno())
        try:
            draft.replace(self.folder / key)
        except PermissionError:  # on Windows, another process has it and is sending it
            draft.unlink()

    def prune(self) -> None:
        """Delete what no server has asked for in a month."""
        for path in self.folder.iterdir():
            with contextlib.suppress(OSError):
                if path.stat().st_mtime < time.time() - _KEPT_DAYS * _DAY:
                    path.unlink()


def is_compiled(name: str) -> bool:
    """Whether ``Store.module`` has an answer for it."""
    return name.endswith((".js", ".mjs", ".css"))


def _compile(name: str, content: bytes) -> Module | None:
    if name.endswith(".css"):
        sheet = compile_sheet(name, content)
        return None if sheet is None else Module(sheet)
    return compile_module(name, content) if len(content) <= _LARGEST_MODULE else None
