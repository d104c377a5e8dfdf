"""The second opinion: a language's rules again, with the declarations of installed libraries in place of their names.

What the project's own code and the frameworks' plugins settle stands. Libraries only fill in what those leave open.
"""

from __future__ import annotations

from msgspec import Struct
from msgspec.structs import astuple, replace

from cidx.facts.expressions import Expr, Member, Name
from cidx.facts.files import File
from cidx.facts.model import TYPE_KINDS, Use
from cidx.semantics import calls, evaluation, members, verdicts
from cidx.semantics.ancestry import ancestry
from cidx.semantics.db import Db
from cidx.semantics.ecosystems import Ecosystem
from cidx.semantics.profile import Profile
from cidx.semantics.referents import value_of_meaning
from cidx.semantics.types import is_alias
from cidx.semantics.values import (
    UNKNOWN,
    Access,
    Callable,
    CallSite,
    Foreign,
    Library,
    Meaning,
    Module,
    Object,
    Overloaded,
    Referent,
    Symbol,
    Text,
    Type,
    Unknown,
    Value,
    head,
    options_of,
    symbols_in,
    union,
    with_confidence,
)

_DEEPEST = 8


def informed_profile(own: Profile[Db], ecosystem: Ecosystem) -> Profile[Db]:
    rules = _Rules(ecosystem.adapt(own), ecosystem)
    return replace(
        rules.base,
        evaluate=rules.evaluate,
        refer=rules.refer,
        member=rules.member,
        call=rules.call,
        definition=rules.definition,
        meaning_of_use=rules.meaning_of_use,
    )


class _Rules(Struct, frozen=True):
    base: Profile[Db]
    ecosystem: Ecosystem

    def evaluate(self, db: Db, file: File, expr: Expr) -> Value | None:
        if file.store:
            return self.base.evaluate(db, file, expr)
        first = db.uninformed().value(file, expr)
        if all(map(_is_settled, options_of(first))):
            return first
        second = self.base.evaluate(db, file, expr) or evaluation.plain_value(db, file, expr)
        return first if _says_more(first, second) else second

    def refer(self, db: Db, file: File, expr: Expr) -> Meaning | None:
        if file.store:
            return self.base.refer(db, file, expr)
        first = db.uninformed().meaning(file, expr)
        if first and all(each.symbol and not (each.holder and each.holder.arguments) for each in first):
            return first
        told = self.base.refer(db, file, expr)
        second = evaluation.plain_meaning(db, file, expr) if told is None else told
        if any(each not in symbols_in(second) for each in symbols_in(first)):
            return first
        is_named = any(isinstance(each.value, Library) for each in first) and not any(map(_is_found, second))
        return first if is_named or all(map(is_open, second)) else second

    def member(self, db: Db, receiver: Value, access: Access) -> Meaning:
        """A type that goes by its name, as the built-in ones do, has the members that its declaration gives it."""
        told = self.base.member(db, receiver, access)
        found = members.plain_member(db, receiver, access) if told is None else told
        if not isinstance(receiver, Object | Foreign) or symbols_in(found):
            return found
        for ancestor in ancestry(db, receiver):
            holder = self._as_declared(db, access.file, ancestor) if isinstance(ancestor, Foreign) else None
            declared = members.on(db.of(holder.symbol.file), holder, access) if holder else ()
            if real := [replace(each, receiver=receiver) for each in declared if each.symbol]:
                return (*real, *filter(is_open, found))
        return found

    def _as_declared(self, db: Db, file: File | None, value: Foreign) -> Object | None:
        symbols = symbols_in(self._declared(db, file, value.name))
        kinds = (each for each in symbols if each.definition.kind in TYPE_KINDS and not is_alias(db, each))
        return next((Object(each, value.arguments) for each in kinds), None)

    def _declared(self, db: Db, file: File | None, name: str) -> Meaning:
        found = db.memo.get(("declared", db, file, name), Meaning(), self.ecosystem.declared, db, file, name)
        return tuple(filter(_is_found, found))

    def call(self, db: Db, callee: Value, site: CallSite) -> Value:
        """What comes back may be anything if its type is only inferred, or if the library was handed ours."""
        result = self.base.call(db, callee, site) or calls.plain_call(db, callee, site)
        if isinstance(callee, Library) and _says_little(result):
            declared = value_of_meaning(db, self._declared(db, site.file, callee.name))
            told = UNKNOWN if isinstance(declared, Library) else db.call(declared, site)
            return result if isinstance(told, Unknown) else told
        if site.file.store or isinstance(result, Unknown) or not _mentions(callee, in_library=True):
            return result
        functions = callee.options if isinstance(callee, Overloaded) else (callee,)
        is_inferred = any(isinstance(each, Callable) and each.function.returns is None for each in functions)
        given = (db.value(site.file, each) for each in site.arguments)
        kinds = (db.typed(site.file, each) for each in site.type_arguments)
        is_doubtful = is_inferred or holds_ours(callee) or any(map(holds_ours, given)) or any(map(holds_ours, kinds))
        return union((result, UNKNOWN)) if is_doubtful else result

    def definition(self, db: Db, symbol: Symbol) -> Value | None:
        """A library's variable that declares no type may be given any value by its users."""
        told = self.base.definition(db, symbol)
        if not symbol.file.store or symbol.definition.kind not in ("field", "variable", "method"):
            return told
        value, shape = told or evaluation.plain_definition(db, symbol), db.shape(symbol)
        is_declared = shape.type is not None or (shape.function is not None and shape.function.returns is not None)
        is_data = any(isinstance(each, Object | Foreign | Text) for each in options_of(value))
        return union((value, UNKNOWN)) if is_data and not is_declared else value

    def meaning_of_use(self, db: Db, file: File, use: Use) -> Meaning:
        told = self.base.meaning_of_use(db, file, use)
        found = verdicts.plain_meaning_of_use(db, file, use) if told is None else told
        return tuple(real for each in found for real in self._behind(db, file, use, each) or (each,))

    def _behind(self, db: Db, file: File, use: Use, referent: Referent) -> Meaning:
        """The definition of what the language knows by its name or from a table."""
        value, receiver, written = referent.value, referent.receiver, use.target
        if referent.symbol or referent.declared_at or is_open(referent):
            return ()
        if isinstance(value, Library) and (named := self._declared(db, file, value.name)):
            return with_confidence(named, "import")
        if receiver is None or not isinstance(written, Name | Member):
            return ()
        holders = (Foreign(receiver.name) if isinstance(receiver, Library) else receiver, Foreign(referent.declared_by))
        found = (db.member(holder, written.name, file=file) for holder in holders[: 1 + bool(referent.declared_by)])
        real = (tuple(each for each in meaning if each.symbol and each.symbol.file.store) for meaning in found)
        return next(filter(None, real), ())


