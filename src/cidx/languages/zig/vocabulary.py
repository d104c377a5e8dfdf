"""What Zig's extractor writes and its meaning reads."""

from typing import Final

from cidx.facts.expressions import Builtin, Special
from cidx.facts.model import Flag

DOTTED: Final = Flag.FIRST_FREE  # a field or a tag, which is reached only through a dot
BORROWED: Final = "import"  # the kind of a constant that only takes a name from elsewhere
SLICE: Final = Builtin("slice")
THIS_FILE: Final = Special("file")
