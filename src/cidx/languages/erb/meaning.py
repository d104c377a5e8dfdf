"""The code in an ERB template is Ruby."""

from msgspec.structs import replace

from cidx.languages.ruby import meaning

PROFILE = replace(meaning.PROFILE, is_template=True)
