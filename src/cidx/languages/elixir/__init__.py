"""Elixir."""

from cidx.languages.policy import Language

LANGUAGES = (
    Language(
        name="elixir",
        grammar="elixir",
        suffixes=(".ex", ".exs"),
        interpreters=("elixir",),
        unquoted_strings=(r"(?<![\w:]):{}(?![\w?!])",),
        test_files=r"_test\.exs$|^test_helper\.exs$",
    ),
)
