"""The special expressions that Swift's facts hold."""

from typing import Final

IMPLICIT: Final = "implicit"  # `.name`, as a member of a value of the type that its place expects
