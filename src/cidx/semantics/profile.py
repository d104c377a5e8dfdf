"""What a language tells the resolver. `languages/<name>/meaning` has one of these as `PROFILE`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Generic, TypeVar

from msgspec import Struct

from cidx.facts.expressions import Expr, Function, Name, Parameter, Special
from cidx.facts.files import File
from cidx.facts.model import Import, Link, Use
from cidx.semantics import values
from cidx.semantics.flow.rules import FlowRules
from cidx.semantics.values import (
    Access,
    CallSite,
    Fit,
    Foreign,
    Meaning,
    Referent,
    Symbol,
    Target,
    Value,
    Variable,
    Verdict,
)

D = TypeVar("D")
Path = tuple[str, ...]
_Functions = Sequence[values.Callable]


def _silent(*_: object) -> None:
    return None


class Profile(Struct, Generic[D], frozen=True, kw_only=True):
    """Data, strategies and hooks. The empty profile knows nothing, so every use is name-only.

    Every function takes the `Db` of its own language first. A *strategy* is picked from the shared ones, or written
    like them, and replaces the default. A *hook* is asked first, and returns None to leave the case to the engine.
    The engine's own way is named in brackets, and a hook calls it to build on its result. For anything recursive,
    ask the `Db`: it picks the right language, remembers the answer and breaks cycles. `db.memo.get` does so for a
    language's own work, and `db.store.shared` keeps what depends on the files alone from one query to the next.

    `presets` has profiles to start from, with `msgspec.structs.replace`.
    """

    # The names of built-in types, as `Foreign` values have them.
    null_types: frozenset[str] = frozenset()  # passed over among the options of a union
    top_types: frozenset[str] = frozenset()  # say nothing about a value, such as `any`
    sequence_types: frozenset[str] = frozenset()  # the first argument is the element
    mapping_types: frozenset[str] = frozenset()  # the arguments are the key and the value
    tuple_types: frozenset[str] = frozenset()  # one argument for each position
    awaitable_types: frozenset[str] = frozenset()  # the last argument is what awaiting gives
    string_type: str = "string"
    root_type: str = ""  # what every value is of, such as `Object`: the bound of a type variable that has none
    promise_type: str = ""  # what an async function returns when it declares no type
    array_type: str = ""  # what may be passed whole in place of variadic arguments

    call_operator: str = ""  # the member that makes an object callable
    index_stems: frozenset[str] = frozenset()  # names of files that stand for their folder, such as `index`
    clause_start: str = ""  # a pattern for what stands before the name in a function's later clauses

    is_template: bool = False  # its files are named by strings, and not imported
    serves: frozenset[str] = frozenset()  # other families whose symbols its code can use
    has_inheritance: bool = True  # False spares the search for overrides
    has_namespaces: bool = False  # a definition of kind `module` is an open namespace, not a type with members
    has_functional_interfaces: bool = False  # a lambda can be a value of an interface with one abstract method
    members_anywhere: bool = False  # a definition with an `owner` may be in any file, not only in its type's
    extensions_add_bases: bool = False  # an extension block may give a type more bases
    overloads_are_distinct: bool = False  # functions that share a name and a scope are separate symbols
    implicit_type_variables: bool = False  # a function is generic in every variable that its signature mentions
    unsolved_is_unknown: bool = False  # a type variable that no argument gives is unknown, rather than its bound
    flow: FlowRules[D] | None = None  # types are followed into code that declares none

    # Modules

    # A `Module`, a `Library` if it is surely outside `db.store`, any value that has members, or unknown. The answer
    # may depend on `entry.module` and `entry.flags` only.
    find_module: Callable[[D, File, Import], Value | None] = _silent
    follow_import: Callable[[D, File, Import], Meaning | None] = _silent  # [modules.plain_import]
    find_export: Callable[[D, File, str], Meaning | None] = _silent  # [modules.plain_export]
    star_member: Callable[[D, File, Import, str], Meaning | None] = _silent  # [modules.plain_star_member]
    # What an agent may write before the name of one of a file's definitions; by default its package.
    dotted_name: Callable[[D, File], str | None] = _silent
    module_name: Callable[[D, File], str | None] = _silent  # the last part of the name by which it is imported
    # The files that may import what a file exports under a name; by default those that hold the name.
    importers: Callable[[D, File, str], Iterable[File] | None] = _silent

    # Names

    # Strategy: where a free name is looked for. The first step to find it in its `Space` wins. The last is usually
    # the language's built-ins, as `meaning_of(Library(name))`. Shared steps are in `names` and `full_names`.
    lookup: tuple[Callable[[D, File, Name], Meaning], ...] = ()
    # Strategy: the values whose members are in scope inside a definition, such as `names.this_and_extended`.
    implicit_receivers: Callable[[D, Symbol], Iterable[Value]] | None = None
    in_space: Callable[[D, Symbol, int], bool | None] = _silent  # whether it is of a `Space` [types.in_space]
    # For look-up by full name: the paths under which a definition is found [full_names.containers], and what a file
    # can mean by a name under a path [full_names.plain_in_namespace].
    containers: Callable[[D, Symbol], Iterable[Path] | None] = _silent
    in_namespace: Callable[[D, File, Path, str], Meaning | None] = _silent

    link: Callable[[D, File, Link], Meaning | None] = _silent  # what the language itself takes a string to name

    # Identity

    # All declarations of one symbol: prototypes, stubs, partial types [identity.namesakes_in_scope].
    declarations: Callable[[D, Symbol], tuple[Symbol, ...] | None] = _silent
    precedence: Callable[[D, Symbol], int | None] = _silent  # lowest for the main one; by default a body's
    # Strategy: the type that a member belongs to [ownership.written_owner].
    owner: Callable[[D, Symbol], Symbol | None] | None = None
    own_members: Callable[[D, Symbol, str], tuple[Symbol, ...] | None] = _silent  # [ownership.plain_own_members]
    constructors: Callable[[D, Symbol], list[Symbol] | None] = _silent  # [ownership.nearest_constructors]

    # Expressions

    # The value of a `Special`, by its name. One that is not here is unknown.
    specials: Mapping[str, Callable[[D, File, Special], Value]] = {}
    evaluate: Callable[[D, File, Expr], Value | None] = _silent  # any expression [evaluation.plain_value]
    evaluate_type: Callable[[D, File, Expr], Value | None] = _silent  # one in a type's place [evaluation.plain_type]
    # What the target of a use refers to, a `Special` one included [evaluation.plain_meaning].
    refer: Callable[[D, File, Expr], Meaning | None] = _silent
    definition: Callable[[D, Symbol], Value | None] = _silent  # a definition's value [evaluation.plain_definition]
    # The value of a name that has several referents, such as a type and a variable [referents.merged].
    merge: Callable[[D, Meaning], Value | None] = _silent
    # What a named function's parameter holds when it declares no type.
    parameter: Callable[[D, Symbol, Parameter], Value | None] = _silent

    # Types

    is_alias: Callable[[D, Symbol], bool | None] = _silent  # just another name for `Shape.type` [types.is_alias]
    instance_of: Callable[[D, Value], Value | None] = _silent  # a value of a type [types.plain_instance]
    apply: Callable[[D, Value, tuple[Value, ...]], Value | None] = _silent  # type arguments [types.plain_apply]
    # Forces a lazy type of the language's own, before `types.present` takes its options apart.
    settle: Callable[[D, Value], Value | None] = _silent
    type_parameters: Callable[[D, Symbol], tuple[Variable, ...] | None] = _silent  # [types.declared_parameters]
    bases: Callable[[D, Symbol], tuple[Value, ...] | None] = _silent  # the direct ones [ancestry.written_bases]
    # Strategy: the order of ancestors. `ancestry` has `depth_first` (the default), `c3` and `breadth_first`.
    linearize: Callable[[D, Symbol], tuple[Value, ...]] | None = None
    is_structural: Callable[[D, Symbol], bool | None] = _silent  # a type implements it just by having its members
    fits: Callable[[D, Symbol, Symbol], bool | None] = _silent  # it can override a namesake [overrides.plain_fits]

    # Members

    # Strategy: where a member of an `Object` or a `Foreign` is looked for. The first step to find it wins, and
    # `members.missing` answers if none does. Shared: `members.inherited`, `members.all_overloads`,
    # `members.through(unwrap)` for deref and forwarding, and `extensions.in_scope(is_visible)`.
    receiver_steps: tuple[Callable[[D, Value, Access], Meaning], ...] = ()
    # Any other receiver: a class's static side, a module, a library, a value of the language's own
    # [members.plain_member]. It is also given each option of a union.
    member: Callable[[D, Value, Access], Meaning | None] = _silent

    # Calls

    call: Callable[[D, Value, CallSite], Value | None] = _silent  # the result, of a `Library` too [calls.plain_call]
    # A value of the type that a callee declares for the argument at a position [calls.plain_expected].
    # `signatures.function_taking` makes the type of a callback.
    expected: Callable[[D, Value, CallSite, int], Value | None] = _silent
    # The same two for a method of a built-in or a library's type, by its name: `list.pop`, `Array.map`.
    call_method: Callable[[D, Foreign, str, CallSite], Value | None] = _silent
    expected_by_method: Callable[[D, Foreign, str, CallSite, int], Value | None] = _silent
    # The ways in which a value can be called [signatures.plain_signatures].
    signatures: Callable[[D, Value], list[values.Callable] | None] = _silent
    # The parameter that takes a position, where a rest parameter's type is a container [signatures.at_position].
    parameter_at: Callable[[D, Function, int], Parameter | None] = _silent
    # Strategy: which overloads a call may mean. `overloads` has `possible` (the default), `first_fitting` and
    # `most_specific`. All ask `conversion` how a given value fits a wanted one [conversions.plain_fit].
    choose: Callable[[D, _Functions, CallSite], _Functions] | None = None
    conversion: Callable[[D, Value, Value], Fit | None] = _silent
    # The parts of a parameter's type, each with the part of an argument in its place [inference.plain_like_parts].
    like_parts: Callable[[D, Value, Value], list[tuple[Value, Value]] | None] = _silent

    # Containers, one option of a union at a time [containers.plain_element, and so on]

    element: Callable[[D, Value], Value | None] = _silent
    index: Callable[[D, Value, Value], Value | None] = _silent
    unpack: Callable[[D, Value, int], Value | None] = _silent
    awaited: Callable[[D, Value], Value | None] = _silent

    # Narrowing

    is_a: Callable[[D, Value, Value], bool | None] = _silent  # surely of the second's type [narrowing.plain_is_a]
    proves: Callable[[D, Value], Value | None] = _silent  # a value of the type that a guard function tests for

    # Verdicts

    meaning_of_use: Callable[[D, File, Use], Meaning | None] = _silent  # [verdicts.plain_meaning_of_use]
    # Strategy: the verdict on a use, or None if it is another symbol's [verdicts.weigh].
    judge: Callable[[D, Target, File, Use], Verdict | None] | None = None
    is_target: Callable[[D, Target, Referent], bool | None] = _silent  # [verdicts.is_target]
    # Whether a use that resolves to nothing known might be a symbol: by its form, its arity, its place. By default so.
    could_be: Callable[[D, Symbol, File, Use], bool | None] = _silent
    # False if nothing in another file can refer to a symbol, which spares evaluating it [verdicts.is_visible].
    can_see: Callable[[D, Symbol, File], bool | None] = _silent
    # The base through which a use of another member may run this one, or "" [overrides.plain_reaches].
    reaches: Callable[[D, Referent, Symbol], str | None] = _silent
    overrides: Callable[[D, Symbol, Symbol], bool | None] = _silent  # [overrides.plain_overrides]
    # Other names under which its uses are recorded with no import, such as a constructor's class.
    spellings: Callable[[D, Symbol], Iterable[str] | None] = _silent
