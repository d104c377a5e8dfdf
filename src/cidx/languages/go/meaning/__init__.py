"""How Go resolves."""

from cidx.languages.go import vocabulary as go
from cidx.languages.go.meaning import expressions, interfaces, library, packages, structs
from cidx.semantics import names
from cidx.semantics.db import Db
from cidx.semantics.profile import Profile

PROFILE = Profile[Db](
    top_types=frozenset({"any", "comparable"}),
    sequence_types=frozenset({go.SLICE.name, go.CHANNEL.name}),
    mapping_types=frozenset({go.MAP.name}),
    tuple_types=frozenset({go.TUPLE.name}),
    unsolved_is_unknown=True,
    find_module=packages.find_module,
    module_name=packages.module_name,
    dotted_name=packages.dotted_name,
    lookup=(
        names.in_scopes,
        names.top_level,
        packages.imports,
        packages.in_package,
        names.star_imports,
        packages.predeclared,
    ),
    in_space=packages.in_space,
    declarations=packages.declarations,
    precedence=packages.precedence,
    own_members=packages.own_members,
    member=packages.member,
    can_see=packages.can_see,
    could_be=packages.could_be,
    is_alias=structs.is_alias,
    receiver_steps=(structs.promoted,),
    signatures=structs.signatures,
    like_parts=structs.like_parts,
    specials=expressions.SPECIALS,
    refer=expressions.refer,
    element=expressions.element,
    index=expressions.index,
    unpack=expressions.unpack,
    call=library.call,
    call_method=library.call_method,
    is_structural=interfaces.is_interface,
    fits=interfaces.fits,
    overrides=interfaces.overrides,
    reaches=interfaces.reaches,
)
