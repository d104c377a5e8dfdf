"""What a use in Java may belong to."""

from __future__ import annotations

from cidx.facts.expressions import Expr, Member, Name, Space, Special
from cidx.facts.files import File
from cidx.facts.model import CALL, IMPORT, READ, TYPE_KINDS, WRITE, Use
from cidx.languages.java import vocabulary as java
from cidx.languages.java.meaning.members import space_of
from cidx.semantics import evident, verdicts
from cidx.semantics.db import Db
from cidx.semantics.overloads import choose
from cidx.semantics.signatures import takes
from cidx.semantics.values import NAME_ONLY, Callable, Foreign, Meaning, Object, Referent, Symbol, Target, Type, Verdict


def meaning_of_use(db: Db, file: File, use: Use) -> Meaning:
    """`new A(x)` uses both the class and one of its constructors."""
    meaning = verdicts.plain_meaning_of_use(db, file, use)
    made = meaning[0].symbol if meaning else None
    if made is None or made.definition.kind not in TYPE_KINDS or (site := verdicts.site_of(db, file, use)) is None:
        return meaning
    kind = Type(Object(made))
    chosen = choose(db, db.signatures(kind), site)
    return (*(Referent(each.symbol, None, meaning[0].confidence, kind) for each in chosen), *meaning)


def judge(db: Db, target: Target, file: File, use: Use) -> Verdict | None:
    """Java reaches Kotlin and Scala through names that their compilers make up: `CartKt`, `INSTANCE`."""
    verdict = verdicts.weigh(db, target, file, use)
    if verdict or target.symbol.file.language == file.language:
        return verdict
    is_known = any(each.symbol or isinstance(each.receiver, Foreign) for each in meaning_of_use(db, file, use))
    return None if is_known else NAME_ONLY


def can_see(db: Db, symbol: Symbol, file: File) -> bool | None:
    """Other files reach a private field through the methods that are generated for it."""

    def has_accessors() -> bool:
        return any(any(plugin.spellings(db, symbol) or ()) for plugin in db.plugins)

    is_exposed = symbol.definition.kind == "field" and db.memo.get((__name__, symbol), False, has_accessors)
    return is_exposed or evident.unless_private(db, symbol, file)


def could_be(db: Db, symbol: Symbol, file: File, use: Use) -> bool:
    """The form of a use tells a method from a field, and the number of its arguments must fit."""
    written = use.target
    form = written.name if isinstance(written, Special) else ""
    if use.kind == IMPORT or form == java.CAPTURED:
        return use.kind == IMPORT
    is_variable = form == java.CASE_LABEL or (isinstance(written, Name | Member) and written.space == Space.VALUE)
    site = verdicts.site_of(db, file, use)
    function = db.value_of(symbol) if symbol.definition.kind == "method" else None
    if isinstance(function, Callable):
        is_call = use.kind == CALL or (use.kind in (READ, WRITE) and not is_variable)
        return is_call and (site is None or takes(db, function.function, site))
    if space_of(Referent(symbol)) == Space.VALUE:
        if _name_in(written) not in ("", symbol.name):  # that of an accessor which is generated for it
            return not is_variable
        return is_variable or bool(symbol.definition.flags & java.COMPONENT and not (site and site.arguments))
    return symbol.definition.parent >= 0 or isinstance(written, Name)


def _name_in(written: Expr | None) -> str:
    inner = written.operands[0] if isinstance(written, Special) and written.operands else written
    return inner.name if isinstance(inner, Name | Member) else ""
