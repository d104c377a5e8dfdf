"""The flags that Scala's facts hold."""

from typing import Final

from cidx.facts.model import Flag

OBJECT: Final = Flag.FIRST_FREE  # a class that is its own only instance, and the companion of its namesake
