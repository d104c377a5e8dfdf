"""Ruby on Rails."""

FAMILIES = ("ruby",)
