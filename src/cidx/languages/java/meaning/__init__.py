"""How Java resolves."""

from cidx.languages.java import vocabulary as java
from cidx.languages.java.meaning import conversions, expressions, library, members, scopes, uses
from cidx.semantics import overloads
from cidx.semantics.db import Db
from cidx.semantics.profile import Profile

PROFILE = Profile[Db](
    null_types=frozenset({java.NULL.name}),
    string_type=members.STRING.name,
    root_type=members.OBJECT.name,
    array_type=java.ARRAY.name,
    overloads_are_distinct=True,
    find_module=scopes.find_module,
    follow_import=scopes.follow_import,
    star_member=scopes.star_member,
    member=scopes.member,
    instance_of=scopes.instance_of,
    declarations=lambda db, symbol: (symbol,),
    own_members=members.own_members,
    constructors=members.constructors,
    receiver_steps=(members.of_an_array, members.visible, members.undeclared),
    fits=members.fits,
    signatures=members.signatures,
    element=members.element,
    index=lambda db, container, key: members.element(db, container),
    choose=overloads.most_specific,
    conversion=conversions.conversion,
    like_parts=conversions.like_parts,
    evaluate=expressions.evaluate,
    specials=expressions.SPECIALS,
    refer=expressions.refer,
    call=library.call,
    meaning_of_use=uses.meaning_of_use,
    judge=uses.judge,
    could_be=uses.could_be,
    can_see=uses.can_see,
)
