"""How a definition differs from its look-alikes: a call that only it lacks, a registration that only it misses."""

from __future__ import annotations

import re

from cidx.facts.files import File
from cidx.facts.model import CALL, CALLABLE_KINDS, IMPORT, READ, Definition, Flag
from cidx.index.store.snapshot import Snapshot
from cidx.index.terms.stems import parts_of
from cidx.index.terms.words import word_keys
from cidx.query.search.hits import Hit

_LEAST_SIBLINGS = 2  # one other is no pattern
_MOST_SIBLINGS = 30
_MOST_FILES = 6
_CALL = re.compile(r"([^\W\d]\w*)!?\(|@(?:\w+\.)*(\w+)")
_STEP = re.compile(r"\s*(?:@(?:\w+\.)*(\w+)|(?:(?:await|defer|if|not|unless) |[!(])*(?:[\w$]+(?:\.|->|::))*(\w+)!?\()")
_UNTELLING_PARTS = frozenset({"get", "set", "is", "has", "to", "as", "from", "test", "new"})


def contrasts(snapshot: Snapshot, hit: Hit) -> tuple[list[str], Hit | None]:
    """Remarks on the hit, and the place to compare it with."""
    definitions = snapshot.outline(hit.file).definitions
    subject = definitions[hit.definition]
    for family in _families(snapshot, hit):
        if found := _missing_call(snapshot, hit.file, subject, family):
            name, line = found
            remark = f"{subject.name} does not call {name}, as {_named(family)} do."
            return [remark], _comparison(snapshot, hit.file, line, f"calls {name}")
        if place := _missing_registration(snapshot, hit.file, subject, family):
            file, line = place
            remark = f"{subject.name} is never registered, as {_named(family)} are in {file.path}."
            return [remark], _comparison(snapshot, file, line, f"registers {family[0].name}")
    return [], None


def _families(snapshot: Snapshot, hit: Hit) -> list[list[Definition]]:
    """The functions beside it whose names start as its own does, and those whose names end so."""
    outline = snapshot.outline(hit.file)
    subject = outline.definitions[hit.definition]
    parts = parts_of(subject.name)
    if subject.kind not in CALLABLE_KINDS or len(parts) < 2:
        return []
    others = [
        other
        for other in map(outline.definitions.__getitem__, outline.children(subject.parent))
        if (other.kind, other.owner) == (subject.kind, subject.owner)
        and other.name != subject.name
        and not other.flags & Flag.DECLARATION
    ]
    families = [
        [other for other in others if parts[end] in other.name.lower() and _shares(other.name, parts[end], end)]
        for end in (0, -1)
        if parts[end] not in _UNTELLING_PARTS
    ]
    return [family for family in families if _LEAST_SIBLINGS <= len({each.name for each in family}) <= _MOST_SIBLINGS]


def _shares(name: str, part: str, end: int) -> bool:
    parts = parts_of(name)
    return len(parts) > 1 and parts[end] == part


def _missing_call(
    snapshot: Snapshot, file: File, subject: Definition, family: list[Definition]
) -> tuple[str, int] | None:
    """A function of this repository that all of them call, or are decorated with, and the first line that does."""
    lines = snapshot.lines(file)
    own = _calls(lines, subject)
    shared = set.intersection(*(_steps(lines, sibling) for sibling in family))
    names = {subject.name, *(sibling.name for sibling in family)}
    if (names - {subject.name}) & own:
        return None  # it hands the work to one of them
    for name in sorted(shared - own - names, key=lambda name: (-len(name), name)):
        used = [use.line for use in snapshot.body(file).uses(name) if use.kind in (CALL, READ)]
        firsts = [next((line for line in used if each.start_line <= line <= each.end_line), 0) for each in family]
        if all(firsts) and _is_telling(snapshot, name, len(family)):
            return name, firsts[0]
    return None


def _calls(lines: list[str], definition: Definition) -> set[str]:
    source = "\n".join(lines[definition.start_line - 1 : definition.end_line])
    return {called or decorator for called, decorator in _CALL.findall(source)}


def _steps(lines: list[str], definition: Definition) -> set[str]:
    """The calls that are made for their effect or as a guard, and decorators. Those for a value differ freely."""
    matches = map(_STEP.match, lines[definition.start_line - 1 : definition.end_line])
    names = {match[1] or match[2] for match in matches if match}
    return {name for name in names if not name.startswith(("get", "is"))}


def _is_telling(snapshot: Snapshot, name: str, siblings: int) -> bool:
    """Two functions share `len` or `append` by chance. A longer name, or one defined just once here, is a habit."""
    definers = len(snapshot.defining(name))
    return definers == 1 or (len(parts_of(name)) > 1 and (definers > 0 or siblings > _LEAST_SIBLINGS))


def _missing_registration(
    snapshot: Snapshot, home: File, subject: Definition, family: list[Definition]
) -> tuple[File, int] | None:
    """A file that passes all of them around as values, when no source uses the subject at all."""
    keys = [key for sibling in family for key in word_keys(sibling.name)]
    holders = snapshot.files_of(snapshot.posted("words", keys)) if keys else []
    for file in [file for file in holders if file.role in ("source", "config")][:_MOST_FILES]:
        body = snapshot.body(file)
        lines = [next((use.line for use in body.uses(each.name) if use.kind == READ), 0) for each in family]
        if all(lines):
            return None if _is_used(snapshot, home, subject) else (file, lines[0])
    return None


def _is_used(snapshot: Snapshot, home: File, subject: Definition) -> bool:
    files = [file for file in snapshot.mentioning(subject.name) if file.role not in ("test", "docs")]
    if len(files) > _MOST_FILES or any(file.role == "config" and file != home for file in files):
        return True
    return any(use.kind != IMPORT for file in files for use in snapshot.body(file).uses(subject.name))


def _named(family: list[Definition]) -> str:
    if len(family) == _LEAST_SIBLINGS:
        return f"its siblings {family[0].name} and {family[1].name}"
    return f"its siblings {family[0].name}, {family[1].name} and {len(family) - 2} more"


def _comparison(snapshot: Snapshot, file: File, line: int, remark: str) -> Hit:
    definition = snapshot.outline(file).enclosing(line)
    return Hit(file, definition, line, 0.0, "medium", (remark,), related_as="comparison", remark=remark)
