"""How C# resolves."""

from cidx.languages.csharp import vocabulary as csharp
from cidx.languages.csharp.meaning import conversions, members, scopes, spaces, uses, values
from cidx.semantics import evident, full_names
from cidx.semantics.db import Db
from cidx.semantics.profile import Profile

PROFILE = Profile[Db](
    null_types=frozenset({"null"}),
    top_types=frozenset({"dynamic"}),
    tuple_types=frozenset({csharp.TUPLE.name, "Tuple", "KeyValuePair"}),
    awaitable_types=frozenset({"Task", "ValueTask"}),
    promise_type="Task",
    root_type=members.OBJECT.name,
    array_type=csharp.ARRAY.name,
    has_namespaces=True,
    overloads_are_distinct=True,
    unsolved_is_unknown=True,
    find_module=full_names.find_module,
    lookup=(scopes.in_scopes, scopes.in_global_namespace, scopes.by_alias, scopes.by_using, scopes.undefined),
    in_space=spaces.in_space,
    in_namespace=scopes.in_namespace,
    definition=full_names.definition,
    declarations=spaces.declarations,
    own_members=members.own_members,
    constructors=members.constructors,
    receiver_steps=(members.declared_or_extended, members.undeclared),
    member=members.member,
    fits=members.fits,
    specials=values.SPECIALS,
    refer=uses.refer,
    instance_of=values.instance_of,
    apply=values.apply,
    call=values.call,
    signatures=values.signatures,
    element=values.element,
    index=values.index,
    choose=conversions.choose,
    conversion=conversions.conversion,
    like_parts=conversions.like_parts,
    meaning_of_use=uses.meaning_of_use,
    could_be=uses.could_be,
    can_see=evident.unless_private,
    spellings=uses.spellings,
)
