"""From the `symbol` and `at` arguments to definitions.

`locate` gives all that fit, `narrowed` keeps the likeliest, and `by_use` puts the most used first.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from cidx import languages
from cidx.app.tools.context import Context
from cidx.app.tools.likelihood import standing
from cidx.app.tools.paths import dependency_at, existing, find_file, split_lines
from cidx.app.tools.symbols import TEXT_KINDS, Finder, is_qualified_by, parts_of, unquoted, without_copies
from cidx.errors import UserError
from cidx.facts.files import File
from cidx.facts.model import CALL, TYPE_KINDS, Flag, Use
from cidx.frameworks.gettext import is_catalogue
from cidx.query.references.links import strings_holding
from cidx.query.references.occurrences import names_in
from cidx.query.references.survey import STEPS_PER_FILE, STEPS_PER_USE
from cidx.query.resolving import family_of, resolver_for
from cidx.semantics.conventions import implied_in, meaning_of_link
from cidx.semantics.flow.opinions import flowed_meanings
from cidx.semantics.identity import defining_lines
from cidx.semantics.resolver import Resolver
from cidx.semantics.values import Library, Module, Symbol, Target, symbols_in
from cidx.semantics.verdicts import could_be, meaning_of_use

LONGEST_SYMBOL = 1000
_FILE_NAME = re.compile(r"[\w\]]\.[A-Za-z]\w{0,9}$")
_SPELT_NAME = re.compile(r"\S*[\w)]")
_DRIFT = (0, 1, -1, 2, -2, 3, -3)
_MOST_ALSO_DEFINED = 4
_MOST_NAMES_ON_A_LINE = 100


class Located(Struct, frozen=True):
    """What a symbol or a place names. With no target, the name is a library's, a local variable's, or absent."""

    name: str  # bare
    targets: tuple[Target, ...] = ()  # source first, then by path and line
    notes: tuple[str, ...] = ()
    is_settled: bool = False  # the place decides the answer, so other definitions of the name are beside the point
    is_partial: bool = False  # too many files define the name for all to be read
    local: tuple[File, int] | None = None  # the name is a local variable on this line


def locate(
    context: Context,
    symbol: str = "",
    at: str = "",
    *,
    prefer_use: bool = False,
    wanted: Callable[[File], bool] | None = None,
) -> Located:
    """Either argument may be enough. On a line that both defines and uses a name, `prefer_use` picks the use."""
    if len(symbol) > LONGEST_SYMBOL:
        raise UserError(f"symbol has over {LONGEST_SYMBOL} characters. Pass a name, such as symbol=Cart.total.")
    if not at and split_lines(symbol)[1]:
        symbol, at = "", symbol
    if not unquoted(symbol) and not split_lines(at)[1]:
        raise UserError("Pass a symbol, such as symbol=Cart.total, or a line that holds it, such as at=shop/cart.py:4.")
    resolver = resolver_for(context.snapshot)
    if not at:
        found = _as_file(context, resolver, symbol) or _by_name(resolver, symbol, wanted)
        return _in_libraries(resolver, symbol, found, prefer_use) or _as_message(resolver, symbol, found) or found
    file, line = find_file(context, at), split_lines(at)[1]
    if file.store:
        resolver = resolver.informed()
    if message := _message_at(resolver, symbol, file, line):
        return message
    if symbol:
        return _near_line(resolver, symbol, file, line, prefer_use)
    if line > file.line_count:
        raise UserError(f"{file.path} has {file.line_count} lines. Pass one of them, such as at={file.path}:1.")
    return _on_line(resolver, file, line)


def _as_file(context: Context, resolver: Resolver, symbol: str) -> Located | None:
    """A path stands for its file. A bare file name does so only if it does not read as a member: `config.json`."""
    text = unquoted(symbol)
    if not _FILE_NAME.search(text):
        return None
    paths = existing(context, text) or context.snapshot.layout.ending_in(text)
    files = list(filter(None, map(context.snapshot.by_path.get, paths) if paths else (dependency_at(context, text),)))
    if not files or ("/" not in text and _names_code(resolver, text)):
        return None
    modules = [resolver.symbol(file, -1) for file in files]
    language = languages.by_key(files[0].language)
    is_module = language and language.content == "code" and not resolver.of(files[0]).profile.is_template
    return Located(modules[0].name if is_module else files[0].path.rpartition("/")[2], _grouped(resolver, modules))


def _as_message(resolver: Resolver, symbol: str, own: Located) -> Located | None:
    """A text that spells the name of some code or of a key is that; any other may be a message of gettext."""
    text = unquoted(symbol)
    is_taken = any(each.symbol.definition.kind != "heading" for each in own.targets) and _SPELT_NAME.fullmatch(text)
    if is_taken or not _has_catalogues(resolver):
        return None
    from cidx.query.references.messages import messages_named

    found = messages_named(resolver, text) or messages_named(resolver, symbol)
    return Located(found[0].symbol.name, tuple(found)) if found else None


def _message_at(resolver: Resolver, symbol: str, file: File, line: int) -> Located | None:
    """Where code on the line has the same name, as in `name = Field(_("name"))`, only quotes ask for the message."""
    text = unquoted(symbol)
    is_code = text == symbol and (text in resolver.body(file).names or resolver.named(file, text))
    if not is_catalogue(file.path) and (not symbol or is_code or not _has_catalogues(resolver)):
        return None
    from cidx.query.references.messages import messages_at

    found = messages_at(resolver, file, line, text)
    return Located(found[0].symbol.name, tuple(found), is_settled=True) if found else None


def _has_catalogues(resolver: Resolver) -> bool:
    return any(is_catalogue(each.path) for each in resolver.store.mentioning("msgid"))


def _names_code(resolver: Resolver, text: str) -> bool:
    return any(each.index >= 0 and each.definition.kind not in TEXT_KINDS for each in Finder(resolver).fitting(text))


def _by_name(resolver: Resolver, symbol: str, wanted: Callable[[File], bool] | None = None, near: str = "") -> Located:
    finder = Finder(resolver, wanted, near)
    found = finder.fitting(symbol)
    if any(each.definition.kind in TYPE_KINDS for each in found):  # its constructors answer to `Cart.Cart`
        found = [each for each in found if not each.definition.flags & Flag.CONSTRUCTOR]
    found = without_copies(resolver, found)
    name = found[0].name if found else parts_of(symbol)[-1]
    note = f"{finder.unread} more files define that name and were not read; qualify it, or pass path or at."
    return Located(
        name, _grouped(resolver, _in_order(found)), (note,) if finder.unread else (), is_partial=bool(finder.unread)
    )


def _in_libraries(resolver: Resolver, symbol: str, own: Located, if_bare: bool) -> Located | None:
    """What no code here defines may be a library's. A bare name could be several, so it is not always looked for."""
    parts = parts_of(symbol)
    is_ours = own.is_partial or any(each.symbol.definition.kind not in TEXT_KINDS for each in own.targets)
    if is_ours or resolver.store.libraries is None or not (if_bare or parts[1:]):
        return None
    from cidx.query.dependencies.finding import library_symbols

    found = library_symbols(resolver, unquoted(symbol).removesuffix("()"), parts)
    return Located(found[0].name, _grouped(resolver, found)) if found else None