def is_open(referent: Referent) -> bool:
    return referent.symbol is None and isinstance(referent.value, Unknown)


def _is_found(referent: Referent) -> bool:
    return referent.symbol is not None or isinstance(referent.value, Module)


def holds_ours(value: Value) -> bool:
    """Whether some part of a value is known to be the repository's."""
    return _mentions(value, in_library=False)


def _mentions(part: object, in_library: bool, depth: int = _DEEPEST) -> bool:
    """A language's or a plugin's own kind of value is looked through like any other."""
    if isinstance(part, Symbol | File):
        file = part.file if isinstance(part, Symbol) else part
        return bool(file.store) if in_library else not file.store and file.id >= 0
    if isinstance(part, Unknown):
        return False
    parts = part if isinstance(part, tuple) else astuple(part) if isinstance(part, Value) else ()
    return depth > 0 and any(_mentions(each, in_library, depth - 1) for each in parts)


def _is_settled(value: Value) -> bool:
    match value:
        case Type():
            return _is_settled(value.instance)
        case Object():
            return not value.arguments
        case Callable():
            return not value.bindings and value.file.id >= 0
    return isinstance(value, Text | Module)


def _says_more(first: Value, second: Value) -> bool:
    if all(isinstance(each, Unknown) for each in options_of(second)):
        return not isinstance(first, Unknown)
    if not holds_ours(first):
        return False
    heads = [head(each) for each in options_of(second)]
    is_lost = any(isinstance(each, Object) and each.symbol not in heads for each in options_of(first))
    return is_lost or not holds_ours(second)


def _says_little(result: Value) -> bool:
    return not holds_ours(result) and not isinstance(result, Type) and not getattr(result, "arguments", ())
