"""React and Preact."""

FAMILIES = ("javascript",)
