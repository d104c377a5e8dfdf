"""Angular."""

FAMILIES = ("javascript",)
