"""Which of several overloads a call means. More than one is left where the arguments cannot tell them apart."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msgspec import Struct

from cidx.facts.model import Flag
from cidx.semantics.ancestry import ancestry, is_open
from cidx.semantics.conversions import fit
from cidx.semantics.db import Db
from cidx.semantics.signatures import parameter_for, parameter_type, parameter_types, takes
from cidx.semantics.values import Callable, CallSite, Fit, Object, Symbol, Value, head

_FEW = 12  # up to this many are compared pair by pair
_WITH_VARARGS = 2  # subtypes are tried first, then conversions, and only then variable arity


class _Attempt(Struct, frozen=True):
    """One overload, tried on the arguments of a call."""

    function: Callable
    wanted: tuple[Value, ...]
    given: tuple[Value, ...]
    fits: tuple[Fit, ...]
    phase: int


def choose(db: Db, options: Sequence[Callable], site: CallSite) -> Sequence[Callable]:
    return options if len(options) < 2 else (db.profile.choose or possible)(db, options, site)


def possible(db: Db, options: Sequence[Callable], site: CallSite) -> Sequence[Callable]:
    """All that the number of arguments and their evident types allow. Stubs hide the implementation behind them."""
    options = _taking(db, _stubs(options), site)
    return options if len(options) < 2 else [each for each in options if _accepts(db, each, site)] or options


def first_fitting(db: Db, options: Sequence[Callable], site: CallSite) -> Sequence[Callable]:
    """The first in the order of writing that may fit."""
    options = _taking(db, _stubs(options), site)
    return options if len(options) < 2 else [next((each for each in options if _accepts(db, each, site)), options[0])]


def most_specific(db: Db, options: Sequence[Callable], site: CallSite) -> Sequence[Callable]:
    """Those that no other is better than, as in Java, C#, Kotlin and C++."""
    if len(options) > _FEW and (likely := _by_an_argument(db, tuple(options), site)):
        best = _best(db, _attempts(db, _taking(db, _accessible(likely, site), site), site))
        if best:
            return best
    options = _taking(db, _accessible(options, site), site)
    return options if len(options) < 2 else _best(db, _attempts(db, options, site)) or options


def most_specific_for(db: Db, options: Sequence[Callable], arguments: Sequence[Value]) -> list[Callable]:
    """As `most_specific`, for arguments that are written nowhere, as with a method reference. Empty if none fits."""
    ways = ((each, way) for each in options for way in _positional_ways(db, each, len(arguments)))
    return _best(db, [_attempt(db, each, *way, arguments) for each, way in ways])


def applies(db: Db, function: Callable, site: CallSite) -> bool:
    """Whether the arguments may fit. `most_specific` gives up no overload when none does."""
    return takes(db, function.function, site) and bool(_best(db, _attempts(db, [function], site)))


def _stubs(options: Sequence[Callable]) -> Sequence[Callable]:
    return [each for each in options if each.symbol and each.symbol.definition.flags & Flag.DECLARATION] or options


def _accessible(options: Sequence[Callable], site: CallSite) -> Sequence[Callable]:
    def is_hidden(symbol: Symbol | None) -> bool:
        return symbol is not None and symbol.file != site.file and bool(symbol.definition.flags & Flag.PRIVATE)

    return [each for each in options if not is_hidden(each.symbol)] or options


def _taking(db: Db, options: Sequence[Callable], site: CallSite) -> Sequence[Callable]:
    return [each for each in options if takes(db, each.function, site)] or options


def _accepts(db: Db, function: Callable, site: CallSite) -> bool:
    return all(
        fit(db, parameter_type(db, function, parameter), db.value(site.file, argument)) is not Fit.NO
        for position, argument in enumerate(site.arguments)
        if (parameter := parameter_for(db, function.function, site, position))
    )


def _by_an_argument(db: Db, options: tuple[Callable, ...], site: CallSite) -> list[Callable]:
    """Passes over those that want a class which an argument is not of, without trying each: a visitor has hundreds."""
    fewest: list[int] | None = None
    for position, argument in enumerate(site.arguments[: len(site.arguments) - len(site.keywords)]):
        given = db.value(site.file, argument)
        if isinstance(given, Object) and not is_open(db, given.symbol):
            empty: dict[Symbol | None, list[int]] = {}
            table = db.memo.get(("overloads", options, position), empty, _by_class, db, options, position)
            classes = (each.symbol for each in ancestry(db, given) if isinstance(each, Object))
            found = [index for each in (None, *classes) for index in table.get(each, ())]
            fewest = found if fewest is None or len(found) < len(fewest) else fewest
    return [options[index] for index in sorted(fewest or ())]


