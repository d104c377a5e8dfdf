"""Pinia's stores."""

FAMILIES = ("javascript",)
