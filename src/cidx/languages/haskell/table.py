"""Haskell's syntax."""

from __future__ import annotations

from cidx.facts.expressions import Space
from cidx.facts.model import WRITE, Flag
from cidx.languages.haskell import declarations, modules
from cidx.lower import conditions, control, holders, names, patterns, values
from cidx.lower.parts import kinds
from cidx.lower.walk import Table, search

_TYPE = holders.type_definition("type", body=None, revise=declarations.first_line_only)
_MATCHED = conditions.type_test("expression", pattern="pattern")

TABLE = Table(
    spelling=lambda text: text.strip("() ") or text,
    separates_types=True,
    scopes=frozenset(),
    comments=kinds("comment", "haddock"),
    merges_clauses=True,
    revise=declarations.end_at_the_code,
    patterns={
        "variable": patterns.name,
        "patterns parens tuple unboxed_tuple list apply infix as record strict irrefutable": patterns.inside(),
        "signature view_pattern": patterns.inside("pattern"),
        "field_pattern": declarations.field_pattern,
        "constructor qualified constructor_operator operator infix_id prefix_id": patterns.compared,
    },
    nodes={
        # Modules
        "header": modules.header,
        "import": modules.import_declaration,
        "module": modules.qualifier,
        # Declarations
        "data_type newtype type_synomym type_family data_family": _TYPE,
        "class": holders.type_definition("interface", body="declarations"),
        "instance": holders.extension("patterns/#-1", "declarations", bases="name", owner=declarations.instance_owner),
        "data_constructor": declarations.named("constructor", "constructor/name|constructor/operator"),
        "newtype_constructor gadt_constructor": declarations.named("constructor", "name|names/*"),
        "field": declarations.named("field", "name/:variable"),
        "pattern_synonym": declarations.named("constant", "*/synonym/function|*/synonym"),
        "signature": declarations.named("function", "name|names/*", Flag.DECLARATION),
        "function": values.by_use(search, declarations.equation),
        "bind": values.choose(declarations.has_pattern, {True: _MATCHED}, declarations.equation),
        # Expressions
        "variable": values.by_use(names.label, names.name()),
        "constructor operator constructor_operator": names.name(),
        "name": names.name(Space.TYPE),
        "qualified": declarations.qualified,
        "parens": values.same("#-1"),
        "apply": values.by_use(values.same(), declarations.applied("function")),
        "infix": values.by_use(search, declarations.applied("operator")),
        "infix_id": values.same(),
        "field_update": declarations.field_use(WRITE),
        "generator pattern_guard": _MATCHED,
        "lambda alternative let_in": declarations.equation,
        "let": declarations.let,
        "list_comprehension": control.scoped(values.same("expression")),
        "do": control.scoped(),
    },
)
