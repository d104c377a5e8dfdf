"""A page's scripts mean what they do in JavaScript. Its template code means what it does to whatever renders it."""

from __future__ import annotations

from msgspec.structs import replace

from cidx.facts.expressions import Expr, Special
from cidx.facts.files import File
from cidx.facts.model import Link, Use
from cidx.languages.html.meaning import expressions
from cidx.languages.html.vocabulary import FILE, FORMS
from cidx.languages.typescript.meaning import PROFILE as SCRIPT
from cidx.semantics import modules, verdicts
from cidx.semantics.db import Db
from cidx.semantics.values import Meaning, Symbol, Target, Verdict, defined_by


def _is_template_code(expr: Expr | None) -> bool:
    return isinstance(expr, Special) and expr.name in FORMS


def _refer(db: Db, file: File, expr: Expr) -> Meaning | None:
    if isinstance(expr, Special) and expr.name in FORMS:
        return expressions.refer(db, file, expr)
    return SCRIPT.refer(db, file, expr)


def _meaning_of_use(db: Db, file: File, use: Use) -> Meaning | None:
    return db.meaning(file, use.target) if _is_template_code(use.target) else SCRIPT.meaning_of_use(db, file, use)


def _judge(db: Db, target: Target, file: File, use: Use) -> Verdict | None:
    if _is_template_code(use.target):
        return expressions.judge(db, target, file, use)
    return (SCRIPT.judge or verdicts.weigh)(db, target, file, use) if _is_script(db, target.symbol, file) else None


def _could_be(db: Db, symbol: Symbol, file: File, use: Use) -> bool | None:
    if isinstance(use.target, Special) and use.target.name in FORMS:
        return expressions.could_be(db, symbol, file, use.target)
    return _is_script(db, symbol, file) and SCRIPT.could_be(db, symbol, file, use)


def _is_script(db: Db, symbol: Symbol, file: File) -> bool:
    return db.family(symbol.file) == db.family(file)


def _link(db: Db, file: File, link: Link) -> Meaning | None:
    """A script or a style sheet lies beside the page, or under some folder of static files."""
    if link.kind != FILE:
        return SCRIPT.link(db, file, link)
    near = modules.beside(db, file, link.text)
    found = [near] if near else [db.store.by_path[path] for path in db.store.layout.ending_in(link.text.lstrip("/"))]
    return defined_by((db.symbol(each, -1) for each in found), "convention" if len(found) == 1 else "name-only")


PROFILE = replace(
    SCRIPT,
    is_template=True,
    serves=frozenset({"python", "php", "java", "go", "ruby", "rust"}),
    specials={**SCRIPT.specials, **dict.fromkeys(FORMS, expressions.evaluate)},
    refer=_refer,
    meaning_of_use=_meaning_of_use,
    judge=_judge,
    could_be=_could_be,
    link=_link,
)
