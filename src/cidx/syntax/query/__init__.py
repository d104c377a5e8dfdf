"""Facts from one pass of a tree-sitter query. A language supplies a `.scm` file and a subclass of `Hooks`.

Several patterns may capture one node. What they say of it is merged, so each pattern can say one thing; where
they disagree on a definition's kind, the earlier pattern wins. Captures that start with `_` are for predicates.

Definitions
    @definition.KIND[.FLAG...]  The whole definition. A FLAG is a lower-case `Flag`, such as `static`. A function in
                                a type becomes a method, a variable a field; whatever is in a function is local.
      @name                     Its name. One node may be captured with several names (`int a, b;`).
      @body                     Where the signature ends. Default: the field `body`, or else the first line.
      @owner                    The type that it belongs to, when it is written outside that type.
      @type, @value             Its declared type (a function's return type), and what it is set to.
      @doc                      Its documentation, when that is not the comment above it.
    @extension with @owner      A block whose definitions belong to the type @owner: `impl T`, `extension T`.
    @base                       A base type of the innermost definition or extension around it.
    @comment, @attribute        Those just above a definition are its doc comment, and part of its span.
    @package                    The name of the file's package.

Locals
    @scope                      A block. Every function is one already. A local is visible from its place onwards.
    @scope.hoisted              A block whose locals are visible throughout.
    @scope.closed               A block that does not see the locals around it.
    @scope.foreign              A block in which `this`, written or not, is another object: a lambda with a receiver.
    @local                      Declares a local in the innermost scope. Outside every scope it lasts the whole file.
    @local.assign               The same, unless it is visible already: then it is a write.
    @local.outer                The same, in the scope around the one that it opens: the name of a local function.
    @pattern                    Every plain @use inside declares a local, if `Hooks.binds` agrees.
      @type, @value             Beside any of those three. The local is visible only after the value.
      @after                    The same as @value for visibility, but not what the local holds: a loop's iterable.

Uses
    @use[.KIND]                 A name in code; KIND is `call`, `write`, `type` or `inherit`. Capture every identifier
                                as @use: the names of definitions and locals are taken out. One that is followed by
                                `(` is a call, and one that follows a `Hooks.separators` is a member.
      @receiver                 What it is a member of. `Hooks.forms` says how to read that node.
    @member[.KIND]              A member; of an unknown receiver, unless a pattern gives it a @receiver.
    @nonlocal                   A name that never means a local, such as a callee where functions are not values.
    @ignore                     Not a use after all: a label, a keyword argument.

Imports
    @import                     The whole statement, which goes to `Hooks.imports` with the captures of its match.
      @import.module, @import.name, @import.alias, @import.all    What the default hook reads.
"""

from __future__ import annotations

from tree_sitter import Node

from cidx.facts.model import Facts
from cidx.lower.brackets import parse_mended
from cidx.lower.builder import FactsBuilder
from cidx.syntax.query.captures import Captures
from cidx.syntax.query.definitions import add_definitions
from cidx.syntax.query.hooks import Hooks
from cidx.syntax.query.uses import Uses


def extract_by_query(source: bytes, hooks: Hooks) -> Facts:
    builder = FactsBuilder()
    source, root = parse_mended(hooks.grammar, source, hooks.declaration, hooks.prepare)
    add_by_query(builder, source, root, hooks)
    return builder.finish()


def add_by_query(builder: FactsBuilder, source: bytes, root: Node, hooks: Hooks) -> None:
    """For an extractor that parses the text itself, and has more to add."""
    captures = Captures(source, root, hooks)
    drafts = add_definitions(builder, captures, hooks)
    Uses(builder, captures, drafts, hooks).add_all()
    hooks.finish(builder, source)
