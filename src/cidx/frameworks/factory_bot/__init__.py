"""FactoryBot."""

FAMILIES = ("ruby",)
