"""The XML in which MyBatis keeps the statements of its mappers."""

import re

from cidx.languages.policy import Language

_MAPPER = re.compile(rb"<mapper\s+namespace\s*=")


def _is_a_mapper(content: bytes) -> bool:
    return bool(_MAPPER.search(content[:8_000]))


LANGUAGES = (Language(name="mybatis", suffixes=(".xml",), family="java", claims=_is_a_mapper),)
