"""Turns an ES module into an item of a list, so that many can share a file.

static/playhall/modules.js runs the result. A module becomes a generator, whose first step hoists
its functions and declares its imports and exports, and whose second runs its body. An import is a
local variable that the runtime assigns, so the body needs no rewriting to use it.
"""

import posixpath
import re
from dataclasses import dataclass, field

import orjson
import tree_sitter_javascript
from tree_sitter import Language, Node, Parser

from playhall.assets.scopes import VARIABLES, bound, declared, short_names, text_of

RUNTIME = "playhall/modules.js"
_LANGUAGE = Language(tree_sitter_javascript.language())
_SELF = "$$module"
_FUNCTIONS = {
    "arrow_function",
    "function_declaration",
    "function_expression",
    "generator_function",
    "generator_function_declaration",
    "method_definition",
}
_ASSIGNMENTS = {"assignment_expression", "augmented_assignment_expression", "update_expression"}
_REPLACED = {"meta_property", "import", "for_in_statement"}
_GOES_ON, _CLOSES = frozenset(";,{([\n"), frozenset(")]}")
# The ends of two tokens that would be read as one, or as the start of a comment.
_NEEDS_SPACE = re.compile(r"([\w$\\#]|[^\0-\x7f]){2}|\+\+|--|/[/*\w]|\d\.|<!|->")


@dataclass(frozen=True)
class Module:
    """``imports`` has the names that it takes from each module. ``stars`` are ``export *``'s."""

    code: str
    imports: dict[str, list[str]] = field(default_factory=dict)
    exports: list[str] = field(default_factory=list)
    stars: list[str] = field(default_factory=list)


class _Unsupported(Exception):
    """The browser will have to load this module by itself."""


def compile_module(name: str, source: bytes) -> Module | None:
    """``name`` is its path in static/. None for a mistake, or what only a browser can run."""
    root = Parser(_LANGUAGE).parse(source).root_node
    try:
        return None if root.has_error else _Compiler(name, source, root).module()
    except (_Unsupported, RecursionError, UnicodeDecodeError):
        return None


