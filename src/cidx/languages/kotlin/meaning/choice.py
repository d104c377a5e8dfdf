"""Which candidate a use means: the best of the nearest level that has one to fit it."""

from __future__ import annotations

from collections.abc import Iterable

from msgspec.structs import replace

from cidx.facts.expressions import ANY_PARAMETERS, TRAILING, Expr, Member, Name, Parameter, Space, Spread
from cidx.facts.files import File
from cidx.facts.model import TYPE_KINDS, Flag
from cidx.languages.kotlin.meaning import candidates, library
from cidx.languages.kotlin.meaning.standard import arguments_fit, default_imports
from cidx.semantics.conversions import fit
from cidx.semantics.db import Db
from cidx.semantics.extensions import extended_type
from cidx.semantics.opaque import Lent
from cidx.semantics.overloads import most_specific
from cidx.semantics.referents import value_of_referent
from cidx.semantics.signatures import parameter_for, parameter_of, parameter_type, parameter_types, takes
from cidx.semantics.types import present
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    Access,
    Callable,
    CallSite,
    Fit,
    Foreign,
    Library,
    Meaning,
    Namespace,
    Object,
    Referent,
    Text,
    Type,
    Unknown,
    Value,
    defined_by,
    head,
    meaning_of,
    symbols_in,
    with_confidence,
)


def resolve(db: Db, file: File, expr: Expr | None, site: CallSite | None = None) -> Meaning | None:
    """None for what is no name of a value or a function."""
    if not isinstance(expr, Name | Member) or expr.space == Space.TYPE:
        return None
    return db.memo.get(("resolved", file, expr, site), UNSURE, _resolve, db, file, expr, site)


def _resolve(db: Db, file: File, expr: Name | Member, site: CallSite | None) -> Meaning:
    if isinstance(expr, Name):
        found, unfit = _nearest(db, candidates.of_name(db, file, expr), site, is_implicit=True)
        return found or ((*unfit, *UNSURE) if symbols_in(unfit) else _undefined(db, file, expr))
    meaning: list[Referent] = []
    for receiver, levels in candidates.of_member(db, file, expr):
        found, unfit = _nearest(db, levels, site)
        if not symbols_in(found) and site is not None:
            found = _invoked_on(db, file, receiver, expr.name) or _for_any_value(db, receiver, expr, site) or found
        if found:
            meaning += found
        elif isinstance(receiver, Type) and expr.name == "Companion":
            meaning += meaning_of(receiver)
        elif isinstance(receiver, Foreign | Text | Library | Object) and not symbols_in(unfit):
            meaning += library.unlisted(db, file, library.in_kotlin(receiver), expr.name)
        else:
            meaning += (*unfit, *UNSURE)
    return tuple(meaning) or UNSURE


def on_value(db: Db, file: File, receiver: Value, name: str, site: CallSite) -> Meaning:
    """The function of a name that syntax calls on a value. The catalog's own file sees no extension."""
    seen_from = None if file is library.STANDARD.file else file
    return _nearest(db, candidates.on(db, receiver, Access(name, Space.FUNCTION, seen_from)), site)[0]


def _undefined(db: Db, file: File, name: Name) -> Meaning:
    """A standard type, or a member of a library's receiver. A lambda may have a receiver that is not known."""
    if standard := default_imports(db, file, replace(name, space=Space.TYPE)):
        return standard
    receivers = [each for holder in db.enclosing(file, name.scope) for each in candidates.receivers_in(db, holder)]
    if name.receivers:
        receivers = [each for each in present(db, db.value(file, name.receivers[0])) if isinstance(each, Foreign)]
    inherited = (library.unlisted(db, file, each, name.name) for each in receivers)
    lent = next((each for each in inherited if each[0].value != UNKNOWN), ())
    is_package = name.name in library.PACKAGE_ROOTS or name.name == db.interface(file).package.partition(".")[0]
    if lent and name.name[:1].islower() and not is_package:
        return (replace(lent[0], value=Lent()),)
    return meaning_of(Namespace((name.name,), file))


def _for_any_value(db: Db, receiver: Value, member: Member, site: CallSite) -> Meaning:
    """`let` and its kin have a result even on an unknown receiver, which may yet have a member of that name."""
    found = _nearest(db, library.members(db, UNKNOWN, member.name, member.space), site)[0]
    return (*found, *UNSURE) if found and type(receiver) in (Unknown, Lent) else ()


def _invoked_on(db: Db, file: File, receiver: Value, name: str) -> Meaning:
    """`receiver.block()`, where `block` is a property of this file whose type is a function with a receiver."""
    fields = [each for each in db.named(file, name) if each.definition.kind in ("field", "variable")]
    for field in fields if len(fields) == 1 and isinstance(receiver, Object | Foreign) else ():
        held = db.value_of(field)
        if (
            isinstance(held, Callable)
            and held.function.receiver
            and fit(db, parameter_of(db, held, -1), receiver) is Fit.SUBTYPE
        ):
            return defined_by([field])
    return ()


