"""Replaces a page's script and style sheet tags with those of their bundles."""

import re

from playhall.assets.build import Build, Groups, bundle_name

# What is inside the first kinds is not loaded. Text that a template escapes can match none.
_TAG = re.compile(
    r"<!--.*?-->|<(template|noscript|style)\b.*?</\1>|<script\b[^>]*>.*?</script>"
    r"|<(?:link|meta)\b[^>]*>",
    re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""\s([\w-]+)(?:=(?:"([^"]*)"|'([^']*)'|([^\s>]*)))?""")
_SCRIPT = '<script type="module" src="{}"></script>'
_EARLY_SCRIPT = '<script type="module" async src="{}"></script>'
_SHEET = '<link rel="stylesheet" href="{}">'
# By its attributes besides the address. A tag with any others is left as it is.
_FORMS = {
    frozenset({("type", "module")}): _SCRIPT,
    frozenset({("type", "module"), ("async", "")}): _EARLY_SCRIPT,
    frozenset({("rel", "stylesheet")}): _SHEET,
}


def bundle_page(page: str, static_url: str, build: Build) -> tuple[str, list[str]]:
    """The page, and its bundles' names.

    Module scripts that stand side by side share a bundle, so pages with one layout share some.
    Style sheets share one for as long as that keeps their order.
    """
    top = f"{static_url}@{build.version}/"
    scripts: list[list[str]] = []
    pieces: list[str | tuple[str, Groups]] = []
    script_run: list[str] | None = None
    sheet_run: list[str] | None = None
    written = 0
    for tag in _TAG.finditer(page):
        between, written = page[written : tag.start()], tag.end()
        pieces.append(between)
        form, name = _read(tag[0], static_url, top, build)
        if form == _EARLY_SCRIPT and scripts:
            form = None  # its bundle would load the earlier ones before their time
        if between.strip() or form != _SCRIPT:
            script_run = None
        if between.strip() or (form is None and "stylesheet" in tag[0].partition(">")[0]):
            sheet_run = None
        if form is None:
            pieces.append(tag[0])
        elif form == _SHEET:
            if sheet_run is None:
                pieces.append((form, [sheet_run := []]))
            sheet_run.append(name)
        else:
            if script_run is None:
                scripts.append(script_run := [])
                pieces.append((form, scripts.copy()))
            script_run.append(name)
            script_run = script_run if form == _SCRIPT else None
    texts = [p if isinstance(p, str) else p[0].format(top + bundle_name(p[1])) for p in pieces]
    names = [bundle_name(piece[1]) for piece in pieces if not isinstance(piece, str)]
    return "".join(texts) + page[written:], names


def _read(tag: str, static_url: str, top: str, build: Build) -> tuple[str | None, str]:
    """Which of the forms it has and the file that it names, if it can be bundled."""
    found = _ATTRIBUTE.findall(tag.partition(">")[0])
    attributes = {name: "".join(values) for name, *values in found}
    address = attributes.pop("src" if tag.startswith("<script") else "href", "")
    name = address.removeprefix(top if address.startswith(top) else static_url)
    form = _FORMS.get(frozenset(attributes.items()))
    if name == address or not build.can_bundle(name) or name.endswith(".css") != (form == _SHEET):
        return None, ""
    return form, name
