"""Makes a style sheet fit to be joined to others."""

import posixpath
import re

_STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
_PARTS = re.compile(
    rf"""\burl\(\s*(?P<url>{_STRING}|[^\s"')]*)\s*\)|(?P<string>{_STRING})"""
    r"|(?P<space>(?:\s|/\*(?!!).*?\*/)+)",
    re.DOTALL | re.IGNORECASE | re.ASCII,
)
# These count only at the top of a file, or name files without url().
_STANDS_ALONE = re.compile(r"@import|@namespace|@charset|image-set\(", re.IGNORECASE)
_NOT_RELATIVE = re.compile(r"[a-z][\w+.-]*:|/|#|$", re.IGNORECASE)


def compile_sheet(name: str, source: bytes) -> str | None:
    """Without comments, and with addresses from the top of static/. None if it must stand alone."""

    def rewrite(part: re.Match[str]) -> str:
        if part["space"]:
            return " " if part["space"][0].isspace() or part["space"][-1].isspace() else "/**/"
        quote = part["url"][0] if part["url"] and part["url"][0] in "\"'" else ""
        address = (part["url"] or "").strip(quote)
        if _NOT_RELATIVE.match(address):
            return part[0]
        return f"url({quote}{posixpath.join(posixpath.dirname(name), address)}{quote})"

    sheet = _PARTS.sub(rewrite, source.decode("utf-8-sig", "replace")).strip()
    # An open block would swallow the sheets after it.
    is_whole = sheet.count("{") == sheet.count("}") and sheet.count("/*") == sheet.count("*/")
    return f"{sheet}\n" if is_whole and not _STANDS_ALONE.search(sheet) else None
