"""What comparing two versions of a file needs to know of its language, where no parser may run.

A language that is not listed has no comments, so every edit of its text is a change.
"""

from __future__ import annotations

from msgspec import Struct
from msgspec.structs import replace


class Surface(Struct, frozen=True, kw_only=True):
    """The patterns are regular expressions in multi-line mode, in which `.` takes line ends too."""

    comments: tuple[str, ...] = ()
    strings: tuple[str, ...] = ()  # tried in order; a comment cannot start in one, and its spaces count
    is_indented: bool = False  # indentation has meaning
    allows_fewer_arguments: bool = False  # than a function declares, without an error
    allows_more_arguments: bool = False
    gathers_keywords: bool = False  # a function that declares none takes them as one last argument
    has_receiver_argument: bool = False  # `Type.method(value)` passes the receiver first
    has_written_arguments: bool = False  # its facts hold no calls, so arguments are counted in the text
    lets_overrides_take_fewer: bool = False  # parameters than what they override
    catch_all: str = ""  # the member that answers for any that a type lacks
    excuses: tuple[str, ...] = ()  # comments that tell a type checker to accept a line
    override_mark: str = ""  # what stands before a member that takes the place of another
    is_compiled: bool = False  # a write to a member that is not declared is an error
    record_makers: tuple[str, ...] = ()  # decorators and bases that make a constructor from a type's fields


_SLASHES, _HASH, _DASHES = r"//[^\n]*", r"#[^\n]*", r"--[^\n]*"
_SPACED_HASH = r"(?<!\S)#[^\n]*"
_BLOCK, _MARKUP = r"/\*.*?\*/", r"<!--.*?-->"
_DOUBLE, _SINGLE = r'"(?:[^"\\\n]|\\.)*+"', r"'(?:[^'\\\n]|\\.)*+'"
_LONG_DOUBLE, _LONG_SINGLE = r'"(?:[^"\\]|\\.)*+"', r"'(?:[^'\\]|\\.)*+'"
_TRIPLE = r'""".*?"""|' + r"'''.*?'''"
_CHARACTER = r"'(?:[^'\\\n]|\\[^\n][^'\n]{0,8})'"
_HEREDOC = r"""<<[<~-]?['"]?(?P<end>[A-Z_]+)\b.*?^[ \t]*(?P=end)\b"""
_REGEX = r"(?<=[(=,:!&|?~]) ?/(?![/*])(?:[^/\\\n\[]|\\.|\[[^\]\n]*\])++/"
_DOCSTRING = rf"(?:\A(?:\s|#[^\n]*+)*+|(?<=:\n)\s*+)[ru]?(?>{_TRIPLE})(?=[ \t]*$)"

_BRACES = Surface(comments=(_SLASHES, _BLOCK), strings=(_TRIPLE, _DOUBLE, _CHARACTER), is_compiled=True)
_QUOTED_BRACES = replace(_BRACES, strings=(_TRIPLE, _DOUBLE, _SINGLE))
_HASHED = Surface(comments=(_SPACED_HASH,), strings=(_TRIPLE, _HEREDOC, _DOUBLE, _SINGLE))
_PYTHON = Surface(
    comments=(_DOCSTRING, _HASH),
    strings=(_TRIPLE, _DOUBLE, _SINGLE),
    is_indented=True,
    has_receiver_argument=True,
    catch_all="__getattr__",
    excuses=("type: ignore[attr-defined", "type: ignore[call-arg", "type: ignore[override"),
    record_makers=("dataclasses.dataclass", "typing.NamedTuple", "attrs.define", "attrs.frozen"),
)
_TYPESCRIPT = replace(
    _BRACES,
    strings=(_DOUBLE, _SINGLE, r"`(?:[^`\\]|\\.)*+`", _REGEX),
    lets_overrides_take_fewer=True,
    excuses=("@ts-expect-error", "@ts-ignore"),
)
_JAVASCRIPT = replace(_TYPESCRIPT, allows_fewer_arguments=True, allows_more_arguments=True, is_compiled=False)
_COMPONENT = replace(_JAVASCRIPT, comments=(rf"(?<!:){_SLASHES}", _BLOCK, _MARKUP))
_PHP = replace(
    _BRACES,
    comments=(_SLASHES, _BLOCK, r"#(?!\[)[^\n]*"),
    strings=(_HEREDOC, _LONG_DOUBLE, _LONG_SINGLE),
    allows_more_arguments=True,
    catch_all="__call",
)
_TEMPLATE = Surface(
    comments=(_MARKUP, r"\{#.*?#\}", r"\{%\s*comment\b.*?endcomment\s*%\}", r"\{\{--.*?--\}\}", r"<%#.*?%>")
)

