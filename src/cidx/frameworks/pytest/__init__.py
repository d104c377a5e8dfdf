"""pytest."""

FAMILIES = ("python",)
