"""What C++'s names mean. Overloads count as one symbol."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from cidx.facts.files import File
from cidx.facts.model import CALL, Flag, Use
from cidx.languages.c import meaning as c
from cidx.languages.c.meaning import linkage
from cidx.languages.cpp.meaning import library, names, pointers
from cidx.languages.cpp.vocabulary import ARROW, DEREFERENCE, NULL, TYPE_OF
from cidx.semantics import full_names, members
from cidx.semantics.db import Db
from cidx.semantics.names import this_and_extended
from cidx.semantics.signatures import takes
from cidx.semantics.values import Callable, CallSite, Target, Type, Verdict


def _by_arity(db: Db, options: Sequence[Callable], site: CallSite) -> Sequence[Callable]:
    """A prototype hides no other overload, and it alone has the default arguments."""
    return [each for each in options if takes(db, each.function, site)] or options


def _judge(db: Db, target: Target, file: File, use: Use) -> Verdict | None:
    """A type is constructed wherever it has a call, as in `Type name;` and among member initialisers."""
    constructs = use.call is not None and target.symbol.definition.flags & Flag.CONSTRUCTOR
    return c.judge(db, target, file, replace(use, kind=CALL) if constructs else use)


PROFILE: Final = replace(
    c.PROFILE,
    has_inheritance=True,
    has_namespaces=True,
    members_anywhere=True,
    null_types=frozenset({NULL.name}),
    call_operator="operator()",
    find_module=names.find_module,
    lookup=(full_names.in_scopes, linkage.file_scope, names.used, names.undefined),
    implicit_receivers=this_and_extended,
    containers=names.containers,
    declarations=names.declarations,
    own_members=names.own_members,
    definition=names.definition,
    merge=names.merge,
    receiver_steps=(members.through(c.pointee), members.inherited, library.inherited, members.unknown),
    member=names.member,
    specials={
        ARROW: pointers.pointed_at,
        DEREFERENCE: pointers.pointed_at,
        TYPE_OF: lambda db, file, special: Type(db.value(file, special.operands[0])),
    },
    call=library.call,
    call_method=library.call_method,
    element=pointers.element,
    unpack=pointers.unpack,
    judge=_judge,
    index=pointers.index,
    choose=_by_arity,
    meaning_of_use=names.meaning_of_use,
    could_be=lambda db, symbol, file, use: True,
)
