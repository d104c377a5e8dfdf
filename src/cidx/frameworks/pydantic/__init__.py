"""Pydantic's models, and marshmallow's schemas."""

FAMILIES = ("python",)
