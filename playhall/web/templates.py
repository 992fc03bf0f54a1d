"""Has Jinja give way to other clients while it compiles or renders a page."""

from collections.abc import Iterator
from typing import Any

from flask import Flask
from jinja2.compiler import CodeGenerator
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from jinja2.runtime import Context

from playhall.slices import give_way_in_background


class _Parsing(Extension):
    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            give_way_in_background()
            yield token


class _Generating(CodeGenerator):
    def write(self, x: str) -> None:
        give_way_in_background()
        super().write(x)


class _Rendering(Context):
    def call(self, function: Any, /, *arguments: Any, **options: Any) -> Any:
        give_way_in_background()
        return super().call(function, *arguments, **options)


def register(app: Flask) -> None:
    """Call it before a template is loaded."""
    app.jinja_env.add_extension(_Parsing)
    app.jinja_env.code_generator_class = _Generating
    app.jinja_env.context_class = _Rendering
