"""Django's test runner."""

FAMILIES = ("python",)
