"""The XML that names classes, as Android's manifests and layouts and Spring's beans do. Other XML is plain text."""

import re

from cidx.languages.policy import Language

CLASS_NAME = re.compile(rb"""(?<=["'<>/])\s*+((?:[a-z]\w*+)?(?:\.[a-z]\w*+)*+(?:\.[A-Z][\w$]*+)++)(?=["'<>/\s])""")
_LARGEST = 128 << 10  # past this, a file is data


def _names_a_class(content: bytes) -> bool:
    return len(content) <= _LARGEST and bool(CLASS_NAME.search(content))


LANGUAGES = (Language(name="xml", suffixes=(".xml",), content="config", claims=_names_a_class),)
