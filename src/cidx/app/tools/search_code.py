"""search_code: sends each query to the search that suits it, and joins the answers."""

from __future__ import annotations

import re

from msgspec.structs import replace

from cidx.app.tools.context import Context
from cidx.app.tools.paths import PathFilter
from cidx.app.tools.requests import SearchCode
from cidx.app.tools.search_ranked import ranked_answer
from cidx.errors import UserError
from cidx.query.answers.search_code import Joined, SearchAnswer, Section
from cidx.query.search.hits import Ranking
from cidx.query.search.ranked import Searcher
from cidx.query.search.routing import Look, look_of
from cidx.query.search.symbols import Tier

_DEFAULT_LIMIT = 10
_MAY_BE_A_URL = re.compile(r"\W*(?:\w+ +\W?)?(?:/|\w+://|localhost)")
_TEXT_MODES = ("literal", "word", "regex")


def run(context: Context, request: SearchCode) -> SearchAnswer:
    if request.scope == "dependencies":
        from cidx.app.tools import search_dependencies

        sections = search_dependencies.sections(context, request)
    elif request.view == "counts":
        sections = [_counts(context, request)]
    else:
        sections = [_Dispatch(context, request, query).section() for query in dict.fromkeys(request.queries)]
    answers = [section.answer for section in sections]
    return SearchAnswer(
        results=Joined(sections),
        total=sum(answer.total for answer in answers),
        at_least=any(answer.at_least for answer in answers),
        notes=tuple(dict.fromkeys(note for answer in answers for note in answer.notes)),
        diagnostics=tuple(line for answer in answers for line in answer.diagnostics),
        sections=tuple(sections),
    )


def _counts(context: Context, request: SearchCode) -> Section:
    from cidx.app.tools import search_text

    routed = [(query, _text_mode(query, request.mode)) for query in dict.fromkeys(request.queries)]
    try:
        answer = search_text.counts(context, request, routed)
    except UserError:
        if request.mode == "regex":
            raise
        routed = [
            (query, _Dispatch(context, replace(request, view="files"), query).section().mode) for query, _ in routed
        ]
        answer = search_text.counts(context, request, routed)
    modes = {mode for _, mode in routed}
    return Section("", modes.pop() if len(modes) == 1 else "auto", answer)


def _text_mode(query: str, mode: str) -> str:
    """The mode for a view that counts lines, which ranked searches do not."""
    if mode in _TEXT_MODES:
        return mode
    if mode == "symbol":
        return "word"
    return "regex" if look_of(query) is Look.REGEX else "literal"


class _Dispatch:
    """One query on its way to an answer. In `auto`, a search that finds nothing hands the query to the next."""

    def __init__(self, context: Context, request: SearchCode, query: str) -> None:
        self._context = context
        self._request = request
        self._query = query

    def section(self) -> Section:
        mode = self._request.mode
        if mode in _TEXT_MODES:
            return self._text(mode)
        if self._request.view == "files":
            mode = _text_mode(self._query, mode)
            return self._regex() if mode == "regex" else self._text(mode)
        admits = PathFilter(self._context, self._request.paths, self._request.scope)
        limit = self._request.limit or _DEFAULT_LIMIT
        searcher = Searcher(self._context.snapshot, admits, limit, self._context.recent_commits)
        if mode == "auto":
            look = look_of(self._query)
            section = self._by_look(look, searcher)
            routing = f"the query looks like {look.value}; searched as {section.mode}"
            section = _with(section, diagnostics=(routing, *section.answer.diagnostics))
        else:
            search = searcher.symbol if mode == "symbol" else searcher.concept
            section = self._ranked(mode, search(self._query))
        return section if section.answer.total else _with(section, notes=(*admits.notes(), *section.answer.notes))

    def _by_look(self, look: Look, searcher: Searcher) -> Section:
        query = self._query
        if _MAY_BE_A_URL.match(query) and (handlers := searcher.url(query)).hits:
            return self._ranked("route", handlers)
        if look is Look.NAME:
            return self._name(searcher)
        if look is Look.TRACE and (frames := searcher.trace(query)).hits:
            return self._ranked("trace", frames)
        if look is Look.REGEX:
            section = self._regex()
            if section.answer.total or section.mode == "literal":
                return section
            return literal if (literal := self._text("literal")).answer.total else section
        if look is Look.CODE and (section := self._text("literal")).answer.total:
            return section
        if look is Look.PROSE and (lines := searcher.verbatim(query)).hits:
            if lines.total > searcher.limit and query == query.strip("\"'`"):
                return self._text("literal")
            return self._ranked("literal", searcher.filled(lines, query))
        if (lines := searcher.message(query)).hits:
            return self._ranked("literal", searcher.filled(lines, query))
        return self._ranked("concept", searcher.concept(query))

    def _name(self, searcher: Searcher) -> Section:
        """Definitions first. A name that is not defined here is a file's, a library's, a topic or a slip."""
        query = self._query.strip()
        if (exact := searcher.symbol(query, least=Tier.EXACT_NAME)).hits:
            return self._ranked("symbol", searcher.filled(exact, query))
        topic = searcher.concept(query)
        if topic.hits and query.lower() in _file_names(topic.hits[0].file.path):
            return self._ranked("concept", topic)
        if (uses := self._text("word")).answer.total:
            return uses
        if topic.hits and query.isalpha() and query[1:].islower():
            return self._ranked("concept", topic)
        if (near := searcher.symbol(query)).hits:
            return self._ranked("symbol", near)
        if (pieces := self._text("literal")).answer.total:
            return pieces
        return self._ranked("symbol", near)

    def _regex(self) -> Section:
        """What only looked like a regular expression is searched as text."""
        try:
            return self._text("regex")
        except UserError:
            return self._text("literal")

    def _text(self, mode: str) -> Section:
        from cidx.app.tools import search_text  # here, so that a ranked query from the command line does not load RE2

        return Section(self._query, mode, search_text.search(self._context, self._request, self._query, mode))

    def _ranked(self, mode: str, ranking: Ranking) -> Section:
        return Section(self._query, mode, ranked_answer(self._context, self._request, self._query, mode, ranking))


def _file_names(path: str) -> tuple[str, str]:
    """With its suffix and without."""
    name = path.rpartition("/")[2].lower()
    return name, name.rpartition(".")[0]


def _with(section: Section, **changes: tuple[str, ...]) -> Section:
    return replace(section, answer=replace(section.answer, **changes))
