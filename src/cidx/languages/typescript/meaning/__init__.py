"""What TypeScript and JavaScript mean: modules, structural types and the operators on them, and object literals."""

from __future__ import annotations

from cidx.facts.model import ITEM_STORE
from cidx.languages.typescript.meaning import (
    assignability,
    calls,
    containers,
    expressions,
    library,
    members,
    modules,
    names,
    operators,
    platform,
    props,
    strings,
    types,
    verdicts,
)
from cidx.languages.typescript.meaning.values import NULL
from cidx.semantics.db import Db
from cidx.semantics.flow.rules import FlowRules, adds_entry, adds_items
from cidx.semantics.names import imports
from cidx.semantics.overloads import first_fitting
from cidx.semantics.profile import Profile

PROFILE: Profile[Db] = Profile(
    null_types=frozenset({NULL.name}),
    sequence_types=platform.SEQUENCES,
    mapping_types=platform.MAPPINGS,
    tuple_types=platform.TUPLES,
    awaitable_types=platform.PROMISES,
    promise_type="Promise",
    index_stems=frozenset({"index"}),
    find_module=modules.find_module,
    follow_import=modules.follow_import,
    find_export=modules.find_export,
    importers=modules.importers,
    lookup=(names.in_namespaces, names.top_level, imports, names.among_globals, names.undefined),
    in_space=lambda db, symbol, space: True,  # a class is both, and `typeof` and `extends` cross over
    declarations=names.declarations,
    owner=members.owner,
    own_members=members.own_members,
    specials=expressions.SPECIALS,
    evaluate=expressions.evaluate,
    evaluate_type=types.evaluate,
    refer=expressions.refer,
    definition=expressions.definition,
    merge=expressions.merge,
    settle=operators.settle,
    type_parameters=types.parameters,
    bases=types.bases,
    member=members.member,
    call=calls.call,
    expected=calls.expected,
    call_method=library.call_method,
    expected_by_method=library.expected_by_method,
    signatures=calls.signatures,
    parameter_at=calls.parameter_at,
    choose=first_fitting,
    conversion=assignability.conversion,
    like_parts=calls.like_parts,
    element=containers.element,
    index=containers.index,
    awaited=containers.awaited,
    is_a=assignability.is_a,
    proves=library.proved_by,
    meaning_of_use=verdicts.meaning_of_use,
    judge=verdicts.judge,
    could_be=verdicts.could_be,
    can_see=lambda db, symbol, file: True,  # what a function returns, in a literal or as a class, goes anywhere
    reaches=verdicts.reaches,
    spellings=verdicts.spellings,
    link=strings.link,
    flow=FlowRules(
        adders={
            **dict.fromkeys(("push", "unshift"), adds_items("Array")),
            "add": adds_items("Set"),
            "set": adds_entry("Map"),
            ITEM_STORE: adds_entry("Record"),
        },
        getters=frozenset({"get"}),
        invokers=frozenset({"call", "bind"}),
        own_class=frozenset({"constructor"}),
        passed=props.of_wrapped,
        member=props.of_class,
    ),
)
