"""Svelte's stores."""

FAMILIES = ("javascript",)
