"""The lines that find_references only counts: other symbols, text, and strings that equal the name."""

from __future__ import annotations

from msgspec import Struct

from cidx.facts.files import File
from cidx.facts.model import ROLE_ORDER
from cidx.index.store.snapshot import Snapshot
from cidx.query.references.bindings import local_declarations
from cidx.query.references.occurrences import is_presentation
from cidx.query.references.strings import lines_equal_to, lines_of_code_in_text
from cidx.query.references.survey import Survey

KINDS = ("other", "text", "string")

_MOST_STRINGS_NAMED = 3


class Aside(Struct, frozen=True, gc=False):
    """A line that holds the name, and is neither a use nor a definition."""

    file: File
    line: int
    name: str
    bound_to: str | None = None


def set_aside(snapshot: Snapshot, found: Survey, name: str, kind: str) -> list[Aside]:
    """The lines of one of `KINDS`, source first."""
    lines: list[Aside] = []
    if kind == "other":
        for file, bindings in found.others.items():
            lines += (Aside(file, line, name, each.bound_to) for line, each in bindings.items())
        for file, held in found.locals.items():
            declared = local_declarations(snapshot, file, name)
            lines += (Aside(file, line, name, each.bound_to) for line, each in declared if line in held)
    else:
        for file, held in found.text.items():
            chosen = lines_equal_to(snapshot, file, name, held) if kind == "string" else held
            lines += (Aside(file, line, name) for line in chosen)
    return sorted(lines, key=_reading_order)


def string_notes(strings: list[Aside]) -> tuple[str, ...]:
    return (f"A string equals the name at {_first_few(strings, 'string')}.",) if strings else ()


def code_notes(snapshot: Snapshot, found: Survey, name: str) -> tuple[str, ...]:
    """For code that no rule reads, such as a script that another language puts together."""
    held = ((file, lines_of_code_in_text(snapshot, file, name, lines)) for file, lines in found.text.items())
    code = sorted((Aside(file, line, name) for file, lines in held for line in lines), key=_reading_order)
    return (f"Text that looks like code holds the name at {_first_few(code, 'text')}.",) if code else ()


def _first_few(lines: list[Aside], kind: str) -> str:
    named = ", ".join(f"{each.file.path}:{each.line}" for each in lines[:_MOST_STRINGS_NAMED])
    rest = len(lines) - _MOST_STRINGS_NAMED
    return f"{named} and {rest:,} more (kind={kind})" if rest > 0 else named


def _reading_order(aside: Aside) -> tuple[bool, int, str, int]:
    return is_presentation(aside.file), ROLE_ORDER[aside.file.role], aside.file.path, aside.line
