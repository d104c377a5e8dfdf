"""cargo test."""

FAMILIES = ("rust",)
