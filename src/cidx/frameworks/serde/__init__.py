"""Serde."""

FAMILIES = ("rust",)
