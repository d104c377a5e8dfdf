"""RSpec."""

FAMILIES = ("ruby",)
