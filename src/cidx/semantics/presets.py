"""Profiles for a language to start from, with `msgspec.structs.replace`."""

from __future__ import annotations

from functools import partial
from typing import Final

from msgspec.structs import replace

from cidx.semantics import evident, full_names, members, names, ownership
from cidx.semantics.db import Db
from cidx.semantics.profile import Profile
from cidx.semantics.values import UNSURE, Access, Library, Meaning, Value


def extensible_member(db: Db, receiver: Value, access: Access) -> Meaning | None:
    """`full_names.member`, where our members may be called on a library's objects."""
    return UNSURE if isinstance(receiver, Library) else full_names.member(db, receiver, access)


# Each file is a module, and gets other files' names by importing them.
MODULAR: Final = Profile[Db](
    lookup=(names.in_scopes, names.top_level, names.imports, names.star_imports),
    receiver_steps=(members.inherited,),
)

# Names are found by their full name, and only what is evident is confirmed.
EVIDENT: Final = Profile[Db](
    members_anywhere=True,
    find_module=full_names.find_module,
    lookup=(
        full_names.in_scopes,
        names.top_level,
        names.imports,
        full_names.in_package,
        names.star_imports,
        full_names.as_namespace,
    ),
    receiver_steps=(members.inherited, members.unknown),
    member=full_names.member,
    definition=full_names.definition,
    declarations=full_names.declarations,
    evaluate_type=evident.evaluate_type,
    is_alias=evident.is_alias,
    meaning_of_use=evident.meaning_of_use,
    judge=evident.judge,
)

# A module has members, as a class does.
DYNAMIC: Final = replace(EVIDENT, owner=ownership.owner_or_module)

# An implicit `this`, and overloads and extensions whose arguments' types are not recorded.
OVERLOADED: Final = replace(
    EVIDENT,
    implicit_receivers=names.this_and_extended,
    lookup=(full_names.in_scopes, full_names.top_level_with_overloads, *EVIDENT.lookup[2:]),
    in_namespace=full_names.with_overloads,
    meaning_of_use=partial(evident.meaning_of_use, fits=evident.fits_call_or_write),
    judge=evident.judge_overloads,
    can_see=evident.unless_private,
)

# The same, where a file declares a dotted package.
PACKAGED: Final = replace(
    OVERLOADED,
    containers=full_names.where_written,
    follow_import=full_names.import_or_library,
    member=extensible_member,
    could_be=evident.could_be_in_a_path,
)
