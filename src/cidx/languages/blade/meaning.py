"""The code in a Blade template is PHP."""

from msgspec.structs import replace

from cidx.languages.php import meaning

PROFILE = replace(meaning.PROFILE, is_template=True)
