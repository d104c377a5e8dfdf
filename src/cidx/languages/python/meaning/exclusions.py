"""What rules out a member on an unknown receiver, whoever the callers are and whatever they pass."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cidx.facts.expressions import Expr, Local, Member, ParameterOf
from cidx.facts.files import File
from cidx.facts.model import WRITE, Flag, Use
from cidx.languages.python.meaning.classes import metaclass
from cidx.languages.python.meaning.members import has_dynamic_members, is_closed
from cidx.languages.python.meaning.statements import run_before
from cidx.languages.python.meaning.writes import may_land_on, writes_to
from cidx.semantics.ancestry import is_open
from cidx.semantics.db import Db
from cidx.semantics.flow.origins import origins
from cidx.semantics.flow.view import relatives
from cidx.semantics.overrides import reaches
from cidx.semantics.types import present
from cidx.semantics.values import Meaning, Object, Referent, Symbol, Target, Unknown, Value, symbols_in
from cidx.semantics.verdicts import is_target

_MOST_DEFINITIONS = 24  # of one attribute's name
_MEMBER = re.compile(r"\w\.(\w+)")
_SETTING_ANY = ("setattr", "__setattr__", "__dict__", "vars")


def rules_out(db: Db, target: Target, file: File, use: Use, seen: Referent) -> bool:
    """`seen` is the other member that flow has found there."""
    if not isinstance(use.target, Member) or (owner := db.owner(target.symbol)) is None:
        return False
    if _is_a_stranger(db, db.meaning(file, use.target), owner):
        return True
    sources = list(origins(db, file, use.target.of))
    if sources and all(isinstance(each, Member) and _holds_another(db, each.name, target, seen) for each in sources):
        return True
    if not isinstance(seen.receiver, Object) or is_open(db, seen.receiver.symbol):
        return False
    needed = _read_before(db, file, use.line, use.target.of)
    return any(symbols_in(db.member(seen.receiver, each)) and _lacks(db, owner, each) for each in needed)


def _is_a_stranger(db: Db, meaning: Meaning, owner: Symbol) -> bool:
    """Whether the receiver is the `self` of a mixin, which no class combines with the target's owner."""
    receivers = [each.receiver for each in meaning]
    if not all(isinstance(each, Object) and each.is_self and not has_dynamic_members(db, each) for each in receivers):
        return False
    classes = relatives(db, owner)
    mixins = [each.symbol for each in receivers if isinstance(each, Object)]
    return classes is not None and not any(each in classes or _may_join_any(db, each) for each in mixins)


def _may_join_any(db: Db, mixin: Symbol) -> bool:
    """Whether it is included in a class whose other bases are not known."""
    classes = relatives(db, mixin)
    return classes is None or any(is_open(db, each) for each in classes)


def _holds_another(db: Db, attribute: str, target: Target, seen: Referent) -> bool:
    """Whether all that is put in any attribute of a name is known, and none of it has the target.

    A library's object may have the attribute too, so a class that is no test's stand-in must give what flow has seen.
    """
    if len(db.store.defining(attribute)) > _MOST_DEFINITIONS:
        return False
    like, name = target.symbol.file, target.symbol.name
    named = db.definitions(attribute, like)
    defined = [each for each in named if db.owner(each) or not each.definition.flags & Flag.LOCAL]
    held = [(each.file, db.value_of(each)) for each in defined]
    if not held or any(_may_have(db, value, target) for _, value in held):
        return False
    written = [(each.file, db.value(each.file, each.value)) for each in writes_to(db, attribute, like)]
    real = (each for file, value in (*held, *written) if file.role == "source" for each in db.member(value, name))
    return not any(_may_have(db, value, target) for _, value in written) and any(
        each.symbol == seen.symbol for each in real
    )


def _may_have(db: Db, value: Value, target: Target) -> bool:
    for option in present(db, value):
        for each in db.member(option, target.symbol.name):
            is_unknown = isinstance(each.value, Unknown) and not each.symbol and not is_closed(db, option)
            if is_unknown or is_target(db, target, each) or reaches(db, each, target.symbol):
                return True
    return False


def _read_before(db: Db, file: File, line: int, variable: Expr | None) -> Iterator[str]:
    """The members that a variable must have, or the function would have failed before this line."""
    index = db.outline(file).enclosing(line)
    function = next((each for each in db.enclosing(file, index) if db.shape(each).function), None)
    if function is None or not isinstance(variable, Local | ParameterOf):
        return
    for number, code in run_before(db.store.lines(file), function.definition.line, line):
        for name in _MEMBER.findall(code):
            uses = (each for each in db.body(file).mentions(name).others if each.line == number)
            if any(each.kind != WRITE and each.target == Member(variable, name) for each in uses):
                yield name


def _lacks(db: Db, owner: Symbol, name: str) -> bool:
    """Whether no instance of a class, or of a subclass, can have a member."""
    classes = db.memo.get(("closed relatives", owner), None, _closed_relatives, db, owner)
    if classes is None or any(db.own_members(each, name) for each in classes):
        return False
    return not any(may_land_on(db, each, classes) for each in writes_to(db, name, owner.file))


def _closed_relatives(db: Db, owner: Symbol) -> set[Symbol] | None:
    """None if any of them may have members that its body does not show."""
    classes = relatives(db, owner)
    return None if classes is None or any(_takes_any_member(db, each) for each in classes) else classes


def _takes_any_member(db: Db, kind: Symbol) -> bool:
    if db.shape(kind).decorators or metaclass(db, Object(kind)) or has_dynamic_members(db, Object(kind)):
        return True
    lines = range(kind.definition.start_line, kind.definition.end_line + 1)
    return not all(isinstance(each, Object) for each in db.lineage(kind)) or any(
        use.line in lines for name in _SETTING_ANY for use in db.body(kind.file).uses(name)
    )
