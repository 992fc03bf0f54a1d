"""From bytes as people save them to a tree of elements, with no DTD ever read."""

import codecs
import re
from typing import TypeAlias, cast

from lxml import etree

from cardtable.limits import Limits
from playhall.phrases import Phrase
from playhall.refusals import Code, Refusal
from playhall.slices import give_way

Element: TypeAlias = etree._Element

_DECLARATION = re.compile(r"\s*<\?xml\s[^>]*\?>")
_ENCODING = re.compile(rb"""\s*<\?xml\s[^>]*?encoding\s*=\s*["']([\w.-]+)""")
_DOCTYPE = re.compile(r"(?:\s|<!--.*?-->|<\?.*?\?>)*+<!DOCTYPE", re.DOTALL | re.IGNORECASE)
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_CHUNK = 16_384


def fault(line: int, element: str, problem: str, code: str = Code.INVALID) -> Refusal:
    """A refusal that says where."""
    return Refusal(
        code, "Line {line}, <{element}>: {problem}", line=line, element=element, problem=problem
    )


def fault_in(element: Element, problem: str, code: str = Code.INVALID) -> Refusal:
    """A ``fault`` at an element."""
    return fault(line_of(element), tag_of(element), problem, code)


def tag_of(element: Element) -> str:
    """Its name, whatever namespace a serialiser has put it in."""
    return element.tag.rpartition("}")[2]


def line_of(element: Element) -> int:
    """From 1."""
    return element.sourceline or 1  # type: ignore[return-value]


def parse(data: bytes | str, deepest: int = Limits.xml_depth) -> Element:
    """The root element, or a refusal."""
    text = (data if isinstance(data, str) else _decode(bytes(data))).lstrip("\ufeff")
    if declaration := _DECLARATION.match(text):
        text = "\n" * declaration[0].count("\n") + text[declaration.end() :]
    if doctype := _DOCTYPE.match(text):
        problem = Phrase("DTDs and entities are refused. Take the DOCTYPE out.")
        raise fault(doctype[0].count("\n") + 1, "!DOCTYPE", problem)
    return _tree(text.encode(errors="surrogatepass"), deepest)


def _tree(utf8: bytes, deepest: int) -> Element:
    parser = etree.XMLPullParser(
        ("start", "end"), encoding="utf-8", remove_comments=True, remove_pis=True
    )
    unclosed: list[Element] = []

    def keep_up() -> None:
        for event, element in parser.read_events():
            if event == "end":
                unclosed.pop()
                continue
            unclosed.append(cast("Element", element))
            if len(unclosed) > deepest:
                problem = Phrase("Nest XML at most {most} levels deep.", most=deepest)
                raise fault_in(unclosed[-1], problem, Code.TOO_LARGE)

    try:
        for start in range(0, len(utf8), _CHUNK):
            parser.feed(utf8[start : start + _CHUNK])
            keep_up()
            give_way()
        return parser.close()
    except etree.XMLSyntaxError as error:
        keep_up()
        reason = re.sub(r", line \d+, column \d+$", "", error.msg).strip()[:200]
        problem = Phrase("This is not well-formed XML: {reason}.", reason=reason)
        tag = tag_of(unclosed[-1]) if unclosed else "GameState"
        raise fault(error.lineno or 1, tag, problem) from error


def _decode(data: bytes) -> str:
    encoding = _encoding_of(data)
    try:
        return data.decode(encoding)
    except (ValueError, LookupError) as error:
        line = data[: getattr(error, "start", 0)].count(b"\n") + 1
        problem = Phrase("This is not {encoding}. Save it as UTF-8.", encoding=encoding[:40])
        raise fault(line, "GameState", problem) from error


def _encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    if b"\0" in data[:2]:
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    declared = match[1].decode().lower() if (match := _ENCODING.match(data)) else ""
    # .NET declares UTF-16 in a string, which is then saved as UTF-8.
    is_one_byte = declared.startswith(("iso", "windows", "cp", "latin"))
    return declared if is_one_byte else "utf-8"
