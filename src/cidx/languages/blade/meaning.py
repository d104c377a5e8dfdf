"""The code in a Blade template is PHP."""

from cidx.languages.php.meaning import PROFILE

__all__ = ["PROFILE"]
