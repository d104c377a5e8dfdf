"""The code in an ERB template is Ruby."""

from cidx.languages.ruby.meaning import PROFILE

__all__ = ["PROFILE"]
