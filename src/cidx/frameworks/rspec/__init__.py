"""RSpec."""

FAMILIES = ("ruby",)

DEFINING_CALLS = {"it": "test", "specify": "test", "scenario": "test"}
