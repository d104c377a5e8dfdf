"""Java's files of properties: settings, and bundles of messages."""

from cidx.languages.policy import Language

LANGUAGES = (
    Language(name="properties", suffixes=(".properties",), file_names=("spring.factories",), content="config"),
)
