"""Overrides that a change has left behind, and types that now lack a member which they must have."""

from __future__ import annotations

from collections.abc import Iterator

from cidx.facts.expressions import Function, Passing
from cidx.facts.model import CALLABLE_KINDS, Flag
from cidx.query.impact.arguments import written_parameters
from cidx.query.impact.changes import Change
from cidx.query.impact.code import surface
from cidx.query.impact.trees import Broken, Trees
from cidx.query.references import hierarchy
from cidx.semantics.overrides import is_structural
from cidx.semantics.resolver import Resolver
from cidx.semantics.values import Confidence, Object, Symbol, head, symbols_in


def left_behind(trees: Trees, change: Change, reason: str) -> Iterator[Broken]:
    old, new = change.old, change.new
    definition = change.symbol.definition
    if definition.kind not in CALLABLE_KINDS or definition.flags & Flag.CONSTRUCTOR:
        return
    trees.allow()
    cause = change.symbol.file.path
    if old is None:
        found = _lacking(trees, change.symbol)
    elif (owner := trees.before.owner(old)) is None:
        found = _prototypes(trees, old, new, reason)
    else:
        if new and trees.after.owner(new) != trees.successor(owner):  # to its own type it is as good as removed
            new = None
        found = iter((*_overrides(trees, old, new, reason), *_no_longer_overriding(trees, old, new)))
    for symbol, confidence, why in found:
        yield Broken(symbol.file, symbol.definition.line, symbol.name, confidence, why, cause)


_Finding = tuple[Symbol, Confidence, str]


def _overrides(trees: Trees, old: Symbol, new: Symbol | None, reason: str) -> Iterator[_Finding]:
    """An override of what was removed is harmless unless it says that it is one."""
    overrides = hierarchy.overrides(trees.before, old)
    left = [trees.successor(each) for each in overrides]
    for override, now in zip(overrides, left, strict=True):
        if now is None or now.name != old.name:
            continue
        bases = hierarchy.overridden(trees.after, now)
        if new and new.name == old.name and new in bases:
            if _can_replace(trees, override, old, is_old=True) and not _can_replace(trees, now, new):
                yield now, "typed", f"does not take the parameters of {trees.after.qualified(new)}"
        elif new and new.name == old.name and not bases:
            yield now, "typed", f"no longer matches {trees.after.qualified(new)}"
        elif all(each in left for each in bases):
            is_declared = trees.says_it_overrides(now)
            if new or not has_a_library_base(trees.after, trees.after.owner(now)):
                yield now, "typed" if new or is_declared else "name-only", f"override left behind: {reason}"
            elif is_declared and not trees.says_it_overrides(old, is_old=True):
                yield now, "name-only", f"override left behind: {reason}"


def _no_longer_overriding(trees: Trees, old: Symbol, new: Symbol | None) -> Iterator[_Finding]:
    """The changed member is itself an override, and what it overrode is as it was."""
    owner = trees.before.owner(old)
    holder = owner and trees.successor(owner)
    if holder is None:
        return
    for was in hierarchy.overridden(trees.before, old)[:1]:
        base = trees.successor(was)
        if base is None or base.name != old.name:
            continue
        name = trees.after.qualified(base)
        bases = hierarchy.overridden(trees.after, new) if new else []
        if new and base in bases:
            if _can_replace(trees, old, was, is_old=True) and not _can_replace(trees, new, base):
                yield new, _sureness(trees, base), f"does not take the parameters of {name}"
        elif new and not bases and trees.says_it_overrides(new):
            yield new, "typed", f"no longer overrides {name}"
        elif _lacks(trees, holder, base):
            yield holder, _sureness(trees, base), f"no longer implements {name}"
        elif new and not bases and not trees.after.own_members(holder, old.name):
            yield new, "name-only", f"no longer overrides {name}"


def _lacking(trees: Trees, member: Symbol) -> Iterator[_Finding]:
    owner = trees.after.owner(member)
    if owner is None or not member.definition.flags & Flag.ABSTRACT:
        return
    was = trees.predecessor(owner)
    for subtype in hierarchy.subtypes(trees.before, was) if was else ():
        now = trees.successor(subtype)
        if now and _lacks(trees, now, member):
            yield now, _sureness(trees, member), f"does not implement {trees.after.qualified(member)}"


def _lacks(trees: Trees, holder: Symbol, member: Symbol) -> bool:
    """Whether a type that can have values has no body for an abstract member."""
    after = trees.after.of(holder.file)
    trees.allow()
    if not member.definition.flags & Flag.ABSTRACT or not _is_concrete(trees, holder):
        return False
    owner = after.owner(member)
    if owner is None or not (is_structural(after, owner) or after.is_subtype(holder, owner)):
        return False
    found = symbols_in(after.member(Object(holder), member.name))
    return all(each.definition.flags & Flag.ABSTRACT for each in found)


def has_a_library_base(db: Resolver, symbol: Symbol | None) -> bool:
    """Or one that is not known. It may have any member."""
    if symbol is None:
        return False
    root = db.of(symbol.file).profile.root_type
    return any(not isinstance(each, Object) and head(each) != root for each in db.lineage(symbol))


def _is_concrete(trees: Trees, symbol: Symbol) -> bool:
    outline, definition = trees.after.outline(symbol.file), symbol.definition
    members = (outline.definitions[each] for each in outline.children(symbol.index))
    return definition.kind != "interface" and not any(each.flags & Flag.ABSTRACT for each in (definition, *members))


def _sureness(trees: Trees, base: Symbol) -> Confidence:
    """A type may match a structural interface by chance."""
    owner = trees.after.owner(base)
    is_declared = owner is not None and not is_structural(trees.after, owner)
    is_enforced = surface(base.file).is_compiled or bool(base.definition.flags & Flag.ABSTRACT)
    return "typed" if is_declared and is_enforced else "name-only"


def _can_replace(trees: Trees, member: Symbol, base: Symbol, is_old: bool = False) -> bool:
    """Whether every call that fits a base's member fits the override."""
    resolver = trees.before if is_old else trees.after
    own, other = resolver.shape(member).function, resolver.shape(base).function
    if own is None or other is None or any(each.variadic for each in (*own.parameters, *other.parameters)):
        return True
    names = {each.name for each in own.parameters}
    takes_all = len(own.parameters) >= len(other.parameters) or surface(member.file).lets_overrides_take_fewer
    return (
        takes_all
        and _needed(own)
        <= (len(other.parameters) if surface(member.file).lets_overrides_take_fewer else _needed(other))
        and all(each.name in names for each in other.parameters if each.passing == Passing.BY_NAME)
    )


def _needed(function: Function) -> int:
    return sum(not each.optional for each in function.parameters)


def _prototypes(trees: Trees, old: Symbol, new: Symbol | None, reason: str) -> Iterator[_Finding]:
    """The other declarations of a function, such as the one in a header."""
    for other in trees.before.declarations(old):
        now = trees.successor(other)
        if other == old or now is None or now.name != old.name or other.file == old.file:
            continue
        if new and new.name == old.name:
            own, theirs = written_parameters(trees, new), written_parameters(trees, now)
            if own and theirs and (len(own), own == ["void"]) != (len(theirs), theirs == ["void"]):
                yield now, "exact", f"does not match {new.file.path}:{new.definition.line}"
        elif new or trees.after.target(now).symbol.definition.flags & Flag.DECLARATION:
            yield now, "exact" if new else "name-only", f"declaration left behind: {reason}"
