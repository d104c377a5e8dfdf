"""Blade templates."""

from cidx.languages.policy import Language

LANGUAGES = (Language(name="blade", grammar="php", suffixes=(".blade.php",), family="php"),)
