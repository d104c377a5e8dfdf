"""The kinds of a XAML file's links."""

from typing import Final

HANDLER: Final = "handler"  # a word that may name a method of the class that is its `value`
ATTACHED: Final = "attached"  # a property of the type that is its `value`, which may have only accessors
RESOURCE: Final = "resource"  # a key
