"""Django."""

FAMILIES = ("python",)
