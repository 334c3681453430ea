"""Decode a file by its bytes: editors re-encode a page and leave its `charset` as it was."""

import codecs
import re

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_UTF8_SEQUENCE = re.compile(rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}")


def decode(data: bytes) -> str:
    """The text with LF line ends. Raises UnicodeDecodeError rather than guess at damage."""
    return _decode(data).replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    if re.match(rb"(?:[^\0]\0){4}", data):
        return data.decode("utf-16-le")
    if re.match(rb"(?:\0[^\0]){4}", data):
        return data.decode("utf-16-be")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        # Read as Windows-1252, UTF-8 with a damaged byte would turn into nonsense throughout.
        invalid = data.decode("utf-8", "replace").count("\ufffd")
        if len(_UTF8_SEQUENCE.findall(data)) >= invalid:
            raise
        return data.decode("windows-1252")
