"""What Rust's names mean."""

from __future__ import annotations

from cidx.facts.expressions import Space
from cidx.languages.rust.meaning import modules, types, uses
from cidx.languages.rust.vocabulary import AS_TRAIT, FUTURE, MATCHED, SLICE, TRIED, TUPLE
from cidx.semantics import evident, members
from cidx.semantics.db import Db
from cidx.semantics.profile import Profile

PROFILE = Profile[Db](
    null_types=frozenset({"null"}),
    sequence_types=frozenset({SLICE.name, "Vec"}),
    tuple_types=frozenset({TUPLE.name}),
    string_type="str",
    index_stems=frozenset({"mod", "lib", "main"}),
    members_anywhere=True,
    extensions_add_bases=True,
    follow_import=modules.follow_import,
    find_export=lambda db, file, name: modules.item(db, file, -1, name, Space.ANY),
    lookup=(modules.in_scopes, modules.elsewhere),
    in_space=uses.in_space,
    declarations=types.declarations,
    owner=types.owner,
    specials={MATCHED: types.matched, TRIED: types.tried, AS_TRAIT: types.as_trait},
    definition=lambda db, symbol: modules.declared_module(db, symbol) or types.variant(db, symbol),
    is_alias=evident.is_alias,
    type_parameters=types.type_parameters,
    bases=types.bases,
    receiver_steps=(members.inherited, types.through_pointer, members.unknown),
    member=modules.member,
    unpack=types.unnamed_field,
    awaited=lambda db, value: types.argument_of(value, FUTURE.name),
    judge=uses.judge,
    could_be=uses.could_be,
)
