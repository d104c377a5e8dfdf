"""ERB templates."""

from cidx.languages.policy import Language

LANGUAGES = (Language(name="erb", grammar="ruby", suffixes=(".erb", ".rhtml"), family="ruby"),)
