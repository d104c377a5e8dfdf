"""Rewrites valid Kotlin that the grammar misreads. Every name keeps its offset and its line."""

from __future__ import annotations

import re

from cidx.lower.blanking import blanked

_STRING = rb'"{3}(?s:.*?)"{3}|"(?:[^"\\\n]|\\.)*+"'
_FLAT = rb'[^()"]++|' + _STRING
_ARGUMENTS = rb"\((?:" + _FLAT + rb"|\((?:" + _FLAT + rb"|\((?:" + _FLAT + rb")*+\))*+\))*+\)"
_ANNOTATION = re.compile(rb"@([\w.]++(?!:)(?:" + _ARGUMENTS + rb")?+)( *+)")
_TOP_LEVEL_ANNOTATIONS = re.compile(rb"\n(?:" + _ANNOTATION.pattern + rb")++")
_CONSTRUCTOR_BELOW = re.compile(
    rb"(class \w++(?:<[^(){}=]{1,400}>)?)([ \t]*+\n(?:\s|//.*+|@[\w.]++(?:" + _ARGUMENTS + rb")?+"
    rb"|public|private|internal|protected|actual)*+constructor\s*+)\("
)
_UNKNOWN_SYNTAX = re.compile(
    rb"<[\w*?, <>]{1,80}>(?=::)|\?(?=::)"  # List<*>::size
    rb"|<(?<=\.\.<)"  # 0..<n
    rb'|\$\$+(?=")'  # $$"..."
    rb"|(?<=  )!?in(?= [^\n]{1,200} ->)"  # a branch of `when`, which is joined to the line above
    rb"|actual(?= va[lr] )"  # on a constructor's parameter
)
_NEGATED_NAME = re.compile(rb"!i(?=[sn]\w)")  # `!isEmpty` is read as the operator `!is`
_MODIFIER_AS_NAME = re.compile(
    rb"\b(?:annotation|open|inner|sealed|enum|external|internal|operator|infix|inline|abstract|final|override|public"
    rb"|private|protected|const)(?=[.(\[]|\?\.| = | as\b)"
)
_CAST_BELOW = re.compile(rb"(?<=[\w)}])\n ( *+)(as\??)(?= )")
_GUARD = re.compile(rb"(  !?is [\w.]++(?:<[^\n>]{1,80}>++)?+\??+) if ")  # becomes one more condition of its branch
_BINARY_NUMBER = re.compile(rb"\b0b(?=[01])")
_DELEGATION = re.compile(rb" by ((?=\S)[\w.]*+(?:" + _ARGUMENTS + rb")?+(?: as [\w.<>]++)?+) (?=\{)")
_PARENTHESIS_BELOW = re.compile(rb"([)}]\r?\n\s*)[ \t](?=\()")
_GOES_ON = re.compile(rb"\b(?:if|for|while) ?\(.*\)$|^\s*@|//")
_PROPERTY = re.compile(rb"\bva[lr] ")
_LONGEST_LINE = 400


def repair(source: bytes) -> bytes:
    source = _CONSTRUCTOR_BELOW.sub(lambda match: match[1] + b"(" + blanked(match[2]), source)
    source = _TOP_LEVEL_ANNOTATIONS.sub(lambda match: _ANNOTATION.sub(_as_statement, match[0]), source)
    source = _DELEGATION.sub(_as_constructor_call, source)
    source = _NEGATED_NAME.sub(b"!_", source)
    source = _MODIFIER_AS_NAME.sub(lambda match: b"_" + match[0][1:], source)
    source = _CAST_BELOW.sub(lambda match: b" " + match[2] + b"\n" + match[1], source)
    source = _PARENTHESIS_BELOW.sub(_as_new_statement, source)
    source = _BINARY_NUMBER.sub(b"0x", _GUARD.sub(rb"\1 ,  ", source))
    return _UNKNOWN_SYNTAX.sub(lambda match: blanked(match[0]), source)


def _line_before(match: re.Match[bytes]) -> bytes:
    return match.string[max(0, match.start() - _LONGEST_LINE) : match.start()].rpartition(b"\n")[2]


def _as_new_statement(match: re.Match[bytes]) -> bytes:
    """A line that starts with a parenthesis is read as the arguments of the line above."""
    return match[0] if _GOES_ON.search(_line_before(match) + match[0][:1]) else match[1] + b";"


def _as_constructor_call(match: re.Match[bytes]) -> bytes:
    """In `class A : T by other { ... }` the body is read as a lambda passed to `other`. After `T(other)` it is not."""
    before = _line_before(match)
    declared = _PROPERTY.split(before)
    is_property = (
        len(declared) > 1 and b"=" not in declared[-1] and declared[-1].count(b")") == declared[-1].count(b"(")
    )
    return match[0] if is_property or not before.strip() else b"(   %b)" % match[1]


def _as_statement(annotation: re.Match[bytes]) -> bytes:
    """An annotated declaration at the top level is often read as one expression. `!Name(...);` stands apart."""
    return b"!" + annotation[1] + annotation[2].replace(b" ", b";", 1)
