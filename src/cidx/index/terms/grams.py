"""A file's n-gram signature, which rules out files that cannot hold a piece of text.

It is a Bloom filter, with one hash, of every run of three and of four bytes of the text in lower case. Its size
is a power of two, and a gram's bit is the top bits of its hash, so one hash serves every size.
"""

from __future__ import annotations

HASH_BITS = 32

_MULTIPLIERS = {4: 0x9E3779B1, 3: 0x85EBCA6B << 8 & 0xFFFFFFFF}  # the shift drops the fourth byte
_FEWEST_BITS, _MOST_BITS = 6, 21  # as exponents
_FULLEST_TO_HALVE = 0.21  # so a signature ends up at most two fifths full
_BYTES_PER_BIT = 4  # at most: a false match costs a scan of the file, so a long, repetitive one stays sparse
_FOLD_TO_ASCII = (("\N{KELVIN SIGN}".encode(), b"k"), ("\N{LATIN SMALL LETTER LONG S}".encode(), b"s"))


def signature(text: bytes) -> bytes:
    import numpy as np  # a command builds no signatures

    text = folded(text) + b"\n"  # so that the last three bytes start a run of four
    exponent = min(max((2 * len(text)).bit_length(), _FEWEST_BITS), _MOST_BITS)
    bits = np.zeros(1 << exponent, dtype=np.bool_)
    grams = np.ndarray((max(0, len(text) - 3),), dtype="<u4", buffer=text, strides=(1,)).copy()
    for multiplier in _MULTIPLIERS.values():
        bits[((grams * np.uint32(multiplier)) >> np.uint32(HASH_BITS - exponent)).astype(np.intp)] = True
    fewest = max(1 << _FEWEST_BITS, 2 * len(text) // _BYTES_PER_BIT)
    while len(bits) > fewest and np.count_nonzero(bits) < _FULLEST_TO_HALVE * len(bits):
        bits = bits.view(np.uint16) != 0
    return np.packbits(bits, bitorder="little").tobytes()


def gram_hashes(text: bytes) -> list[int]:
    """Each distinct gram's hash, the longer grams first."""
    text = folded(text)
    grams = (text[start : start + size] for size in _MULTIPLIERS for start in range(len(text) - size + 1))
    return [
        int.from_bytes(gram, "little") * _MULTIPLIERS[len(gram)] % (1 << HASH_BITS) for gram in dict.fromkeys(grams)
    ]


def folded(text: bytes) -> bytes:
    """Two letters outside ASCII match ASCII ones when case is ignored."""
    if not text.isascii():
        for letter, plain in _FOLD_TO_ASCII:
            text = text.replace(letter, plain)
    return text.lower()
