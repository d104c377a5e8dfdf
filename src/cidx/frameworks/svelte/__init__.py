"""Svelte and SvelteKit."""

FAMILIES = ("javascript",)
