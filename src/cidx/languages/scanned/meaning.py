"""A scanned language has no scopes, so any use of a name may be any definition of it."""

from typing import Final

from cidx.semantics.db import Db
from cidx.semantics.profile import Profile
from cidx.semantics.values import NAME_ONLY

PROFILE: Final = Profile[Db](judge=lambda db, target, file, use: NAME_ONLY)
