"""Python's entry points, and the other dotted paths in files of settings."""

FAMILIES = ("toml", "ini", "yaml")