class _Compiler:
    def __init__(self, name: str, source: bytes, root: Node) -> None:
        self._source_text = source
        self._name = name
        self._root = root
        self._imports: dict[str, list[tuple[str, str]]] = {}  # module: [(its name or *, ours)]
        self._exports: dict[str, str] = {}  # public name: ours
        self._stars: list[str] = []
        self._variables: set[str] = set()  # exports that can be assigned
        self._short: dict[str, str] = {}
        self._depth = 0  # of functions
        self._output = [";"]
        self._read = 0  # how far into the source

    def module(self) -> Module:
        if self._name == RUNTIME:
            self._write(self._root)
            return Module("".join(self._output[1:]))
        statements = [self._declare(statement) for statement in self._root.named_children]
        body = [statement for statement in statements if statement]
        exported = set(self._exports.values())
        for statement in body:
            if statement.child_count and statement.children[0].type in {"let", "var"}:
                self._variables.update(exported.intersection(declared(statement)))
        imported = [ours for names in self._imports.values() for _, ours in names]
        self._short = short_names(body, imported)
        for statement in body:
            self._write_statement(statement, exported)
        imports = {
            source: [theirs for theirs, _ in names if theirs != "*"]
            for source, names in self._imports.items()
        }
        code = f"{self._header(imported)}{''.join(self._output)}\n}})]\n"
        return Module(code, imports, list(self._exports), self._stars)

    def _header(self, imported: list[str]) -> str:
        def short(name: str) -> str:
            return self._short.get(name, name)

        setters = [
            f"[{_quoted(source)},{_setter([(theirs, short(ours)) for theirs, ours in names])}]"
            for source, names in self._imports.items()
        ]
        getters = [f"{name}:()=>{short(ours)}" for name, ours in self._exports.items()]
        forwards = self._stars or set(imported) & set(self._exports.values())
        # The parentheses tell an engine to compile it at once, and not to read it twice.
        return (
            f"[{_quoted(self._name)},(function*({_SELF}){{"
            + (f"var {','.join(map(short, imported))};" if imported else "")
            + f"yield {_SELF}.declare([{','.join(setters)}],{{{','.join(getters)}}}"
            + (f",{_quoted(self._stars)})" if forwards else ")")
        )

    def _declare(self, statement: Node) -> Node | None:
        """Note what it imports or exports, and give what is left of it to run."""
        if statement.type == "import_statement":
            self._declare_import(statement)
            return None
        if statement.type != "export_statement":
            return None if statement.type == "hash_bang_line" else statement
        is_default = any(child.type == "default" for child in statement.children)
        if declaration := statement.child_by_field_name("declaration"):
            for name in declared(declaration):
                self._exports["default" if is_default else name] = name
            return declaration
        if is_default:
            self._exports["default"] = "$$default"
            return statement
        self._declare_export_list(statement)
        return None

    def _declare_import(self, statement: Node) -> None:
        names = self._imports.setdefault(self._source(statement), [])
        for part in _parts(statement, "import_clause"):
            if part.type == "identifier":
                names.append(("default", text_of(part)))
            elif part.type == "namespace_import":
                names.append(("*", text_of(part.named_children[-1])))
            else:
                names += [_renaming(each) for each in part.children if "specifier" in each.type]

    def _declare_export_list(self, statement: Node) -> None:
        pairs = [_renaming(each) for each in _parts(statement, "export_clause")]
        if not statement.child_by_field_name("source"):
            self._exports |= {public: ours for ours, public in pairs}
            return
        names = self._imports.setdefault(source := self._source(statement), [])
        pairs += [("*", text_of(each)) for each in _parts(statement, "namespace_export")]
        if any(child.type == "*" for child in statement.children):
            self._stars.append(source)
        for theirs, public in pairs:
            ours = self._exports[public] = f"$${len(self._exports)}"
            names.append((theirs, ours))

    def _source(self, statement: Node) -> str:
        specifier = text_of(statement.child_by_field_name("source"))[1:-1]
        if any(child.type == "import_attribute" for child in statement.children):
            raise _Unsupported
        if specifier.startswith(("./", "../")):
            return posixpath.normpath(posixpath.join(posixpath.dirname(self._name), specifier))
        if specifier.startswith("/static/"):
            return specifier.removeprefix("/static/")
        raise _Unsupported

    def _write_statement(self, statement: Node, exported: set[str]) -> None:
        if statement.type == "export_statement":
            self._emit("const $$default=")
            self._write(statement.child_by_field_name("value") or statement, same_line=True)
        else:
            self._write(statement)
        if statement.type == "comment" or statement.type in _FUNCTIONS:
            return
        if self._output[-1] != ";":
            self._emit(";")
        # In a cycle, an importer has run already, and this module may be about to call it.
        if exported.intersection(declared(statement)):
            self._output += [f"{_SELF}.publish()", ";"]

    def _write(self, node: Node, *, same_line: bool = False) -> None:
        """Its tokens, without comments or needless space."""
        kind, start = node.type, node.start_byte
        if kind == "comment":
            if (text := text_of(node)).startswith("/*!") or "@license" in text:
                self._output.append(f" {text}\n")
            return
        # A line's end may stand for a semicolon, so it stays unless there is plainly more to come.
        if start > self._read and not same_line and self._output[-1] not in _GOES_ON:
            has_line_end = self._source_text.find(b"\n", self._read, start) >= 0
            if has_line_end and kind not in _CLOSES:
                self._output.append("\n")
        self._read = start
        if kind in _REPLACED and (replacement := self._replacement(node)):
            self._emit(replacement)
        elif kind in VARIABLES:
            short = self._short.get(name := text_of(node), name)
            self._emit(short if kind == "identifier" or short == name else f"{name}:{short}")
        elif kind == "template_string":
            self._write_template(node)
        elif kind == "await" and not self._depth:
            raise _Unsupported
        elif kind in {"string", "regex"} or not node.child_count:
            self._emit(self._source_text[start : node.end_byte].decode())
        else:
            self._write_children(node, kind)
        self._read = node.end_byte

    def _replacement(self, node: Node) -> str | None:
        if self._name == RUNTIME:
            return None
        if node.type == "meta_property":
            return f"{_SELF}.meta" if node.children[0].type == "import" else None
        if node.type == "import":
            arguments = node.next_named_sibling
            if arguments and any(part.type == "," for part in arguments.children[:-2]):
                raise _Unsupported  # it has import attributes
            return f"{_SELF}.import"
        if self._assigns_export(node):
            raise _Unsupported  # as a loop's variable
        return None

    def _write_children(self, node: Node, kind: str) -> None:
        is_function = kind in _FUNCTIONS
        is_change = kind in _ASSIGNMENTS and self._assigns_export(node)
        self._depth += is_function
        if is_change:
            self._emit(f"{_SELF}.publish(")
        for child in node.children:
            self._write(child)
        if is_change:
            self._emit(")")
        self._depth -= is_function

    def _write_template(self, node: Node) -> None:
        source, written = node.text or b"", 0
        for part in node.children:
            if part.type == "template_substitution":
                self._output.append(source[written : part.start_byte - node.start_byte].decode())
                self._output.append("${")
                for inner in part.named_children:
                    self._write(inner, same_line=True)
                written = part.end_byte - node.start_byte - 1
        self._output.append(source[written:].decode())

    def _assigns_export(self, node: Node) -> bool:
        if not self._variables or node.child_by_field_name("kind"):
            return False
        target = node.child_by_field_name("left") or node.child_by_field_name("argument")
        return bool(self._variables.intersection(bound(target)))

    def _emit(self, token: str) -> None:
        if token:
            if _NEEDS_SPACE.match(self._output[-1][-1] + token[0]):
                self._output.append(" ")
            self._output.append(token)


def _parts(statement: Node, clause: str) -> list[Node]:
    found = [child for child in statement.children if child.type == clause]
    return [part for each in found for part in each.named_children if part.type != "comment"]


def _renaming(specifier: Node) -> tuple[str, str]:
    name = text_of(specifier.child_by_field_name("name"))
    return name, text_of(specifier.child_by_field_name("alias")) or name


def _setter(names: list[tuple[str, str]]) -> str:
    picked = [a if a == b else f"{a}:{b}" for a, b in names if a != "*"]
    targets = [ours for theirs, ours in names if theirs == "*"] + [f"{{{','.join(picked)}}}"]
    return f"$$=>({'='.join(targets)}=$$)"


def _quoted(value: object) -> str:
    return orjson.dumps(value).decode()
