"""Minitest, alone or in Rails."""

FAMILIES = ("ruby",)
