"""The accessors and builders that Lombok generates."""

FAMILIES = ("java",)
