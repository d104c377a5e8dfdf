"""The tools and their arguments, defined once for the MCP schemas, the command line and the reference page."""

from __future__ import annotations

from typing import Any, Literal

from msgspec import Struct

from cidx.app.tools import requests

LONGEST_QUERY = 32_000
LEAST_TOKENS, MOST_TOKENS = 100, 20_000


class Parameter(Struct, frozen=True):
    name: str
    help: str
    type: Literal["string", "integer", "boolean", "array"] = "string"
    choices: tuple[str, ...] = ()
    field: str = ""  # the request's tuple that it adds to, if it may be given several times
    most: int = 0  # items in that tuple, or the largest value of a number
    longest: int = 4096  # characters

    def schema(self) -> dict[str, Any]:
        schema: dict[str, Any] = {"type": self.type}
        if self.type == "array":
            schema["items"] = {"type": "string"}
        if self.choices:
            schema["enum"] = list(self.choices)
        return schema | ({"description": self.help} if self.help else {})


class Tool(Struct, frozen=True):
    name: str
    command: str
    summary: str
    description: str
    request: type[Struct]
    own_parameters: tuple[Parameter, ...]  # the first is the command's positional argument
    needs: tuple[str, ...]  # one of these must be given
    example: dict[str, Any]
    max_tokens: int = 700

    @property
    def parameters(self) -> tuple[Parameter, ...]:
        return (
            *self.own_parameters,
            Parameter("max_tokens", f"Budget, default {self.max_tokens}", "integer"),
            Parameter("cursor", "From the previous page"),
            Parameter("git_ref", "Answer for this git revision"),
        )

    def schema(self) -> dict[str, Any]:
        return {"type": "object", "properties": {parameter.name: parameter.schema() for parameter in self.parameters}}


_PATH = Parameter("path", "Folder, file or glob; !glob excludes", field="paths", most=8)
_SCOPE = Parameter("scope", "Which files", choices=("all", "code", "tests", "config", "docs"))
_SYMBOL = Parameter("symbol", "total, Cart.total or shop.cart.Cart.total")

