"""Keeps a build in step with the source folders, and finds the builds from before an upgrade."""

import functools
import logging
import os
import sysconfig
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import orjson
import platformdirs
from werkzeug.security import safe_join

from playhall.assets.build import Build
from playhall.assets.store import Store, digest, is_compiled
from playhall.settings import Settings
from playhall.slices import sliced
from playhall.tasks import Tasks
from playhall.worker import JobError

log = logging.getLogger(__name__)

_EARLIER_BUILDS = 4  # in memory
_RETRY_SECONDS = 60
_BUILD_SECONDS = 600
_FEW_FILES = 10  # are compiled sooner than a worker starts


class _Source(NamedTuple):
    path: str
    changed: int
    size: int


class Builds:
    """Whatever is slow is done off the serving loop, and once for all who wait."""

    def __init__(self, static: Path, settings: Settings, tasks: Tasks) -> None:
        """Nothing is read until a build is asked for."""
        self.store = Store(_cache_folder(settings) / "static")
        self._settings = settings
        self._tasks = tasks
        self._folders = {"": static}
        self._scans: dict[str, dict[str, _Source]] = {}
        self._sources: dict[str, _Source] = {}
        self._build: Build | None = None
        self._retry_at = 0.0
        self._lock = threading.Lock()
        self._request_lock = threading.Lock()
        self._earlier = functools.lru_cache(_EARLIER_BUILDS)(self._load_earlier)

    def add_folder(self, name: str, folder: Path) -> None:
        """Serve ``folder`` as if it were static/``name``."""
        self._folders[f"{name}/"] = folder

    def source(self, name: str) -> str | None:
        """Where the file would be."""
        prefix = max(filter(name.startswith, self._folders), key=len)
        return safe_join(str(self._folders[prefix]), name.removeprefix(prefix))

    def current(self) -> Build | None:
        """The files as they are now. None if bundles are off, or the cache cannot be written."""
        if not self._settings.bundles:
            return None
        with self._lock:
            if self._tasks.now() < self._retry_at:
                return None
            try:
                sources = self._scan()
                if self._build is None or sources != self._sources:
                    self._build, self._sources = self._make(sources), sources
            except (OSError, JobError) as error:
                self._build, self._retry_at = None, self._tasks.now() + _RETRY_SECONDS
                reason = str(error).strip().rpartition("\n")[2]
                log.warning("Pages load slowly, since their files cannot be cached: %s", reason)
            return self._build

    def current_for(self, name: str) -> Build | None:
        """As ``current``, but only this file need be up to date."""
        path = self.source(name)
        try:
            is_known = self._sources.get(name) == _describe(path or "")
        except (OSError, ValueError):
            return None
        return self._build if is_known and self._build else self.current()

    def find(self, version: str) -> Build | None:
        """A version that this server serves, or has served."""
        if not self._build or version not in {self._build.version, self._build.engine.version}:
            self.current()
        for build in (self._build, self._build.engine) if self._build else ():
            if build.version == version:
                return build
        try:
            return self._earlier(version)
        except OSError:
            return None

    def repair(self) -> None:
        """Something has cleaned the cache."""
        self._build = None
        self._earlier.cache_clear()

    def keep_bundle(self, build: Build, name: str) -> None:
        """Compress and store a bundle that a page of ours names."""
        key = digest(build.version, name)
        if self.store.has(key) or not (groups := build.groups(name)):
            return
        with self._lock:
            try:
                if not self.store.has(key):
                    self._tasks.offload(lambda: self.store.add(key, build.bundle(groups)))
            except OSError:
                pass  # it will be made for each request

    def make_for_request(self, make: Callable[[], bytes]) -> bytes:
        """One at a time, so that made-up names take one thread at most, and hold up no page."""
        with self._request_lock:
            return self._tasks.offload(make)

    def _scan(self) -> dict[str, _Source]:
        sources: dict[str, _Source] = {}
        for prefix, folder in self._folders.items():
            # Nobody edits what is installed, and pip's upgrade must not show before the restart.
            if prefix not in self._scans or not _is_installed(folder):
                found = _walk(str(folder), prefix) if folder.is_dir() else ()
                self._scans[prefix] = dict(sliced(found, 32))
            sources |= self._scans[prefix]
        return sources

    def _make(self, sources: Mapping[str, _Source]) -> Build:
        store, offload = self.store, self._tasks.offload
        paths = {name: Path(source.path) for name, source in sorted(sources.items())}
        keys = offload(lambda: {name: digest(name, at.read_bytes()) for name, at in paths.items()})
        missing = offload(lambda: {name: paths[name] for name in keys if not store.has(keys[name])})
        add = functools.partial(store.add_sources, missing)
        if len(missing) <= _FEW_FILES:
            keys |= offload(add)
        else:
            with closing(self._tasks.start_worker()) as worker:
                keys |= worker.call(add, _BUILD_SECONDS)
        build = offload(lambda: self._load(self._record(keys)))
        added = tuple(filter(None, self._folders))
        if own := added and {name: keys[name] for name in keys if not name.startswith(added)}:
            build.engine = Build(offload(lambda: self._record(own)), own, build.modules)
        return build

    def _record(self, keys: Mapping[str, str]) -> str:
        manifest = orjson.dumps(keys)
        version = digest(manifest)[:12]
        if not self.store.has(f"{version}.json"):
            self.store.write(f"{version}.json", manifest)
            self.store.prune()
        if not self.store.has(self._mark_of(version)):
            self.store.write(self._mark_of(version), b"")
        return version

    def _load_earlier(self, version: str) -> Build:
        if not self.store.has(self._mark_of(version)):
            raise FileNotFoundError(version)
        return self._tasks.offload(lambda: self._load(version))

    def _load(self, version: str) -> Build:
        keys = orjson.loads((self.store.folder / f"{version}.json").read_bytes())
        modules = {name: self.store.module(key) for name, key in keys.items() if is_compiled(name)}
        return Build(version, keys, {name: module for name, module in modules.items() if module})

    def _mark_of(self, version: str) -> str:
        """Says that a version is this server's. One that shares the cache may be private."""
        return digest(os.fsencode(self._settings.data_dir), version)


def _cache_folder(settings: Settings) -> Path:
    if settings.cache_dir:
        return settings.cache_dir
    try:
        folder = platformdirs.user_cache_path("playhall", appauthor=False)
        nearest = next(each for each in (folder, *folder.parents) if each.exists())
        if folder.is_absolute() and os.access(nearest, os.W_OK):
            return folder
    except (OSError, RuntimeError, StopIteration):
        pass  # a service may have no home
    return settings.data_dir / "cache"


@functools.cache
def _is_installed(folder: Path) -> bool:
    return folder.is_relative_to(sysconfig.get_path("purelib"))


def _walk(folder: str, prefix: str) -> Iterator[tuple[str, _Source]]:
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.startswith(".") or entry.name == "node_modules":
                continue
            try:
                if entry.is_dir():
                    yield from _walk(entry.path, f"{prefix}{entry.name}/")
                elif entry.is_file():
                    yield prefix + entry.name, _describe(entry.path)
            except FileNotFoundError:
                continue  # an editor's draft


def _describe(path: str) -> _Source:
    status = os.stat(path)  # noqa: PTH116 - for hundreds of files, at each page
    return _Source(path, max(status.st_mtime_ns, status.st_ctime_ns), status.st_size)
