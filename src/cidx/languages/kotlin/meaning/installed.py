"""Kotlin's libraries are Java's. Its imports keep their full names, by which the declarations are found."""

from msgspec.structs import replace

from cidx.languages.java.meaning import installed

ECOSYSTEM = replace(installed.ECOSYSTEM, adapt=lambda own: own)
