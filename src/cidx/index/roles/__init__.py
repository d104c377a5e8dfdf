"""What a file is for, by each ecosystem's conventions. A role follows from the file's own path and text alone."""

from __future__ import annotations

from cidx.facts.model import FileRole
from cidx.index.roles.contents import is_django_settings, is_minified, says_generated
from cidx.index.roles.names import is_generated, is_vendored, role_by_path
from cidx.languages.policy import Language

__all__ = ["is_minified", "role_of"]


def role_of(path: str, text: bytes, language: Language | None) -> FileRole:
    """Where a file came from counts before what it is for: a vendored test is vendored."""
    if is_minified(path, text):
        return "minified"
    if is_vendored(path):
        return "vendored"
    if is_generated(path):
        return "generated"
    role = role_by_path(path, language)
    if role != "docs" and says_generated(text):
        return "generated"
    if role == "source" and is_django_settings(path, text):
        return "config"
    if role == "docs" and text.startswith(b"#!") and language is None:
        return "source"
    return role
