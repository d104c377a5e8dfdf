"""Dart."""

from cidx.languages.policy import Language

LANGUAGES = (Language(name="dart", grammar="dart", suffixes=(".dart",), test_files=r"_test\.dart$"),)
