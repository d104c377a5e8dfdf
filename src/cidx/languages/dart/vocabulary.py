"""The flags that Dart's imports have."""

from typing import Final

from cidx.facts.model import ImportFlag

PART: Final = ImportFlag.FIRST_FREE  # `part`: the file is more of this library
PART_OF: Final = ImportFlag.FIRST_FREE << 1  # `part of`; the module is empty where the library goes by its name
