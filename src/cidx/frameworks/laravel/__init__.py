"""Laravel."""

FAMILIES = ("php",)
