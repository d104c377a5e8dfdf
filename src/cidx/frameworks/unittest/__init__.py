"""unittest, from Python's standard library."""

FAMILIES = ("python",)
