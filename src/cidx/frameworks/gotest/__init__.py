"""go test."""

FAMILIES = ("go",)
