"""Settings, read once from the environment."""

import dataclasses
import functools
import importlib
import importlib.util
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

import click

from playhall.limits import Limits

L = TypeVar("L")

BUILT_IN_GAMES = ("pixelsmash", "hangman", "misterio", "cardtable", "chat")
JOIN_CODE_LENGTHS = (4, 64)
_LIMIT_PREFIX = "PLAYHALL_LIMIT_"
_SHORTEST_SECRET = 16
_SITE_URL = re.compile(r"https?://([\w.-]+|\[[\da-f:.]+\])(:\d{1,5})?(/[^\s?#]*)?", re.IGNORECASE)


class StartupError(click.ClickException):
    """Stops the start with one line and no traceback."""


@dataclass(frozen=True)
class Settings:
    """docs/settings.md explains each."""

    data_dir: Path
    database_url: str | None = field(default=None, repr=False)
    trusted_proxies: int = 0
    games: tuple[str, ...] = BUILT_IN_GAMES
    rate_limits: bool = True
    changed_limits: Mapping[str, int] = field(default_factory=dict)
    fast_path: bool = True
    bundles: bool = True
    cache_dir: Path | None = None
    redis_url: str | None = field(default=None, repr=False)
    metrics_token: str | None = field(default=None, repr=False)
    public_url: str | None = None
    join_code: str | None = field(default=None, repr=False)

    @functools.cached_property
    def limits(self) -> Limits:
        """The engine's."""
        return self.limits_of(Limits)

    def limits_of(self, declared: type[L]) -> L:
        """A game's ``Limits``, with the operator's changes."""
        own = _field_names(declared)
        return declared(**{name: n for name, n in self.changed_limits.items() if name in own})


def read_settings(environment: Mapping[str, str]) -> Settings:
    """Read the ``PLAYHALL_`` variables. An empty one counts as unset."""
    given = {name: value.strip() for name, value in environment.items() if value.strip()}
    return Settings(
        data_dir=_folder(given.get("PLAYHALL_DATA_DIR", "instance")),
        database_url=_database_url(given),
        trusted_proxies=_whole_number(given, "PLAYHALL_TRUSTED_PROXIES", default=0, least=0),
        games=_games(given),
        rate_limits=_switch(given, "PLAYHALL_RATE_LIMITS"),
        changed_limits=_limits(given),
        fast_path=_switch(given, "PLAYHALL_FAST_PATH"),
        bundles=_switch(given, "PLAYHALL_BUNDLES"),
        cache_dir=_folder(given["PLAYHALL_CACHE_DIR"]) if "PLAYHALL_CACHE_DIR" in given else None,
        redis_url=_redis_url(given),
        metrics_token=_secret(given, "PLAYHALL_METRICS_TOKEN"),
        public_url=_public_url(given),
        join_code=_join_code(given),
    )


def game_modules(packages: Iterable[str], name: str) -> list[ModuleType]:
    """The module with this name, of each package that is installed and has one."""
    found = []
    for package in packages:
        try:
            spec = importlib.util.find_spec(f"{package}.{name}")
        except ModuleNotFoundError:
            continue
        if spec:
            found.append(importlib.import_module(spec.name))
    return found


def make_data_dir(settings: Settings) -> None:
    """Make the data folder, unless it exists."""
    try:
        settings.data_dir.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise StartupError(
            f"PLAYHALL_DATA_DIR: cannot write to {settings.data_dir} ({error.strerror})."
        ) from error


def _folder(path: str) -> Path:
    return Path(path).expanduser().resolve()


def _whole_number(given: Mapping[str, str], name: str, *, default: int, least: int) -> int:
    text = given.get(name, str(default))
    if not text.isdecimal() or int(text) < least:
        raise StartupError(f"{name} must be a whole number, {least} or more, not {text!r}.")
    return int(text)


def _switch(given: Mapping[str, str], name: str) -> bool:
    text = given.get(name, "on")
    if text.lower() not in {"on", "off"}:
        raise StartupError(f"{name} must be 'on' or 'off', not {text!r}.")
    return text.lower() == "on"


def _database_url(given: Mapping[str, str]) -> str | None:
    url = given.get("PLAYHALL_DATABASE_URL")
    # The value is not repeated in the message: it may hold a password.
    if url and not url.startswith(("sqlite:///", "postgresql://", "postgresql+psycopg://")):
        raise StartupError("PLAYHALL_DATABASE_URL must start with sqlite:/// or postgresql://.")
    return url


def _redis_url(given: Mapping[str, str]) -> str | None:
    url = given.get("PLAYHALL_REDIS_URL")
    if url and not url.startswith(("redis://", "rediss://", "unix://")):
        raise StartupError("PLAYHALL_REDIS_URL must start with redis://, rediss:// or unix://.")
    return url


def _public_url(given: Mapping[str, str]) -> str | None:
    url = given.get("PLAYHALL_PUBLIC_URL")
    if url and not _SITE_URL.fullmatch(url):
        raise StartupError(
            "PLAYHALL_PUBLIC_URL must be the hall's address, such as https://example.org/games "
            "or http://192.168.1.20:5000."
        )
    return url and url.rstrip("/")


def _secret(given: Mapping[str, str], name: str) -> str | None:
    secret = given.get(name)
    if secret and len(secret) < _SHORTEST_SECRET:
        raise StartupError(f"{name} must have {_SHORTEST_SECRET} characters or more.")
    return secret


def _join_code(given: Mapping[str, str]) -> str | None:
    code, (fewest, most) = given.get("PLAYHALL_JOIN_CODE"), JOIN_CODE_LENGTHS
    if code and not fewest <= len(code) <= most:
        raise StartupError(f"PLAYHALL_JOIN_CODE must have {fewest} to {most} characters.")
    return code


def _games(given: Mapping[str, str]) -> tuple[str, ...]:
    if "PLAYHALL_GAMES" not in given:
        return BUILT_IN_GAMES
    names = [name.strip() for name in given["PLAYHALL_GAMES"].split(",") if name.strip()]
    if not names or not all(part.isidentifier() for name in names for part in name.split(".")):
        raise StartupError("PLAYHALL_GAMES must be package names, separated by commas.")
    return tuple(dict.fromkeys(names))


def _limits(given: Mapping[str, str]) -> dict[str, int]:
    names = [name for name in given if name.startswith(_LIMIT_PREFIX)]
    # A built-in game's limit may stay set while that game is not served.
    modules = game_modules({*BUILT_IN_GAMES, *_games(given)}, "limits") if names else []
    declared = [Limits, *(module.Limits for module in modules if hasattr(module, "Limits"))]
    known = {_LIMIT_PREFIX + own.upper(): own for kind in declared for own in _field_names(kind)}
    for name in names:
        if name not in known:
            raise StartupError(f"{name} is not a limit. docs/settings.md lists them.")
    return {known[name]: _whole_number(given, name, default=0, least=1) for name in names}


def _field_names(declared: Any) -> set[str]:
    return {each.name for each in dataclasses.fields(declared)}
