"""One version of all the static files, and the bundles that can be made of them. No I/O.

A bundle's name says what is in it, so that any process with the same version can make it:
``~a.js,b.js~c:d.js`` is c/d.js and its imports, less what the bundle ``~a.js,b.js`` has.
"""

import re
from collections.abc import Iterable, Mapping, Sequence

import orjson

from playhall.assets.javascript import RUNTIME, Module

Groups = Sequence[Sequence[str]]

_PLAIN_NAME = re.compile(r"[\w./-]+", re.ASCII)


def bundle_name(groups: Groups) -> str:
    """The name of the last group's bundle."""
    return "".join(f"~{','.join(group)}" for group in groups).replace("/", ":")


class Build:
    """``keys`` has each file's key in the store. ``engine`` is this, less outside games."""

    def __init__(
        self, version: str, keys: Mapping[str, str], compiled: Mapping[str, Module]
    ) -> None:
        """Of the ``compiled``, those that the browser would refuse to link are left to it."""
        self.version = version
        self.keys = keys
        self.engine = self
        names = filter(_PLAIN_NAME.fullmatch, keys.keys() & compiled.keys())
        self.modules = {name: compiled[name] for name in names}
        while broken := [name for name in self.modules if not self._links(name)]:
            for name in broken:
                del self.modules[name]

    def can_bundle(self, name: str) -> bool:
        """Whether this script or style sheet can share a file."""
        return name in self.modules and name != RUNTIME

    def is_module(self, name: str) -> bool:
        """Whether it is bundled, and can be nothing but an ES module."""
        module = self.modules.get(name)
        return bool(module and (module.imports or module.exports))

    def groups(self, bundle: str) -> Groups | None:
        """What a bundle's name stands for, if anything."""
        first, *lists = bundle.replace(":", "/").split("~")
        groups = [each.split(",") for each in lists]
        names = [name for group in groups for name in group]
        is_one_kind = len({name.endswith(".css") for name in names}) == 1
        return groups if not first and is_one_kind and all(map(self.can_bundle, names)) else None

    def sources(self, name: str) -> list[str]:
        """Every file that the answer for ``name`` tells of."""
        if groups := self.groups(name):
            return self._closure(entry for group in groups for entry in group)
        return self._closure([name]) if self.is_module(name) else [name]

    def bundle(self, groups: Groups) -> bytes:
        """The last group. A script loads the earlier ones' bundles, then runs its own entries."""
        *earlier, entries = groups
        if entries[0].endswith(".css"):
            last_places = reversed(dict.fromkeys(reversed(entries)))
            return "".join(self.modules[name].code for name in last_places).encode()
        loaded = set(self._closure(entry for group in earlier for entry in group))
        start = f'import"./{bundle_name(earlier)}";' if earlier else self.modules[RUNTIME].code
        own = [name for name in self._closure(entries) if name not in loaded]
        return f"{start}\n{self._definitions(own, './')}.run({_json(groups)});\n".encode()

    def stand_in(self, name: str) -> bytes:
        """For a module that the browser imports by itself: it exports the page's own instance."""
        needed, exports = self._closure([name]), sorted(self._exports(name))
        slots = [(export, f"$${place}export") for place, export in enumerate(exports)]
        declarations = "".join(f"let {slot};export{{{slot} as {each}}};" for each, slot in slots)
        page = self._definitions(needed, "./" + "../" * name.count("/"))
        follow = f"follow({_json(name)},m=>({{{','.join(map(':'.join, slots))}}}=m))"
        return f"{self.modules[RUNTIME].code}\n{declarations}{page}.{follow};\n".encode()

    def _definitions(self, names: Iterable[str], top: str) -> str:
        codes = ",".join(self.modules[name].code for name in names)
        return f"playhallModules(new URL({_json(top)},import.meta.url)).define([\n{codes}])"

    def _closure(self, entries: Iterable[str]) -> list[str]:
        found: dict[str, None] = {}
        waiting = list(entries)
        while waiting:
            if (name := waiting.pop()) not in found:
                found[name] = None
                waiting += self.modules[name].imports
        return sorted(found)

    def _links(self, name: str) -> bool:
        imports = self.modules[name].imports
        return all(
            self.can_bundle(source)
            and not source.endswith(".css")
            and self._exports(source).issuperset(names)
            for source, names in imports.items()
        )

    def _exports(self, name: str, through: frozenset[str] = frozenset()) -> set[str]:
        module = self.modules.get(name)
        if module is None or name in through:
            return set()
        starred = [self._exports(star, through | {name}) - {"default"} for star in module.stars]
        return set(module.exports).union(*starred)


def _json(value: object) -> str:
    return orjson.dumps(value).decode()
