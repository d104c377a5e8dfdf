"""search_code with scope=dependencies: the same modes and views, over the installed packages that `path` names."""

from __future__ import annotations

from collections.abc import Sequence

from cidx.app.tools.context import Context
from cidx.app.tools.paths import PathFilter, normalise
from cidx.app.tools.requests import SearchCode
from cidx.app.tools.search_ranked import ranked_answer
from cidx.app.tools.search_text import lines_answer
from cidx.errors import UserError
from cidx.facts.files import File
from cidx.query.answers.search_code import Section
from cidx.query.answers.search_text import Count, CountsAnswer
from cidx.query.dependencies import ranking
from cidx.query.dependencies.finding import package_files
from cidx.query.search.routing import Look, look_of
from cidx.query.search.symbols import read_symbol
from cidx.query.search.text.matchers import Matcher, matcher_for
from cidx.query.search.text.scan import Tally

_DEFAULT_LIMIT = 10
_TEXT_MODES = ("literal", "word", "regex")
_MISS = "Only a package's source and declarations are searched. Try a shorter text, or ignore_case=true."


def sections(context: Context, request: SearchCode) -> list[Section]:
    packages = _packages(context, request.paths)
    queries = dict.fromkeys(request.queries)
    if request.view == "counts":
        results = [
            Count(path, _tally(context, _matcher(request, query)[1], files).total, query)
            for query in queries
            for path, files in packages.items()
        ]
        answer = CountsAnswer(results=results, total=len(results), paths=tuple(packages))
        return [Section("", request.mode, answer)]
    files = list(dict.fromkeys(file for each in packages.values() for file in each))
    return [_section(context, request, query, files) for query in queries]


def _packages(context: Context, paths: Sequence[str]) -> dict[str, list[File]]:
    if context.snapshot.libraries is None:
        raise UserError("Dependencies are not read, since CIDX_DEPENDENCIES is off. Unset it, or leave scope out.")
    if not (named := [each for each in paths if not each.startswith("!")]):
        raise UserError("scope=dependencies needs a path that names the package, such as path=httpx.")
    admits = PathFilter(context, [each for each in paths if each.startswith("!")])
    found = {each: package_files(context.snapshot, normalise(context, each)) for each in named}
    if missing := [each for each in named if not found[each]]:
        raise UserError(
            f"No installed package {missing[0]} with source or declarations was found. "
            "Pass its name as it is imported, such as path=httpx; `cidx doctor` lists the places that are read."
        )
    return {each: list(filter(admits, files)) for each, files in found.items()}


def _section(context: Context, request: SearchCode, query: str, files: Sequence[File]) -> Section:
    """In `auto`, a name gives its definitions, text that occurs gives its lines, and the rest is ranked by words."""
    snapshot, mode, limit = context.snapshot, request.mode, request.limit or _DEFAULT_LIMIT
    is_ranked = mode not in _TEXT_MODES and request.view != "files"
    symbol = read_symbol(query) if is_ranked and mode != "concept" else None
    if symbol:
        named = ranking.by_name(snapshot, files, symbol.name, symbol.qualifiers, limit)
        if named.hits or mode == "symbol":
            return Section(query, "symbol", ranked_answer(context, request, query, "symbol", named))
    if not is_ranked or mode == "auto":
        as_text, matcher = _matcher(request, query)
        found = _tally(context, matcher, files)
        if found.total or not is_ranked:
            notes = () if found.total else (_MISS,)
            return Section(query, as_text, lines_answer(context, request, query, as_text, matcher, found, notes))
    ranked = ranking.by_words(snapshot, files, query, limit)
    return Section(query, "concept", ranked_answer(context, request, query, "concept", ranked))


def _matcher(request: SearchCode, query: str) -> tuple[str, Matcher]:
    if request.mode in _TEXT_MODES:
        return request.mode, matcher_for(query, request.mode, request.ignore_case)
    try:
        mode = "regex" if look_of(query) is Look.REGEX else "literal"
        return mode, matcher_for(query, mode, request.ignore_case)
    except UserError:
        return "literal", matcher_for(query, "literal", request.ignore_case)


def _tally(context: Context, matcher: Matcher, files: Sequence[File]) -> Tally:
    counts = [(file, count) for file in files if (count := matcher.count(context.snapshot.text(file)))]
    return Tally(counts, sum(count for _, count in counts), len(files))
