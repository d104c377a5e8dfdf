"""Prisma's schemas. Their models are the types of a generated client, so scripts can use them."""

from cidx.languages.policy import Language

LANGUAGES = (Language(name="prisma", suffixes=(".prisma",), family="javascript", content="config"),)
