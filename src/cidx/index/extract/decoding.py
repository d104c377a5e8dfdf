"""Files as people save them, to UTF-8 with `\\n` line ends."""

from __future__ import annotations

import codecs
import contextlib

from cidx.languages.policy import Language

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_CONTROL_BYTES = bytes(set(range(32)) - set(b"\t\n\v\f\r\x1b\b"))
_SAMPLE = 8192
_BINARY_SIGNATURES = (b"%PDF-",)  # formats that can start with pages of plain text


def without_mark(data: bytes) -> bytes:
    """UTF-8, if the data has a byte-order mark."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace").encode()
    return data


def to_text(data: bytes, language: Language | None) -> bytes | None:
    """None for binary data. It must have been through `without_mark`."""
    is_utf8 = _is_utf8(data)
    if _is_binary(data, trusted=is_utf8 or language is not None):
        return None
    if not is_utf8:
        declared = language.declared_encoding(data) if language and language.declared_encoding else None
        data = _recoded(data, declared)
    return data.replace(b"\r\n", b"\n") if b"\r" in data else data


def _is_utf8(data: bytes) -> bool:
    try:
        return data.isascii() or bool(data.decode())
    except UnicodeDecodeError:
        return False


def _is_binary(data: bytes, trusted: bool) -> bool:
    """What has the name or the encoding of text may hold a few stray NULs."""
    sample = data[:_SAMPLE]
    controls = len(sample) - len(sample.translate(None, _CONTROL_BYTES))
    nuls = data.count(0) if 0 in data else 0
    if trusted:
        return nuls > 2 + len(data) // 200 or controls > 8 + len(sample) // 5
    return nuls > 1 or controls > len(sample) // 20 or data.startswith(_BINARY_SIGNATURES)


def _recoded(data: bytes, declared: str | None) -> bytes:
    """With no encoding declared, line by line, so that one stray byte does not garble a file of UTF-8."""
    if declared:
        with contextlib.suppress(LookupError, ValueError):
            return data.decode(declared).encode()
    return b"\n".join(line if _is_utf8(line) else line.decode("latin-1").encode() for line in data.split(b"\n"))
