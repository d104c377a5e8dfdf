"""Minitest, alone or in Rails."""

FAMILIES = ("ruby",)

DEFINING_CALLS = {"it": "test", "test": "test"}
