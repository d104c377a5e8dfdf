"""One file's bytes to all that the index stores about it."""

from __future__ import annotations

import logging
from array import array

from cidx import languages
from cidx.facts import codec
from cidx.facts.model import Facts, Flag
from cidx.frameworks.defining import with_defining_calls
from cidx.index.extract.blame import explain
from cidx.index.extract.conflicts import without_markers
from cidx.index.extract.job import Job
from cidx.index.extract.text import Text, read_text
from cidx.index.store.record import Record
from cidx.index.terms.grams import signature
from cidx.index.terms.words import name_key, posted_words

_log = logging.getLogger(__name__)


def make_record(job: Job) -> Record:
    if (read := read_text(job.path, job.data)) is None:
        return Record(job.path, job.digest, problem="binary")
    text, language = read.data, read.language
    facts, parts, problem = _parse(job, read)
    if job.facts_only:
        return Record(job.path, job.digest, problem, definitions=parts[0], interface=parts[1], body=parts[2])
    from cidx.index.terms.concepts import concept_keys  # a worker that only parses does without NumPy

    role = read.role()
    concepts, lengths, passages = concept_keys(job.path, role, text, facts)
    names = {definition.name for definition in facts.definitions if not definition.flags & Flag.ANONYMOUS}
    return Record(
        path=job.path,
        digest=job.digest,
        problem=problem,
        language=language.key if language else "",
        role=role,
        size=len(text),
        line_count=read.line_count,
        definition_count=len(facts.definitions),
        lengths=array("I", lengths).tobytes(),
        source=codec.pack(text),
        signature=signature(text),
        passages=passages,
        definitions=parts[0],
        interface=parts[1],
        body=parts[2],
        word_keys=posted_words(read.worded()),
        name_keys=" ".join(map(name_key, names)),
        concept_keys=" ".join(concepts),
    )


def _parse(job: Job, read: Text) -> tuple[Facts, tuple[bytes, bytes, bytes], str]:
    """The facts, their encoding, and why there are none if the file could not be parsed."""
    text, language = read.data, read.language
    extractor = language and languages.module_of(language.key, "extractor")
    problem = (job.problem or read.unparsable()) if extractor else ""
    if language and extractor and not problem:
        try:
            facts: Facts = extractor.extract(without_markers(text).replace(b"\0", b" "), with_defining_calls(language))
            lacks_lines = not facts.definitions and b"\n" not in text.rstrip() and text.count(b"\r") > 1
            return facts, codec.encode(facts), "its lines end in a bare CR" if lacks_lines else ""
        except RecursionError:
            problem = "nested too deeply to parse"
        except Exception as error:
            _log.debug("%s was not parsed", job.path, exc_info=True)
            problem = explain(error, f"{language.name} extractor")
    return Facts(), codec.encode(Facts()), problem
