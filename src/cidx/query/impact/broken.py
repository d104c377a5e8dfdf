"""The lines that a difference breaks: those that worked in the old tree, and do not in the new one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from cidx.facts.files import File
from cidx.facts.model import CALLABLE_KINDS, ROLE_ORDER, TYPE_KINDS, Flag
from cidx.query.answers import Cut
from cidx.query.impact import imports
from cidx.query.impact.arguments import unfitting_calls
from cidx.query.impact.changes import Change
from cidx.query.impact.code import surface
from cidx.query.impact.inheritance import left_behind
from cidx.query.impact.keys import lost_keys
from cidx.query.impact.leftovers import Leftovers
from cidx.query.impact.records import ways_to_call
from cidx.query.impact.trees import Broken, Site, Trees
from cidx.query.references import hierarchy
from cidx.query.references.occurrences import is_presentation
from cidx.query.references.survey import Reference, survey
from cidx.semantics.conventions import spellings
from cidx.semantics.full_names import full_name, is_namespace
from cidx.semantics.values import Symbol, Target

_STEPS = 400_000
_STEPS_PER_FILE = 10  # what finding and reading one that holds a name costs
_MOST_HEIRS = 20

_Check = Callable[[], Iterable[Broken]]


def broken_lines(trees: Trees, wanted: Callable[[File], bool] | None = None) -> list[Broken]:
    """One for each line: the confirmed first, and among them source first. `wanted` files are never left for last."""
    return _Search(trees, wanted).run()


class _Search:
    def __init__(self, trees: Trees, wanted: Callable[[File], bool] | None) -> None:
        self._trees = trees
        self._wanted = wanted
        self._built: set[Symbol] = set()

    def run(self) -> list[Broken]:
        found: dict[tuple[File, int], Broken] = {}
        checks = sorted(self._checks(), key=lambda each: not self._concerns_a_wanted_file(*each[:2]))
        for done, (file, _, check) in enumerate(checks):
            if self._trees.steps > _STEPS:
                rest = f"{len(checks) - done:,} of {len(checks):,} changes, from {file.path} on,"
                self._trees.new.note_gap(Cut(f"{rest} were not checked for broken lines; pass a folder as path."))
                break
            for each in map(self._unless_excused, check()):
                known = found.setdefault((each.file, each.line), each)
                if known.confidence == "name-only" != each.confidence:
                    found[each.file, each.line] = each
        return sorted(found.values(), key=_reading_order)

    def _concerns_a_wanted_file(self, file: File, name: str) -> bool:
        wanted = self._wanted
        return wanted is None or wanted(file) or bool(name and any(map(wanted, self._trees.new.mentioning(name))))

    def _unless_excused(self, broken: Broken) -> Broken:
        """A line that the edit marked as an expected error may be one on purpose."""
        excuses, path = surface(broken.file).excuses, broken.file.path
        if not excuses or path not in self._trees.edited:
            return broken
        lines = self._trees.new.lines(broken.file)[max(0, broken.line - 2) : broken.line]
        is_excused = any(excuse in line for line in lines for excuse in excuses)
        return replace(broken, confidence="name-only") if is_excused else broken

    def _checks(self) -> Iterator[tuple[File, str, _Check]]:
        """Each with the file that was edited, and the name that is at stake."""
        trees = self._trees
        moved: dict[File, File] = {}
        for change in trees.difference.changes:
            symbol = change.symbol
            if symbol.index != -1 and symbol.file.role != "docs" and change.kind != "body":
                if change.old or symbol.definition.parent >= 0 or symbol.definition.owner:
                    yield symbol.file, (change.old or symbol).name, partial(self._of_change, change)
                if change.old and change.new and change.new.file.path not in trees.old.by_path:
                    moved.setdefault(change.new.file, change.old.file)
            if change.old and change.new and symbol.index >= 0 and change.kind in ("body", "signature"):
                for key in lost_keys(trees, change.old, change.new):
                    yield symbol.file, key.name, partial(self._of_key, key, change.new)
        for old, new in trees.difference.files:
            if old and new and old.language and not (old.problem or new.problem):
                yield new, "", partial(imports.dropped_imports, trees, old, new)
                yield new, "", partial(imports.dropped_exports, trees, old, new)
            elif old and not new and old.role != "docs":
                yield (
                    old,
                    trees.before.symbol(old, -1).name,
                    partial(self._of_file, old, next((to for to, was in moved.items() if was == old), None)),
                )
            elif new and new in moved and moved[new].path not in trees.new.by_path:
                yield new, "", partial(imports.stranded_imports, trees, moved[new], new)

    def _of_file(self, old: File, new: File | None) -> Iterable[Broken]:
        trees = self._trees
        target = Target((trees.before.symbol(old, -1),))
        reason = f"{old.path} moved to {new.path}" if new else f"{old.path} was removed"
        references, sites = self._uses(target)
        successor = trees.after.symbol(new, -1) if new else None
        return Leftovers(trees, target, successor, reason, (new or old).path).among(references, sites)

    def _of_key(self, key: Symbol, function: Symbol) -> Iterable[Broken]:
        """A key's name says little, so only the uses that were surely its own count."""
        trees = self._trees
        target, reason = trees.before.target(key), f"{function.name} no longer has {key.name}"
        references, sites = self._uses(target)
        sure = [each for each in sites if each.reference and each.reference.is_confirmed]
        return Leftovers(trees, target, None, reason, function.file.path).among(references, sure)

    def _of_change(self, change: Change) -> Iterator[Broken]:
        trees, old, new = self._trees, change.old, change.new
        reason, cause = _reason(trees, change), change.symbol.file.path
        trees.allow()
        is_plain = old and old.definition.kind in CALLABLE_KINDS and not spellings(trees.before, old)
        if old and is_plain and not old.definition.flags & Flag.CONSTRUCTOR and not trees.new.mentioning(old.name):
            return
        yield from left_behind(trees, change, reason)
        yield from self._constructions(change)
        if old is None:
            return
        trees.allow()
        if is_namespace(trees.before.of(old.file), old) and _holds_a_deeper_one(trees, old):
            return
        target = trees.before.target(old)
        is_gone = change.kind != "signature" or bool(
            new and new.definition.flags & ~old.definition.flags & Flag.PRIVATE
        )
        is_called = old.definition.kind in (*CALLABLE_KINDS, "macro", "variable", "constant")
        if not is_gone and not (is_called and new and _takes_other_arguments(trees, old, new)):
            return
        references, sites = self._uses(target)
        if is_gone and not (old.definition.flags & Flag.CONSTRUCTOR and change.kind in ("removed", "moved")):
            yield from Leftovers(trees, target, new, reason, cause).among(references, sites)
        if is_called:
            yield from unfitting_calls(trees, target, new if new and new.name == old.name else None, sites, cause)

    def _constructions(self, change: Change) -> Iterator[Broken]:
        """A type is called by its own name, or an heir's, with what its constructor or its fields take."""
        trees, definition = self._trees, change.symbol.definition
        trees.allow()
        if definition.kind in TYPE_KINDS:
            owner = change.old if change.kind == "signature" else None
        elif definition.flags & Flag.CONSTRUCTOR or definition.kind == "field":
            owner = trees.before.owner(change.old) if change.old else self._old_owner(change.symbol)
        else:
            return
        now = owner and trees.successor(owner)
        if owner is None or now is None or owner in self._built or not _takes_other_arguments(trees, owner, now):
            return
        self._built.add(owner)
        inherits = not trees.before.of(
            owner.file
        ).profile.overloads_are_distinct  # such languages pass on no constructor
        subtypes = hierarchy.subtypes(trees.before, owner) if inherits else []
        heirs = ((each, trees.successor(each)) for each in subtypes)
        types = [(owner, now), *((old, new) for old, new in heirs if new and _takes_other_arguments(trees, old, new))]
        if len(types) > _MOST_HEIRS:
            trees.new.note_gap(Cut(f"Calls of {len(types) - _MOST_HEIRS:,} subtypes of {now.name} were not checked."))
        for old, new in types[:_MOST_HEIRS]:
            target = trees.before.target(old)
            yield from unfitting_calls(trees, target, new, self._uses(target)[1], change.symbol.file.path)

    def _old_owner(self, member: Symbol) -> Symbol | None:
        owner = self._trees.after.owner(member)
        return owner and self._trees.predecessor(owner)

    def _uses(self, target: Target) -> tuple[list[Reference], list[Site]]:
        trees, name = self._trees, target.symbol.name
        found = survey(trees.old, name, target, self._wanted)
        trees.surveyed += found.steps + _STEPS_PER_FILE * len(trees.old.mentioning(name))
        if unparsed := sorted(file.path for file in found.unparsed if not is_presentation(file)):
            more = f" and {len(unparsed) - 1:,} more" if unparsed[1:] else ""
            trees.new.note_gap(f"{name} is also in {unparsed[0]}{more}, which cidx cannot parse; check by hand.")
        if found.is_partial or found.unjudged:
            trees.new.note_gap(Cut(f"{name} has too many uses to check in one call; narrow it with path."))
        is_no_code_name = target.symbol.index == -1 or target.symbol.definition.kind == "key"
        is_a_test_s = target.symbol.file.role == "test"  # the source works without it

        def is_plausible(use: Reference) -> bool:
            return not (use.is_unlikely or is_no_code_name or (is_a_test_s and use.file.role == "source"))

        references = [each for each in found.references if each.is_confirmed or is_plausible(each)]
        return references, list(trees.sites(target.symbol, name, references))


