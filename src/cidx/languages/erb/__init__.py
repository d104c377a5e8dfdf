"""ERB templates."""

from cidx.languages.policy import Language
from cidx.languages.ruby import SYMBOL_FORMS

LANGUAGES = (
    Language(name="erb", grammar="ruby", suffixes=(".erb", ".rhtml"), family="ruby", unquoted_strings=SYMBOL_FORMS),
)
