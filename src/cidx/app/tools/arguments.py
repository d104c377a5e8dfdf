"""Arguments as agents send them, to a checked and typed call."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from msgspec import Struct, json

from cidx.app.tools.catalog import BY_NAME, LEAST_TOKENS, MOST_TOKENS, Parameter, Tool
from cidx.errors import UserError

_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_LONGEST_ECHO = 60


class Call(Struct, frozen=True):
    tool: Tool
    request: Struct
    max_tokens: int
    cursor: str = ""
    git_ref: str = ""


def tool_named(name: str) -> Tool:
    if name not in BY_NAME:
        raise UserError(f"Unknown tool {_echo(name)}. The tools are {', '.join(BY_NAME)}.")
    return BY_NAME[name]


def parse_call(name: str, arguments: Mapping[str, Any]) -> Call:
    tool = tool_named(name)
    try:
        fields = _fields(tool, arguments)
    except UserError as error:
        raise UserError(f"{error} A call that works: {tool.name} {json.encode(tool.example).decode()}") from None
    max_tokens = min(max(fields.pop("max_tokens", tool.max_tokens), LEAST_TOKENS), MOST_TOKENS)
    cursor, git_ref = fields.pop("cursor", ""), fields.pop("git_ref", "")
    return Call(tool, tool.request(**fields), max_tokens, cursor, git_ref)


def _fields(tool: Tool, arguments: Mapping[str, Any]) -> dict[str, Any]:
    parameters = {parameter.name: parameter for parameter in tool.parameters}
    if unknown := [_echo(name) for name in arguments if name not in parameters]:
        raise UserError(f"Unknown argument {', '.join(unknown[:5])}. Valid ones: {', '.join(parameters)}.")
    fields: dict[str, Any] = {}
    for name, parameter in parameters.items():
        if (value := arguments.get(name)) is None:
            continue
        if parameter.field:
            fields[parameter.field] = _items(parameter, fields.get(parameter.field, ()), value)
        elif value := _single(parameter, value):
            fields[name] = value
    if tool.needs and not any(fields.get(need) for need in tool.needs):
        names = [p.name for p in tool.parameters if (p.field or p.name) in tool.needs and p.type != "array"]
        raise UserError(f"{' or '.join(names)} is needed, and must not be empty.")
    return fields


def _items(parameter: Parameter, before: tuple[str, ...], value: Any) -> tuple[str, ...]:
    given = value if isinstance(value, list | tuple) else [value]
    if len(before) + len(given) > parameter.most + 1 or len({*before, *map(str, given)}) > parameter.most:
        raise UserError(f"{len(before) + len(given)} {parameter.field} were given, and the most is {parameter.most}.")
    texts = (_text(parameter, item) for item in given if item is not None)
    # White space around a query can be part of what is sought.
    kept = (text if parameter.field == "queries" else text.strip() for text in texts if text.strip())
    return tuple(dict.fromkeys((*before, *kept)))


def _single(parameter: Parameter, value: Any) -> str | int | bool:
    if isinstance(value, list | tuple):
        if len(value) > 1 and parameter.name != "focus":
            raise UserError(f"{parameter.name} takes one value, so make one call for each.")
        value = " ".join(_text(parameter, item) for item in value)
    text = _text(parameter, value).strip()
    if not text:
        return ""
    if parameter.type == "integer":
        return _number(parameter, text)
    if parameter.type == "boolean":
        if text.lower() not in _TRUTH:
            raise UserError(f"{parameter.name} is {_echo(text)}, and must be true or false.")
        return _TRUTH[text.lower()]
    if parameter.choices and text.lower() not in parameter.choices:
        raise UserError(f"Unknown {parameter.name} {_echo(text)}. Valid ones: {', '.join(parameter.choices)}.")
    return text.lower() if parameter.choices else text


def _text(parameter: Parameter, value: Any) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    if not isinstance(value, str | int | float):
        raise UserError(f"{parameter.name} must be of type {parameter.type}, not {type(value).__name__}.")
    text = str(value)
    if len(text) > parameter.longest:
        raise UserError(f"{parameter.name} has {len(text):,} characters, and the most is {parameter.longest:,}.")
    return text if text.isascii() else text.encode(errors="replace").decode()


def _number(parameter: Parameter, text: str) -> int:
    try:
        number = int(float(text.replace(",", "")))
    except (ValueError, OverflowError):
        raise UserError(f"{parameter.name} is {_echo(text)}, and must be a whole number.") from None
    return max(0, min(number, parameter.most)) if parameter.most else number


def _echo(text: str) -> str:
    return repr(text[:_LONGEST_ECHO])
