"""How each scanned language writes comments, strings and definitions."""

from __future__ import annotations

from msgspec import Struct


class Syntax(Struct, frozen=True):
    """Regular expressions. In `definitions`, `NAME` stands for the defined name and a space for any run of blanks."""

    comment: str
    strings: str
    definitions: tuple[tuple[str, str], ...]  # a kind, and how its line starts after the indentation; the first wins
    word: str = r"[^\W\d]\w*"
    type_end: str = ""  # the line that ends a type whose members are not indented


_DOUBLE = r'"(?:\\.|[^"\\\n])*+"'
_QUOTES = _DOUBLE + r"|'(?:\\.|[^'\\\n])*+'"
_LONG = r'"""(?s:.*?)(?:"""|\Z)|' + r"'''(?s:.*?)(?:'''|\Z)|"
_CHARACTER_OR_STRING = r"""'\\?.'|"(?:\\(?s:.)|[^"\\])*+\""""
_SLASHES = r"//.*|/\*(?s:.*?)(?:\*/|\Z)"
_HASH = r"(?<![$\\])#.*"
_DASHED = r"[^\W\d][\w-]*"
_SYMBOL = r"[^\W\d][\w*+!?<>=-]*"

_NO_STATEMENT = r"(?!(?:return|new|else|throw|await|yield|assert|case|if|for|while|switch|catch|import|export|part)\b)"
_TYPES = _NO_STATEMENT + r"(?:[\w@.]++(?:<[^=;(){}]*>)?[?\[\]]*+ ){1,6}"
_TYPED_FUNCTION = _TYPES + r"NAME(?:<[^=;(){}]*>)?\("
_TYPED_VARIABLE = _TYPES + r"NAME[ \t]*(?:=(?![=>])|;)"
_MODIFIERS = r"(?:[a-z]+ ){0,4}"

_BINDING = r"(?:let|and|val|external) (?:(?:rec|inline|private|internal|mutable) )*+NAME"
_ML = (("module", r"module (?:(?:type|rec) )?NAME"), ("type", r"(?:type|exception) (?:'\w+ |\([^)]*\) )?NAME"))