def _near_line(resolver: Resolver, symbol: str, file: File, line: int, prefer_use: bool) -> Located:
    """Line numbers drift as an agent edits, so the name is also sought close by, and then anywhere."""
    parts = parts_of(symbol)
    names = dict.fromkeys((unquoted(symbol), *(".".join(parts[start:]) for start in range(len(parts)))))
    for shift in _DRIFT if line else ():
        for name in names:
            if found := _name_on_line(resolver, name, parts, file, line + shift, prefer_use):
                moved = (f"{name} is on line {line + shift}, not {line}.",) if shift else ()
                return replace(found, notes=moved + found.notes)
    anywhere = _by_name(resolver, symbol, near=file.path)
    here = tuple(each for each in anywhere.targets if any(one.file == file for one in each.declarations))
    around = tuple(
        each for each in here if each.symbol.definition.start_line <= line <= each.symbol.definition.end_line
    )
    if around or (here and not line):
        return Located(anywhere.name, around or here)
    note = f"No code at {file.path}{f':{line}' if line else ''} holds {anywhere.name}, so it was looked up by name."
    return Located(anywhere.name, here or anywhere.targets, (note,))


def _name_on_line(
    resolver: Resolver, name: str, parts: list[str], file: File, line: int, prefer_use: bool
) -> Located | None:
    body = resolver.body(file)
    defined = [each for each in resolver.named(file, name) if each.definition.line == line]
    uses = [use for use in body.uses(name) if use.line == line]
    defined = defined or [each for each in _implied_on(resolver, file, line) if each.name == name]
    used = _used(resolver, file, uses) if prefer_use or not defined else []
    found = used or defined or _linked(resolver, file, line, name) or (used := _used_in_libraries(resolver, file, uses))
    if len(parts) > 1:
        found = [each for each in used + defined if is_qualified_by(resolver, each, parts)] or found
    if found:
        return Located(found[0].name, _grouped(resolver, found if used else found[:1]), is_settled=True)
    if uses:
        return _unresolved(resolver, name, parts, file, uses[0])
    if line in body.bound_lines(name):
        return Located(name, (), (f"{name} is a local variable or a parameter there.",), True, local=(file, line))
    return None


def _implied_on(resolver: Resolver, file: File, line: int) -> list[Symbol]:
    resolver.memo.allow(STEPS_PER_FILE)
    return [each for each in implied_in(resolver, file) if each.definition.line == line]


