"""Gettext's messages. A message is a sentence and no name, so it is read from the text when it is asked for."""

FAMILIES = ()


def is_catalogue(path: str) -> bool:
    return path.endswith((".po", ".pot"))
