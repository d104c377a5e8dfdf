"""What Rust's names mean."""

from __future__ import annotations

from cidx.facts.expressions import Space
from cidx.languages.rust import vocabulary as rust
from cidx.languages.rust.meaning import calls, chains, crates, impls, library, modules, types, uses
from cidx.semantics import evident
from cidx.semantics.db import Db
from cidx.semantics.profile import Profile

PROFILE = Profile[Db](
    null_types=frozenset({"null"}),
    tuple_types=frozenset({rust.TUPLE.name}),
    string_type="str",
    index_stems=frozenset({"mod", "lib", "main"}),
    members_anywhere=True,
    find_module=lambda db, file, entry: crates.crate_named(db, file, entry.module),
    follow_import=modules.follow_import,
    find_export=lambda db, file, name: modules.item(db, file, -1, name, Space.ANY),
    lookup=(modules.in_scopes, modules.elsewhere),
    in_space=uses.in_space,
    declarations=types.declarations,
    owner=types.owner,
    specials={
        rust.MATCHED: types.matched,
        rust.AS_TRAIT: types.as_trait,
        rust.TRIED: library.tried,
        rust.COMPUTED: library.computed,
        rust.DEREFERENCED: library.dereferenced,
        rust.GATHERED: lambda db, file, expr: library.Collected(db.value(file, expr.operands[0])),
        rust.FILLED: library.filled,
    },
    definition=lambda db, symbol: modules.declared_module(db, symbol) or types.variant(db, symbol),
    refer=chains.refer,
    is_alias=evident.is_alias,
    instance_of=library.instance_of,
    apply=library.apply,
    type_parameters=types.type_parameters,
    bases=types.bases,
    receiver_steps=(
        impls.own_members,
        library.members,
        impls.for_this_type,
        impls.of_every_type,
        impls.through_deref,
        impls.for_any_type,
        impls.unknown,
    ),
    member=modules.member,
    call=calls.call,
    expected=calls.expected,
    signatures=calls.signatures,
    like_parts=library.like_parts,
    element=library.element,
    index=library.index,
    unpack=types.unnamed_field,
    awaited=library.awaited,
    meaning_of_use=uses.meaning_of_use,
    judge=uses.judge,
    could_be=uses.could_be,
)