def _holds_a_deeper_one(trees: Trees, namespace: Symbol) -> bool:
    """`namespace Shop.Orders` keeps `Shop` in being."""
    path = full_name(trees.before, namespace)
    for file in trees.new.mentioning(".".join(path)):
        outline = trees.after.outline(file)
        spaces = (Symbol(file, index, each) for index, each in enumerate(outline.definitions) if each.kind == "module")
        if any(full_name(trees.after, each)[: len(path)] == path for each in spaces):
            return True
    return False


def _takes_other_arguments(trees: Trees, old: Symbol, new: Symbol) -> bool:
    if old.definition.kind in (*CALLABLE_KINDS, "macro"):
        return True
    before, after = (
        [
            (each.symbol and each.symbol.definition.signature, [(p.name, p.optional) for p in each.function.parameters])
            for each in ways_to_call(resolver.of(symbol.file), resolver.value_of(symbol))
        ]
        for resolver, symbol in ((trees.before, old), (trees.after, new))
    )
    return before != after


def _reason(trees: Trees, change: Change) -> str:
    if change.old is None:
        return ""
    name = trees.before.qualified(change.old)
    if change.new is None:
        return f"{name} was removed"
    if change.kind == "renamed":
        return f"{name} is now {change.new.name}"
    if change.kind == "signature":
        return f"{name} is now private"
    is_in_its_file = change.new.file.path == change.old.file.path
    return f"{name} moved to {trees.after.qualified(change.new) if is_in_its_file else change.new.file.path}"


def _reading_order(broken: Broken) -> tuple[bool, int, str, int]:
    return broken.confidence == "name-only", ROLE_ORDER[broken.file.role], broken.file.path, broken.line