TOOLS = (
    Tool(
        "search_code",
        "search",
        "search by question, name, text, regex or stack trace",
        "Search the repository; use it first, instead of grep. Takes a question, a whole bug report, a stack trace, "
        "a name, exact text or a regex. Gives ranked definitions, or every matching line with its enclosing symbol.",
        requests.SearchCode,
        (
            Parameter("query", "What to find", field="queries", most=12, longest=LONGEST_QUERY),
            Parameter("queries", "Up to 12 at once", "array", field="queries", most=12, longest=LONGEST_QUERY),
            Parameter(
                "mode",
                "auto picks one; literal, word and regex match like ripgrep",
                choices=("auto", "concept", "symbol", "literal", "word", "regex"),
            ),
            Parameter(
                "view",
                "code: whole definitions; files: counts by file; counts: queries by paths",
                choices=("auto", "hits", "code", "files", "counts"),
            ),
            _PATH,
            Parameter("paths", "Up to 8 paths", "array", field="paths", most=8),
            Parameter(
                "scope", "Which files; dependencies needs path=package", choices=(*_SCOPE.choices, "dependencies")
            ),
            Parameter("ignore_case", "For literal, word and regex", "boolean"),
            Parameter("context", "Lines around each hit, 0-5", "integer", most=5),
            Parameter("limit", "Most results; 10 when ranked", "integer", most=1_000_000),
        ),
        needs=("queries",),
        example={"query": "where are passwords checked"},
    ),
    Tool(
        "find_definition",
        "def",
        "where a symbol is defined",
        "Where a symbol is defined: signature, doc line, span, and the body if it fits. Follows imports, re-exports "
        "and inheritance, into installed libraries too. With `at`, goes to the definition of the name on that line.",
        requests.FindDefinition,
        (_SYMBOL, Parameter("at", "path:line of a use"), _PATH),
        needs=("symbol", "at"),
        example={"symbol": "Cart.total"},
    ),
    Tool(
        "find_references",
        "refs",
        "every use of a symbol",
        "Every use of one symbol; call it before renaming or changing a signature. Unlike grep it follows imports, "
        "aliases and receiver types, drops other symbols of the same name, and accounts for every line that holds "
        "the name. name-only uses are possible, the others confirmed.",
        requests.FindReferences,
        (
            _SYMBOL,
            Parameter("at", "path:line that defines or uses it"),
            Parameter(
                "kind",
                "Which uses; other, text and string list what all only counts",
                choices=("all", "call", "import", "inherit", "type", "read", "write", "other", "text", "string"),
            ),
            _PATH,
            _SCOPE,
        ),
        needs=("symbol", "at"),
        example={"symbol": "Cart.total"},
    ),
    Tool(
        "outline_file",
        "outline",
        "the definitions in a file or folder",
        "A file's definitions with lines and signatures, for a fraction of the cost of reading it. A folder gives "
        "its files and their main symbols; docs give headings, config files keys.",
        requests.OutlineFile,
        (Parameter("path", "File or folder"), Parameter("symbol", "Only this class or section")),
        needs=("path", "symbol"),
        example={"path": "shop/cart.py"},
        max_tokens=1200,
    ),
    Tool(
        "repo_map",
        "map",
        "the folders and symbols that matter most",
        "Start here in an unfamiliar repository: size, languages, the folders that matter and the symbols that the "
        "rest of the code depends on most.",
        requests.RepoMap,
        (_PATH, Parameter("focus", "Files, symbols or a task's text to rank around", longest=LONGEST_QUERY)),
        needs=(),
        example={"focus": "checkout"},
        max_tokens=1000,
    ),
    Tool(
        "expand",
        "expand",
        "the source of a definition, or what is related to it",
        "Read just the definition around a line, a line range or a symbol, instead of the whole file. With "
        "`relation`, its siblings, callers, callees, type hierarchy or tests.",
        requests.Expand,
        (
            Parameter("target", "path:line, path:start-end or a symbol", field="targets", most=12),
            Parameter("targets", "Up to 12 at once", "array", field="targets", most=12),
            Parameter(
                "relation",
                "Default enclosing: the source",
                choices=("enclosing", "siblings", "references", "callers", "callees", "hierarchy", "tests"),
            ),
            Parameter("context", "Show this many lines on each side instead", "integer", most=1000),
        ),
        needs=("targets",),
        example={"target": "shop/cart.py:12"},
        max_tokens=2000,
    ),
    Tool(
        "change_impact",
        "impact",
        "what an edit broke, and which tests to run",
        "Call it after editing: the lines that the edit broke (mend them until none is left), the definitions that "
        "changed, the tests to run with their commands, and callers. With `targets`, asks before editing.",
        requests.ChangeImpact,
        (
            Parameter("base", "Revision to compare with; default HEAD"),
            Parameter("targets", "Symbols or path:line to take as changed", "array", field="targets", most=12),
            Parameter("relation", "Default all", choices=("all", "broken", "changed", "tests", "callers")),
            _PATH,
        ),
        needs=(),
        example={"base": "main", "relation": "broken"},
    ),
)
BY_NAME = {tool.name: tool for tool in TOOLS}


def instructions(root: str) -> str:
    return (
        f"cidx indexes {root}. Prefer it to grep and to reading whole files: search_code for a question, bug report, "
        "stack trace, URL, text or regex; find_definition for a name, a library's too; find_references before "
        "changing a symbol (it accounts for every line that holds the name, so no grep is needed afterwards); "
        "change_impact after editing, for the lines that broke and the tests to run; outline_file, then expand, to "
        "read only the part that you need; repo_map to get oriented. Answers reflect every saved edit, or say that "
        "they do not; paths are relative to that root. When an answer is cut, narrow it with path or scope, or repeat "
        "the call with its cursor. Use grep for ignored files, binary files and anything else outside the root."
    )
