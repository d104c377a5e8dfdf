"""pytest's fixtures, which a test asks for by the names of its parameters."""

from __future__ import annotations

from cidx.facts import expressions as syntax
from cidx.facts.expressions import Expr
from cidx.facts.files import File
from cidx.languages.python import vocabulary
from cidx.languages.python.rules.narrowing import NarrowingRules
from cidx.languages.python.rules.standard import CONTEXT_MANAGERS
from cidx.semantics.values import UNKNOWN, Callable, Foreign, Meaning, Object, Symbol, Value, defined_by


def _is_offered_by_a_plugin(symbol: Symbol) -> bool:
    name = symbol.file.path.rpartition("/")[2]
    is_fixture = bool(symbol.definition.flags & vocabulary.FIXTURE) and symbol.definition.parent < 0
    return is_fixture and name != "conftest.py" and not name.startswith("test_")


class FixtureRules(NarrowingRules):
    def fixtures(self, file: File, parameter: Expr | None, asker: Expr | None) -> Meaning:
        """The nearest fixtures of a name: in the test's class, its file, a `conftest.py` above it, or a plugin."""
        resolver = self.resolver
        if not (isinstance(parameter, syntax.Literal) and isinstance(asker, syntax.Defined)):
            return ()
        name, test = parameter.text, resolver.symbol(file, asker.index)
        owner = resolver.owner(test)
        places = [self.member(Object(owner), name)] if owner else []
        places.append(self.look_up(file, name, -1))
        for folder in self.folders_above(file):
            if conftest := self.snapshot.by_path.get(f"{folder}/conftest.py".lstrip("/")):
                places.append(resolver.exported(conftest, name))
        for meaning in places:
            symbols = [each.symbol for each in meaning if each.symbol and each.symbol != test]
            if found := [each for each in symbols if each.definition.flags & vocabulary.FIXTURE]:
                return defined_by(found, "exact" if found[0].file == file else "import")
        plugins = [each for each in resolver.definitions(name, like=file) if _is_offered_by_a_plugin(each)]
        return defined_by(plugins, "import") if len(plugins) == 1 else ()

    def fixture_value(self, fixture: Symbol) -> Value:
        function = self.resolver.value_of(fixture)
        result = self.result_of(function) if isinstance(function, Callable) else UNKNOWN
        is_yielded = isinstance(result, Foreign) and result.name in CONTEXT_MANAGERS and result.arguments
        return self.element(result) if is_yielded else result
