"""Zustand's stores."""

FAMILIES = ("javascript",)
