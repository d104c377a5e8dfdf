"""Jest, and the runners that share its `describe` and `it`."""

FAMILIES = ("javascript",)
