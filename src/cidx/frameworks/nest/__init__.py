"""The routes of Nest's controllers."""

FAMILIES = ("javascript",)
