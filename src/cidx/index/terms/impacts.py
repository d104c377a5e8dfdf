"""The concept posting's keys: a term's id and one byte, its impact, that says how strongly the file holds it."""

from __future__ import annotations

from typing import NamedTuple

TEXT_LEVELS = 7  # the low three bits: BM25's saturated frequency, in sevenths
IN_A_NAME = 8
IN_FOLDER = 16
IN_FILE_NAME = 32

# A file's keys may not depend on other files, so its length is set against a usual one and not the mean.
USUAL_LENGTH = 1500
SATURATION = 2.0
LENGTH_SHARE = 0.6


class Impact(NamedTuple):
    text: float
    in_a_name: bool
    in_folder: bool
    in_file_name: bool


def half_saturation(length: int) -> float:
    """How many lines of a file of this length must hold a term for it to earn half of its weight."""
    return SATURATION * (1 - LENGTH_SHARE + LENGTH_SHARE * length / USUAL_LENGTH)


def key_prefix(term: int) -> str:
    return f"{term:08x}"


def impact_of(key: str) -> Impact:
    bits = int(key[8:], 16)
    level = (bits & TEXT_LEVELS) / TEXT_LEVELS
    return Impact(level, bool(bits & IN_A_NAME), bool(bits & IN_FOLDER), bool(bits & IN_FILE_NAME))
