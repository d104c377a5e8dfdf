"""What a language declares about itself."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal

from msgspec import Struct


class Language(Struct, frozen=True, kw_only=True):
    """A folder of `cidx.languages` lists these as `LANGUAGES` in its `__init__`, which imports nothing heavy.

    The folder's `extractor` module has `extract(source: bytes, language: Language) -> Facts`, where the source
    is UTF-8 with `\\n` line ends. Its `meaning`, if it has one, has the `PROFILE` for the resolver.
    """

    name: str  # as users see it; several dialects may share one
    dialect: str = ""  # tells apart the entries that share a name, such as `tsx`
    grammar: str = ""
    suffixes: tuple[str, ...] = ()
    file_names: tuple[str, ...] = ()
    folders: tuple[str, ...] = ()  # whose files are all in it, whatever their names; each as its last two parts
    interpreters: tuple[str, ...] = ()  # as in a `#!` line, without a version
    family: str = ""  # languages whose files can use each other's symbols share one; the default is the name
    content: Literal["code", "docs", "config"] = "code"
    test_files: str = ""  # a regular expression that is searched for in the file's name
    claims: Callable[[bytes], bool] | None = None  # wins a suffix that it shares, by the file's content
    holds: str = ""  # the key of the language whose code its files carry, and whose meaning that code has
    unescaped: Callable[[bytes], bytes] | None = None  # the same lines, less the escapes that hide where names start
    unquoted_strings: tuple[str, ...] = ()  # regular expressions for a string without quotes, with `{}` for its text
    defining_calls: tuple[tuple[str, str], ...] = ()  # from its frameworks: a function, and what a call of it defines
    declared_encoding: Callable[[bytes], str | None] | None = None

    @property
    def key(self) -> str:
        return self.dialect or self.name
