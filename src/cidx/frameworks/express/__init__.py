"""Express's routes."""

FAMILIES = ("javascript",)
