"""The flags that Scala's facts hold."""

from typing import Final

from cidx.facts.model import Flag

OBJECT: Final = Flag.FIRST_FREE  # a class that is its own only instance, and the companion of its namesake
CASE: Final = Flag.FIRST_FREE << 1

EXTRACTED: Final = "extracted"  # the parts that a pattern takes: its extractor, then the matched value