def _nearest(
    db: Db, levels: Iterable[Meaning], site: CallSite | None, *, is_implicit: bool = False
) -> tuple[Meaning, Meaning]:
    """What is chosen, after the guesses that may come before it; and, as guesses, those that do not fit.

    Two things yield to a farther function that fits: a property that may not be callable at all, and an implicit
    receiver's function whose parameters the catalog does not list.
    """
    guesses: list[Referent] = []
    unfit: list[Referent] = []
    weak: Meaning = ()
    for level in filter(None, levels):
        if level == UNSURE:
            guesses += level
        elif not (best := _best(db, level, site)):
            unfit += level
        elif all(each.confidence == "name-only" for each in best):
            guesses += best
        elif site is not None and all(_is_weak(db, each, is_implicit) for each in best):
            weak = weak or (*best, *guesses)
        elif weak and not symbols_in(best):
            break
        else:
            rivals = with_confidence(
                tuple(each for each in weak if each.symbol and db.shape(each.symbol).type), "name-only"
            )
            return (
                (*with_confidence(best, "name-only"), *weak)
                if weak and not weak[0].symbol
                else (*best, *rivals, *guesses)
            ), ()
    doubtful = with_confidence(tuple(unfit), "name-only")
    return weak or ((*guesses, *UNSURE) if guesses else ()), doubtful


def _is_weak(db: Db, referent: Referent, is_implicit: bool) -> bool:
    value = value_of_referent(db, referent)
    if referent.symbol is None:
        return is_implicit and isinstance(value, Callable) and value.function.parameters == ANY_PARAMETERS
    return isinstance(value, Unknown)


def _best(db: Db, level: Meaning, site: CallSite | None) -> Meaning:
    if site is None:
        return _closest_receivers(db, level)
    ways = {each: _ways(db, each, site) for each in level}
    fitting = {each: [one for one in functions if _applies(db, one, site)] for each, functions in ways.items()}
    able = _closest_receivers(db, tuple(each for each in level if fitting[each]))
    if not able:
        return tuple(each for each in level if not ways[each] or _is_a_type(each))
    if able[0].declared_by:
        return able[-1:]
    best = most_specific(db, [one for each in able for one in fitting[each]], site)
    best = [each for each in best if not any(_has_narrower_arguments(db, other, each, site) for other in best)] or best
    if len(best) > 1 and all(each.function.parameters == best[0].function.parameters for each in best):
        best = [each for each in best if not each.function.type_variables] or best
    return tuple(each for each in able if any(one in best for one in fitting[each]))


def _has_narrower_arguments(db: Db, one: Callable, other: Callable, site: CallSite) -> bool:
    """`Box<Id<T>>` comes before `Box<T>`, for an argument that surely is one."""
    for own, theirs, given in zip(parameter_types(db, one), parameter_types(db, other), site.arguments, strict=False):
        if (
            own != theirs
            and head(own) == head(theirs)
            and arguments_fit(db, theirs, own) is Fit.SUBTYPE != arguments_fit(db, own, theirs)
        ):
            return arguments_fit(db, own, db.value(site.file, given)) is Fit.SUBTYPE
    return False


def _ways(db: Db, referent: Referent, site: CallSite) -> list[Callable]:
    if referent.symbol is None and not referent.declared_by:
        return []
    return db.signatures(as_called(value_of_referent(db, referent), site))


def as_called(callee: Value, site: CallSite) -> Value:
    """A value of a function type may be given its receiver as the first argument."""
    if not isinstance(callee, Callable) or callee.symbol or (function := callee.function).receiver is None:
        return callee
    if len(site.arguments) != len(function.parameters) + 1:
        return callee
    parameters = (Parameter("<receiver>", function.receiver), *function.parameters)
    return replace(callee, function=replace(function, parameters=parameters, receiver=None))


def _is_a_type(referent: Referent) -> bool:
    return referent.symbol is not None and referent.symbol.definition.kind in TYPE_KINDS


def _applies(db: Db, function: Callable, site: CallSite) -> bool:
    """An override has the defaults of what it overrides."""
    taken = [parameter_for(db, function.function, site, position) for position in range(len(site.arguments))]
    if function.symbol is None and any(each not in ("", TRAILING) for each in site.keywords):
        return not function.file.path or function.function.parameters == ANY_PARAMETERS  # catalogs name no parameters
    is_override = function.symbol is not None and function.symbol.definition.flags & Flag.OVERRIDE
    if not (None not in taken if is_override else takes(db, function.function, site)):
        return False
    names = ("",) * (len(taken) - len(site.keywords)) + site.keywords
    for parameter, argument, name in zip(taken, site.arguments, names, strict=True):
        if parameter and isinstance(argument, Spread) and not parameter.variadic:
            return False
        if parameter and parameter.variadic and name == parameter.name != "":
            continue  # it takes the whole array
        if parameter is None or (wanted := parameter_type(db, function, parameter)) == UNKNOWN:
            continue
        given = db.value(site.file, argument)
        is_standard_lambda = function.file is library.STANDARD.file and isinstance(wanted, Callable)
        if fit(db, wanted, given) is Fit.NO or (
            is_standard_lambda and isinstance(given, Object) and not db.signatures(given)
        ):
            return False
    return True


def _closest_receivers(db: Db, level: Meaning) -> Meaning:
    """Of several extensions, those for the narrowest type."""
    if len(level) < 2:
        return level
    wanted = {each: extended_type(db, each.symbol) for each in level if each.symbol and each.confidence != "name-only"}

    if any(each.receiver and head(own) == head(each.receiver) for each, own in wanted.items() if own):
        level = tuple(each for each in level if each.confidence != "name-only")

    def is_narrower(one: Referent, other: Referent) -> bool:
        own, theirs = wanted.get(one), wanted.get(other)
        if not own or not theirs or fit(db, theirs, own) is not Fit.SUBTYPE:
            return False
        if head(own) == head(theirs) and one.receiver and arguments_fit(db, own, one.receiver) is not Fit.SUBTYPE:
            return False
        return fit(db, own, theirs) is not Fit.SUBTYPE

    return tuple(each for each in level if not any(is_narrower(other, each) for other in wanted))
