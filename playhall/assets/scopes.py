"""Which variables a piece of JavaScript declares, and shorter names for them."""

import itertools
import string
from collections import Counter
from collections.abc import Iterator, Sequence

from tree_sitter import Node

VARIABLES = {"identifier", "shorthand_property_identifier", "shorthand_property_identifier_pattern"}
_SCOPES = {
    "statement_block",
    "for_statement",
    "for_in_statement",
    "catch_clause",
    "arrow_function",
    "function_declaration",
    "function_expression",
    "method_definition",
}


def short_names(statements: Sequence[Node], imported: Sequence[str]) -> dict[str, str]:
    """A new name for each that is the module's own wherever it is used.

    No two get the same one, so every scope stays as it was. A declaration that is overlooked here
    only makes its name look like a global's, which is kept. So is a class's.
    """
    uses = Counter(imported)
    kept: set[str] = set()

    def visit(node: Node, own: frozenset[str]) -> None:
        kind = node.type
        if kind in VARIABLES:
            uses[name := text_of(node)] += 1
            if name not in own:
                kept.add(name)
        elif kind == "class_declaration":
            kept.update(declared(node))
        elif kind in _SCOPES:
            own = own.union(_declared_in(node))
        for child in node.named_children:
            visit(child, own)

    top = frozenset(imported).union(*map(declared, statements))
    for statement in statements:
        visit(statement, top)
    letters = string.ascii_letters
    # No keyword has a capital.
    pairs = map("".join, itertools.product(string.ascii_uppercase, letters))
    free = (name for name in itertools.chain(letters, pairs) if name not in uses)
    long = [name for name, _ in uses.most_common() if name not in kept and len(name) > 2]
    return dict(zip(long, free, strict=False))


def declared(statement: Node) -> Iterator[str]:
    """The names that a statement declares."""
    if statement.type in {"lexical_declaration", "variable_declaration"}:
        for declarator in statement.named_children:
            yield from bound(declarator.child_by_field_name("name"))
    elif statement.type.endswith("_declaration"):
        yield text_of(statement.child_by_field_name("name"))


def bound(pattern: Node | None) -> Iterator[str]:
    """The variables that a pattern, or a list of parameters, gives values to."""
    if pattern is None:
        return
    if pattern.type in VARIABLES:
        yield text_of(pattern)
    elif pattern.type.endswith(("_pattern", "parenthesized_expression", "formal_parameters")):
        inner = pattern.child_by_field_name("value") or pattern.child_by_field_name("left")
        for part in [inner] if inner else pattern.named_children:
            yield from bound(part)


def text_of(node: Node | None) -> str:
    """Its source."""
    return (node.text or b"").decode() if node else ""


def _declared_in(scope: Node) -> Iterator[str]:
    for field in ("parameter", "parameters"):
        yield from bound(scope.child_by_field_name(field))
    if scope.child_by_field_name("kind"):
        yield from bound(scope.child_by_field_name("left"))
    for statement in scope.named_children:
        yield from declared(statement)
