"""Prisma's client, whose types are those of the schema."""

FAMILIES = ("javascript",)
