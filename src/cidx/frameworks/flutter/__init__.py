"""Flutter."""

FAMILIES = ("dart",)
