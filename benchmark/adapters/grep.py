"""The baseline that agents have without an index: ripgrep for keywords, then reading around the best matches."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from benchmark import programs, reading
from benchmark.adapters import keywords
from benchmark.adapters.base import Adapter, Answer, Hit, Json, Kind, Question, Tool, count_tokens, schema

_WINDOW = 20
_DEFINERS = "class|def|enum|fn|func|function|interface|struct|trait|type"
_MATCH = re.compile(r"^([^\0\n]+)\0(\d+)", re.MULTILINE)


class Grep(Adapter):
    name = "grep"
    answers = frozenset({Kind.SEARCH, Kind.TEXT, Kind.DEFINITION, Kind.REFERENCES, Kind.TESTS, Kind.HANDLER})

    @classmethod
    def install(cls, work: Path) -> str:
        return " ".join(programs.run([programs.find("rg"), "--version"]).split()[:2])

    def index(self) -> None:
        """There is none."""

    def ask(self, question: Question) -> Answer:
        if question.kind is Kind.SEARCH:
            return self._search(question)
        if question.kind is Kind.TESTS:
            return self._tests(question)
        if question.pattern:
            return self._lines("-e", question.pattern)
        patterns = {
            Kind.TEXT: ["-F", "-e", question.text],
            Kind.REFERENCES: ["-Fw", "-e", question.text],
            Kind.DEFINITION: ["-e", rf"\b({_DEFINERS}) {re.escape(question.text)}\b"],
        }
        return self._lines(*patterns[question.kind])

    def _lines(self, *arguments: str) -> Answer:
        output = reading.ripgrep(self.tree, "-n", "--null", *arguments)
        return Answer([Hit(path, int(line), int(line)) for path, line in _MATCH.findall(output)], count_tokens(output))

    def _tests(self, question: Question) -> Answer:
        """The tests that hold a function's name, or its class's if it is special, and then the other files that do."""
        *owners, name = question.text.split(".")
        word = owners[-1] if owners and name.startswith("__") else name
        found = self._lines("--sort=path", "--glob=test*.py", "--glob=*_test.py", "-Fw", "-e", word)
        functions = {path: list(reading.python_functions(self.tree, path)) for path in {hit.path for hit in found.hits}}

        def test_at(hit: Hit) -> str:
            for symbol, node in functions[hit.path]:
                if node.name.startswith("test") and node.lineno <= hit.start_line <= (node.end_lineno or 0):
                    return "::".join([hit.path, *symbol.split(".")])
            return hit.path

        hits = (replace(hit, test=test_at(hit)) for hit in found.hits)
        return Answer(sorted(hits, key=lambda hit: hit.test == hit.path), found.tokens)

    def tools(self) -> list[Tool]:
        description = "Runs ripgrep: the lines that match a regular expression. glob narrows the files."
        arguments = schema({"pattern": "string"}, {"glob": "string", "ignore_case": "boolean", "context": "integer"})
        return [Tool("grep", description, arguments, self._grep)]

    def _grep(self, arguments: Json) -> str:
        flags = ["-n", "--heading", "--sort=path", "--max-columns=300", f"--context={arguments.get('context', 0)}"]
        flags += [f"--glob={arguments['glob']}"] if arguments.get("glob") else []
        flags += ["-i"] if arguments.get("ignore_case") else []
        return reading.ripgrep(self.tree, *flags, f"--regexp={arguments['pattern']}") or "no matches"

    @cached_property
    def _file_count(self) -> int:
        return sum(map(keywords.is_source, reading.files(self.tree)))

    def _search(self, question: Question) -> Answer:
        """A file counts for more with rare keywords, many matches, and a keyword in its name."""
        scores: defaultdict[str, float] = defaultdict(float)
        rarities = {}
        for word in keywords.keywords(question.text):
            output = reading.ripgrep(self.tree, "-ciF", "--null", "-e", word)
            counts = {path: int(count) for path, count in _MATCH.findall(output) if keywords.is_source(path)}
            rarities[word.lower()] = rarity = math.log(1 + self._file_count / (1 + len(counts)))
            for path, count in counts.items():
                named = word.lower() in path.rpartition("/")[2].lower()
                scores[path] += rarity * (count / (count + 2) + named) * keywords.weight(path)
        best = sorted(scores, key=lambda path: (-scores[path], path))[: question.limit]
        hits = [self._window(path, rarities) for path in best]
        shown = "".join(reading.excerpt(self.tree, hit.path, hit.start_line, hit.end_line) for hit in hits)
        return Answer(hits, count_tokens(shown))

    def _window(self, path: str, rarities: Mapping[str, float]) -> Hit:
        """Around the line with the rarest keywords; a definition wins a tie."""
        lines = [line.lower() for line in reading.lines(self.tree, path)]
        values = [sum(rarity for word, rarity in rarities.items() if word in line) for line in lines]
        most = max(values)
        tied = [index for index, value in enumerate(values) if value == most]
        best = next((index for index in tied if re.search(rf"\b({_DEFINERS}) ", lines[index])), tied[0])
        start = max(1, best + 1 - _WINDOW // 4)
        return Hit(path, start, min(len(lines), start + _WINDOW - 1))
