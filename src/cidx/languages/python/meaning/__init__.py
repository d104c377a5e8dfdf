"""What Python's facts mean."""

from __future__ import annotations

from cidx.languages.python import vocabulary
from cidx.languages.python.meaning import (
    classes,
    containers,
    flow,
    hints,
    imports,
    library,
    members,
    parameters,
    standard,
    strings,
    uses,
)
from cidx.semantics import ancestry
from cidx.semantics.db import Db
from cidx.semantics.members import inherited
from cidx.semantics.profile import Profile

PROFILE = Profile[Db](
    null_types=frozenset({"None"}),
    top_types=frozenset({"Any", "object"}),
    sequence_types=standard.SEQUENCES,
    mapping_types=standard.MAPPINGS,
    tuple_types=frozenset({"tuple"}),
    awaitable_types=standard.AWAITABLES,
    string_type="str",
    call_operator="__call__",
    index_stems=frozenset({"__init__"}),
    implicit_type_variables=True,
    find_module=imports.find_module,
    find_export=imports.find_export,
    star_member=imports.star_member,
    dotted_name=imports.dotted_name,
    lookup=(imports.global_name, imports.built_in),
    declarations=imports.declarations,
    own_members=classes.own_members,
    constructors=classes.constructors,
    specials={
        vocabulary.MODULE: imports.written_module,
        vocabulary.ENTERED: containers.entered,
        vocabulary.ASYNC_ENTERED: containers.entered,
        vocabulary.SLICED: containers.sliced,
        vocabulary.UNION: hints.either_or,
    },
    link=strings.link,
    refer=uses.refer,
    definition=classes.definition,
    parameter=parameters.parameter,
    instance_of=hints.instance_of,
    apply=hints.apply,
    type_parameters=classes.type_parameters,
    bases=classes.bases,
    linearize=ancestry.c3,
    is_structural=classes.is_protocol,
    receiver_steps=(inherited, members.undeclared),
    member=members.member,
    call=library.call,
    expected=library.expected,
    call_method=library.call_method,
    expected_by_method=library.expected_by_method,
    signatures=hints.signatures,
    conversion=hints.conversion,
    like_parts=hints.like_parts,
    element=containers.element,
    index=containers.index,
    unpack=containers.unpack,
    awaited=containers.awaited,
    is_a=hints.is_a,
    meaning_of_use=uses.meaning_of_use,
    judge=uses.judge,
    is_target=uses.is_target,
    could_be=uses.could_be,
    flow=flow.RULES,
)