def _linked(resolver: Resolver, file: File, line: int, name: str = "") -> list[Symbol]:
    """What the strings of a line name. Of several names in one string, the one that is asked for."""
    resolver.memo.allow(STEPS_PER_USE)
    written = strings_holding(resolver, file, name) if name else resolver.body(file).links
    found = [
        each for link in written if link.line == line for each in symbols_in(meaning_of_link(resolver, file, link))
    ]
    return [each for each in found if each.name == name] or found


def _used(resolver: Resolver, file: File, uses: list[Use]) -> list[Symbol]:
    found: list[Symbol] = []
    for use in uses:
        resolver.memo.allow(STEPS_PER_USE)
        for referent in meaning_of_use(resolver, file, use):
            if referent.symbol and referent.symbol.definition.flags & Flag.ANONYMOUS == 0:
                found.append(referent.symbol)
            elif isinstance(referent.value, Module):
                found += [resolver.symbol(each, -1) for each in referent.value.files[:1]]
    return found


def _used_in_libraries(resolver: Resolver, file: File, uses: list[Use]) -> list[Symbol]:
    is_read = uses and resolver.store.libraries and resolver.reads_libraries_for(file)
    return _used(resolver.informed(), file, uses) if is_read else []


def _unresolved(resolver: Resolver, name: str, parts: list[str], file: File, use: Use) -> Located:
    resolver.memo.allow(STEPS_PER_USE)
    values = [each.value for each in meaning_of_use(resolver, file, use)]
    if values and isinstance(values[0], Library) and all(isinstance(each, Library) for each in values):
        return Located(name, (), (f"There, {name} is {values[0].name}, from outside this repository.",), True)
    if flowed := symbols_in(flowed_meanings(resolver, [(file, use)])[0]):
        note = f"What {name} is there follows from the values that reach it; other callers may bring others."
        return Located(name, _grouped(resolver, flowed), (note,), is_settled=True)
    finder, family = Finder(resolver, near=file.path), family_of(file.language)
    kin = (each for each in finder.named(name) if family_of(each.file.language) == family)
    possible = [each for each in kin if could_be(resolver, each, file, use)]
    if len(parts) > 1:
        possible = [each for each in finder.fitting(".".join(parts)) if each in possible] or possible
    note = f"What {name} is bound to at {file.path}:{use.line} is unknown, so it was matched by name only."
    return Located(name, _grouped(resolver, _in_order(possible)), (note,) if possible else ())


def _on_line(resolver: Resolver, file: File, line: int) -> Located:
    """With no name: what the line defines, or else all that it uses, with what it calls first."""
    outline = resolver.outline(file)
    named = [(index, each) for index, each in enumerate(outline.definitions) if not each.flags & Flag.ANONYMOUS]
    defined = [resolver.symbol(file, index) for index, each in named if each.line == line]
    around = outline.enclosing(line)
    if not defined and around >= 0 and line in defining_lines(resolver, resolver.symbol(file, around)):
        defined = [resolver.symbol(file, around)]
    body = resolver.body(file)
    names = [name for name in names_in(resolver.store.lines(file)[line - 1]) if name in body.names]
    uses = [(name, use) for name in names[:_MOST_NAMES_ON_A_LINE] for use in body.uses(name) if use.line == line]
    uses.sort(key=lambda each: each[1].kind != CALL)
    found = (
        defined[:1]
        or _implied_on(resolver, file, line)[:1]
        or _used(resolver, file, [use for _, use in uses])
        or _linked(resolver, file, line)
        or _used_in_libraries(resolver, file, [use for _, use in uses])
        or [resolver.symbol(file, index) for index, each in named if each.start_line <= line < each.line]
    )
    if found:
        found = [each for each in found if each.index != -1] or found
        return Located(found[0].name, _grouped(resolver, found), _also_defined(defined), is_settled=True)
    if uses:
        return _unresolved(resolver, uses[0][0], [], file, uses[0][1])
    if line == 1 and file.language:  # where a file is, as a symbol
        whole = resolver.symbol(file, -1)
        return Located(whole.name, _grouped(resolver, [whole]), is_settled=True)
    example = outline.qualified(around) if around >= 0 else "Cart.total"
    raise UserError(f"{file.path}:{line} defines and uses no symbol. Pass one, such as symbol={example}.")


def _also_defined(on_one_line: list[Symbol]) -> tuple[str, ...]:
    others = [each.name for each in on_one_line[1:] if not each.definition.flags & Flag.LOCAL][:_MOST_ALSO_DEFINED]
    return (f"That line also defines {', '.join(others)}; pass symbol to choose.",) if others else ()


def _in_order(symbols: list[Symbol]) -> list[Symbol]:
    return sorted(symbols, key=lambda each: (standing(each), each.file.path, each.definition.line))


def _grouped(resolver: Resolver, symbols: Sequence[Symbol]) -> tuple[Target, ...]:
    targets: list[Target] = []
    seen: set[Symbol] = set()
    for symbol in symbols:
        if symbol not in seen:
            resolver.memo.allow(STEPS_PER_USE)
            targets.append(resolver.target(symbol))
            seen.update(targets[-1].declarations)
    return tuple(dict.fromkeys(targets))