_SURFACES = {
    name: surface
    for names, surface in (
        ("cpp zig objective-c prisma", _BRACES),
        ("java", replace(_BRACES, override_mark="@Override")),
        ("kotlin swift", replace(_BRACES, override_mark="override")),
        ("c", replace(_BRACES, has_written_arguments=True)),
        (
            "csharp",
            replace(_BRACES, strings=(_TRIPLE, r'@\$?"(?:[^"]|"")*+"', _DOUBLE, _CHARACTER), override_mark="override"),
        ),
        ("scala", replace(_BRACES, override_mark="override", is_indented=True)),
        ("go", replace(_BRACES, strings=(_DOUBLE, _CHARACTER, r"`[^`]*`"), has_receiver_argument=True)),
        (
            "rust",
            replace(
                _BRACES,
                strings=(r'\bb?r(?P<end>#*)".*?"(?P=end)', _LONG_DOUBLE, _CHARACTER),
                has_receiver_argument=True,
            ),
        ),
        ("dart groovy solidity protobuf json", _QUOTED_BRACES),
        ("sass", replace(_QUOTED_BRACES, comments=(rf"(?<!:){_SLASHES}", _BLOCK), is_indented=True)),
        ("python cython gdscript nim", _PYTHON),
        ("typescript", _TYPESCRIPT),
        ("javascript", _JAVASCRIPT),
        ("vue svelte astro", _COMPONENT),
        ("php", _PHP),
        (
            "ruby",
            replace(
                _HASHED,
                comments=(r"(?<!\S)#(?!\{)[^\n]*", r"^=begin\b.*?^=end\b"),
                catch_all="method_missing",
                gathers_keywords=True,
            ),
        ),
        ("elixir", replace(_HASHED, comments=(r"(?<!\S)#(?!\{)[^\n]*", rf"@(?:module)?doc (?:{_TRIPLE}|{_DOUBLE})"))),
        ("perl tcl powershell r julia toml graphql", _HASHED),
        ("shell", replace(_HASHED, allows_fewer_arguments=True, allows_more_arguments=True)),
        ("yaml make", replace(_HASHED, is_indented=True)),
        ("terraform", replace(_HASHED, comments=(_HASH, _SLASHES, _BLOCK))),
        (
            "lua",
            Surface(
                comments=(r"--\[(?P<level>=*)\[.*?\](?P=level)\]", _DASHES),
                strings=(r"\[(?P<end>=*)\[.*?\](?P=end)\]", _DOUBLE, _SINGLE),
                allows_fewer_arguments=True,
                allows_more_arguments=True,
            ),
        ),
        ("haskell", Surface(comments=(r"\{-(?!#).*?-\}", r"--+(?!\S)[^\n]*"), strings=(_DOUBLE,), is_indented=True)),
        ("sql", Surface(comments=(_DASHES, _BLOCK), strings=(r"'[^']*'", _DOUBLE))),
        ("erlang matlab", Surface(comments=(r"%[^\n]*",), strings=(_DOUBLE, _SINGLE))),
        ("clojure lisp", Surface(comments=(r"(?<!\\);[^\n]*",), strings=(_LONG_DOUBLE,))),
        ("ocaml", Surface(comments=(r"\(\*(?!\)).*?\*\)",), strings=(_LONG_DOUBLE,))),
        ("fsharp", Surface(comments=(_SLASHES, r"\(\*(?!\)).*?\*\)"), strings=(_TRIPLE, _DOUBLE), is_indented=True)),
        ("fortran", Surface(comments=(r"![^\n]*",), strings=(_DOUBLE, _SINGLE))),
        ("html blade erb", _TEMPLATE),
        ("markdown", Surface(comments=(_MARKUP,))),
    )
    for name in names.split()
}
_PLAIN = Surface(is_indented=True)


def surface_of(name: str) -> Surface:
    """By the name of a language, as users see it."""
    return _SURFACES.get(name, _PLAIN)