def _by_class(db: Db, options: tuple[Callable, ...], position: int) -> dict[Symbol | None, list[int]]:
    table: dict[Symbol | None, list[int]] = {}
    for index, function in enumerate(options):
        wanted = next(iter(parameter_types(db, function)[position:]), None)
        symbols = db.declarations(wanted.symbol) if isinstance(wanted, Object) else (None,)
        for symbol in symbols:
            table.setdefault(symbol, []).append(index)
    return table


def _attempts(db: Db, options: Sequence[Callable], site: CallSite) -> list[_Attempt]:
    db.store.checkpoint()
    given = [db.value(site.file, each) for each in site.arguments]
    ways = ((each, way) for each in options for way in _ways(db, each, site))
    return [_attempt(db, each, *way, given) for each, way in ways]


def _ways(db: Db, function: Callable, site: CallSite) -> Iterator[tuple[list[Value], int]]:
    """The types that the arguments must have, with the phase in which the overload is tried so."""
    if not any(site.keywords):
        yield from _positional_ways(db, function, len(site.arguments))
        return
    taken = [parameter_for(db, function.function, site, position) for position in range(len(site.arguments))]
    if None not in taken:
        yield [parameter_type(db, function, each) for each in taken if each], 0


def _positional_ways(db: Db, function: Callable, count: int) -> Iterator[tuple[list[Value], int]]:
    parameters, declared = function.function.parameters, parameter_types(db, function)
    is_variadic = bool(parameters) and parameters[-1].variadic
    fixed = len(parameters) - is_variadic
    if not all(each.optional for each in parameters[count:fixed]):
        return
    if count == len(declared) or (count < len(declared) and not is_variadic):
        yield declared[:count], 0
    if is_variadic:
        spread = [parameter_type(db, function, parameters[-1])] * max(0, count - fixed)
        yield [*declared[: min(count, fixed)], *spread], _WITH_VARARGS


def _attempt(db: Db, function: Callable, wanted: list[Value], phase: int, given: Sequence[Value]) -> _Attempt:
    fits = tuple(fit(db, one, other) for one, other in zip(wanted, given, strict=True))
    return _Attempt(function, tuple(wanted), tuple(given), fits, max(phase, Fit.CONVERTED in fits))


def _best(db: Db, attempts: list[_Attempt]) -> list[Callable]:
    left = [each for each in attempts if Fit.NO not in each.fits]
    if len(left) > _FEW:
        champion = left[0]
        for each in left[1:]:
            champion = each if _beats(db, each, champion) else champion
        left = [each for each in left if not _beats(db, champion, each)]
    if len(left) <= _FEW:
        left = [each for each in left if not any(_beats(db, other, each) for other in left if other is not each)]
    return list(dict.fromkeys(each.function for each in left))


def _beats(db: Db, one: _Attempt, other: _Attempt) -> bool:
    """Whether `one` applies whenever `other` does, and is then preferred."""
    differing = [position for position, own in enumerate(one.wanted) if own != other.wanted[position]]
    if one.phase > other.phase or any(one.fits[position] is Fit.MAYBE for position in differing):
        return False
    if one.phase < other.phase:
        return True
    if differing:
        return _is_preferred(db, one, other, differing) and not _is_preferred(db, other, one, differing)
    ours, theirs = parameter_types(db, one.function), parameter_types(db, other.function)
    if one.phase < _WITH_VARARGS:  # the one that needs no default
        return len(ours) == len(one.given) < len(theirs)
    return _is_narrower(db, ours[-1], theirs[-1]) and not _is_narrower(db, theirs[-1], ours[-1])


def _is_preferred(db: Db, one: _Attempt, other: _Attempt, positions: list[int]) -> bool:
    """Nothing that an argument fits is narrower than its own type, even where the hierarchy is a library's."""
    return all(
        head(one.wanted[each]) == head(one.given[each]) != db.profile.array_type
        or _is_narrower(db, one.wanted[each], other.wanted[each])
        for each in positions
    )


def _is_narrower(db: Db, one: Value, other: Value) -> bool:
    return fit(db, other, one) is Fit.SUBTYPE
