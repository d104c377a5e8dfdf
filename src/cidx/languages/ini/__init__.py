"""INI files, such as `setup.cfg` and `tox.ini`: sections and keys."""

from cidx.languages.policy import Language

LANGUAGES = (Language(name="ini", suffixes=(".ini", ".cfg"), content="config"),)
