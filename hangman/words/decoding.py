"""From a file's bytes to its text, whatever saved it."""

import codecs
import re
from contextlib import suppress

from playhall.refusals import Code, Refusal

_SIGNATURES = {
    "XLSX, ODS, DOCX, ZIP": rb"PK\x03\x04",
    "XLS, DOC": rb"\xd0\xcf\x11\xe0",
    "PDF": rb"%PDF-",
    "RTF": rb"\{\\rtf",
    "HTML, XML": rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|html|\?xml)",
}
_PICTURE = re.compile(rb"(?s)\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|\0...ftyp|II\*\0|MM\0\*")
# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_OTHER_ALPHABET = re.compile(rb"[\x80-\xff]{3,}")
_LINE_END = re.compile(r"\r\n?|[\v\f\x85\u2028\u2029]")

# What English and Spanish have beyond ASCII, where they have it. A wrong code page gives little.
_LIKELY = re.compile(
    r"(?<![A-Z]{2})[áéíóúüñ](?<!\s.(?=\s))|(?<=[a-z])[èêëïç]|(?<![a-z])[ÁÉÍÓÚÜÑ](?=\w)"
    r"|(?<=[A-Z])[ÁÉÍÓÚ]|\u2019(?=(?:s|t|d|m|ll|re|ve|clock|S|T)\b)|(?<=s)\u2019(?!\w)"
    r"|(?<!\w)[¿¡“•\u2018\u2013—]|[”…\u2019](?!\w)|\xa0(?<![a-z].(?=[a-z]))"
)


def text_of(data: bytes) -> str:
    """The text in ``data``, with LF for every line end. Refuses what is not text."""
    _refuse_documents(data)
    encoding = _wide_encoding(data)
    text = data.decode(encoding, "replace") if encoding else _narrow_text(data)
    text = text.rstrip("\0\x1a").replace("\ufeff", "")
    if len(_CONTROL.findall(text)) * 50 > len(text):
        raise Refusal(Code.INVALID, "That file is not text. Save the words as CSV or plain text.")
    return _LINE_END.sub("\n", text)


def _refuse_documents(data: bytes) -> None:
    if _PICTURE.match(data):
        raise Refusal(Code.INVALID, "That file is a picture. Type or paste the words instead.")
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, data):
            raise Refusal(
                Code.INVALID,
                "That file is a document ({kind}), not plain text. Use Save As or Download to "
                "make a CSV or text (.txt) file, or paste the words.",
                kind=kind,
            )


def _wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32, by its mark or by the zero byte that each Latin letter has."""
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    even, odd = data[::2].count(0), data[1::2].count(0)
    if abs(even - odd) * 4 > len(data):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _narrow_text(data: bytes) -> str:
    with suppress(UnicodeDecodeError):
        return data.decode()
    if sum(map(len, _OTHER_ALPHABET.findall(data))) * 2 > len(data):
        raise Refusal(Code.INVALID, "That file's encoding is not known. Save it as UTF-8.")
    code_page = _code_page(data)
    lines = data.removeprefix(codecs.BOM_UTF8).splitlines()
    return "\n".join(_line(line, code_page) for line in lines)


def _code_page(data: bytes) -> str:
    """Excel's CSV, CSV (Macintosh) or CSV (MS-DOS). In a tie, a lone CR speaks for the Mac."""
    pages = (
        ("cp1252", "mac_roman", "cp850")
        if b"\n" in data or b"\r" not in data
        else ("mac_roman", "cp1252", "cp850")
    )
    return max(pages, key=lambda page: len(_LIKELY.findall(data.decode(page, "replace"))))


def _line(line: bytes, code_page: str) -> str:
    """Lists that were joined together may differ in encoding from line to line."""
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode(code_page, "replace")