SYNTAXES = {
    "objective-c": Syntax(_SLASHES, _QUOTES, (
        ("class", r"@(?:interface|implementation) NAME"),
        ("interface", r"@protocol NAME(?![ \t]*[;,])"),
        ("function", r"[-+][ \t]*\((?:[^()]|\([^()]*\))*+\)[ \t]*NAME"),
        ("field", r"@property\b[^;]*[ *]NAME[ \t]*;"),
        ("macro", r"#define NAME"),
        ("enum", r"typedef NS_(?:ENUM|OPTIONS)\(\w+,[ \t]*NAME"),
        ("function", _NO_STATEMENT + r"(?:\w++[ *]++){1,6}NAME\([^;]*$"),
    ), type_end=r"@end\b"),
    "groovy": Syntax(_SLASHES, _LONG + _QUOTES, (
        ("class", _MODIFIERS + r"(?:class|trait|enum) NAME"),
        ("interface", _MODIFIERS + r"@?interface NAME"),
        ("test", r"""(?:def|void) ['"](?P<name>[^'"\n]+)"""),
        ("function", _TYPED_FUNCTION + r".*[{,(][ \t]*\}?$"),
        ("variable", _TYPED_VARIABLE),
    )),
    "solidity": Syntax(_SLASHES, _QUOTES, (
        ("class", r"(?:abstract )?(?:contract|library) NAME"),
        ("interface", r"interface NAME"),
        ("struct", r"struct NAME"),
        ("enum", r"enum NAME"),
        ("function", r"(?:function|modifier|event|error) NAME"),
        ("function", r"(?=(?:constructor|receive|fallback)\b)NAME"),
        ("variable", r"[^=;]*(?:=>[^=;]*)*\b(?:public|private|internal|constant|immutable) NAME[ \t]*[=;]"),
    )),
    "perl": Syntax(_HASH + r"|^=[a-z](?s:.*?)(?:^=cut|\Z)", _QUOTES, (
        ("module", r"package (?:\w+::)*+NAME"),
        ("function", r"sub (?:\w+::)*+NAME"),
        ("constant", r"use constant NAME"),
    )),
    "tcl": Syntax(r"(?<![^\s;])#.*", _DOUBLE, (
        ("module", r"namespace eval (?:\w*::)*+NAME"),
        ("function", r"proc (?:\w*::)*+NAME"),
        ("test", r"""test [{"](?P<name>[^}"\n]+)"""),
    )),
    "powershell": Syntax(r"<#(?s:.*?)(?:#>|\Z)|#.*", r"""'[^'\n]*+'|"(?:`.|[^"`\n])*+\"""", (
        ("function", r"(?i:function|filter) (?:\w+:)?NAME"),
        ("class", r"(?i:class) NAME"),
        ("enum", r"(?i:enum) NAME"),
    ), word=_DASHED),
    "r": Syntax(_HASH, _QUOTES, (
        ("function", r"NAME[ \t]*(?:<<?-|=)[ \t]*(?:function|\\)[ \t]*\("),
        ("class", r"NAME[ \t]*(?:<-|=)[ \t]*(?:\w+::)?(?:R6Class|setRefClass|setClass)\("),
        ("test", r"""test_that\(['"](?P<name>[^'"\n]+)"""),
    ), word=r"\.?[^\W\d][\w.]*"),
    "julia": Syntax(r"#=(?s:.*?)(?:=#|\Z)|#.*", _LONG + _CHARACTER_OR_STRING, (
        ("module", r"(?:bare)?module NAME"),
        ("struct", r"(?:@[\w.]+ )?(?:mutable )?struct NAME"),
        ("type", r"(?:abstract|primitive) type NAME"),
        ("macro", r"macro NAME"),
        ("constant", r"const NAME"),
        ("function", r"(?:@\w+ )*+function (?:\w+\.)*+NAME"),
        ("function", r"(?:@\w+ )*+(?:\w+\.)*+NAME\((?:[^()]|\([^()]*\))*+\)(?: where [^=]+|[ \t]*)=(?!=)"),
    ), word=r"[^\W\d]\w*(?:!(?!=))?"),
    "matlab": Syntax(r"%.*", r"""(?<![\w)\]}'.])'[^'\n]*+'|""" + _DOUBLE, (
        ("class", r"classdef (?:\([^)]*\) )?NAME"),
        ("function", r"function (?:[^=(]*=[ \t]*)?NAME"),
    )),
    "fortran": Syntax(r"!.*", _QUOTES, (
        ("function", r"(?i:(?!end\b)(?:[\w(),=*]+ ){0,4}(?:subroutine|function)) NAME"),
        ("module", r"(?i:(?:module|program) (?!procedure\b))NAME"),
        ("type", r"(?i:type)(?:[ \t]*(?:,[^:]*)?::[ \t]*| (?!is\b))NAME"),
    )),
    "cython": Syntax(_HASH, _LONG + _QUOTES, (
        ("class", r"(?:cdef (?:\w+ )?)?(?:cpp)?class NAME"),
        ("struct", r"c(?:p?def|typedef) (?:packed )?(?:struct|union|enum|fused) NAME"),
        ("function", r"(?:async def|c?p?def) (?:[^=(#]*[ *])?NAME[ \t]*\("),
    )),
    "gdscript": Syntax(_HASH, _LONG + _QUOTES, (
        ("class", r"class(?:_name)? NAME"),
        ("enum", r"enum NAME"),
        ("function", r"(?:static )?(?:func|signal) NAME"),
        ("constant", r"const NAME"),
        ("variable", r"(?:@\S+ )*+(?:static )?var NAME"),
    )),
    "nim": Syntax(_HASH, _LONG + _CHARACTER_OR_STRING, (
        ("function", r"(?:proc|func|method|iterator|converter) NAME"),
        ("macro", r"(?:macro|template) NAME"),
        ("type", r"(?:type )?NAME\*?(?:\[[^]]*\])? (?:\{[^}]*\} )?= (?:ref |ptr )?(?:object|enum|distinct|tuple)\b"),
    )),
    "erlang": Syntax(r"(?<!\$)%.*", r"\$\\?.|" + _QUOTES, (
        ("module", r"-module\(NAME"),
        ("struct", r"-record\(NAME"),
        ("macro", r"-define\(NAME"),
        ("type", r"-(?:type|opaque) NAME"),
        ("function", r"^NAME\("),
    )),
    "ocaml": Syntax(r"\(\*(?!\))(?s:.*?)(?:\*\)|\Z)", _CHARACTER_OR_STRING, (*_ML, ("function", _BINDING))),
    "fsharp": Syntax(r"//.*|\(\*(?!\))(?s:.*?)(?:\*\)|\Z)", _LONG + _CHARACTER_OR_STRING, (
        *_ML,
        ("function", _BINDING),
        ("function", r"(?:(?:static|abstract) )?(?:member|override) (?:(?:val|inline|private) )*+(?:\w+\.)?NAME"),
    )),
    "clojure": Syntax(r"(?<!\\);.*", r'\\.|"(?:\\(?s:.)|[^"\\])*+"', (
        ("function", r"\(def(?:n-?|multi|method) (?:\^\S+ )*+NAME"),
        ("macro", r"\(defmacro NAME"),
        ("type", r"\(def(?:record|type|protocol) NAME"),
        ("test", r"\(deftest NAME"),
        ("variable", r"\(def(?:once)? (?:\^\S+ )*+NAME"),
    ), word=_SYMBOL),
    "lisp": Syntax(r"(?<!\\);.*", r'\\.|"(?:\\(?s:.)|[^"\\])*+"', (
        ("function", r"\((?:(?:cl-)?def(?:un|subst|generic|method) |define\*? \()NAME"),
        ("macro", r"\((?:(?:cl-)?defmacro|define-syntax(?:-rule)?) \(?NAME"),
        ("type", r"\((?:cl-)?def(?:class|struct) \(?NAME"),
        ("variable", r"\(def(?:var|var-local|custom|const|constant|parameter|ine) NAME"),
    ), word=_SYMBOL),
    "sass": Syntax(r"(?<!:)" + _SLASHES, _QUOTES, (
        ("function", r"@(?:mixin|function) NAME"),
        ("variable", r"^\$NAME[ \t]*:"),
    ), word=_DASHED),
    "protobuf": Syntax(_SLASHES, _QUOTES, (
        ("struct", r"message NAME"),
        ("enum", r"enum NAME"),
        ("interface", r"service NAME"),
        ("function", r"rpc NAME"),
        ("field", r"(?!option\b)(?:\w+ )?(?:map<[^>]*>|[\w.]+) NAME[ \t]*=[ \t]*\d"),
        ("constant", r"NAME[ \t]*=[ \t]*-?\d"),
    )),
    "graphql": Syntax(_HASH, _LONG + _DOUBLE, (
        ("type", r"(?:extend )?(?:type|input|union|scalar) NAME"),
        ("interface", r"interface NAME"),
        ("enum", r"enum NAME"),
        ("function", r"(?:query|mutation|subscription|fragment) NAME"),
        ("field", r"NAME[ \t]*[:(]"),
    )),
    "terraform": Syntax(r"#.*|(?<![:\w])" + _SLASHES, r'"(?:\\.|[^"\\\n$])*+"(?![\w$])', (
        ("variable", r'(?:variable|output) "?NAME'),
        ("module", r'module "?NAME'),
        ("resource", r'(?:resource|data) "?[\w-]+"? "?NAME'),
    ), word=_DASHED),
}  # fmt: skip
