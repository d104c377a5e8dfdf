"""Which of Rails' classes one of ours derives from, and the declarations in its body."""

from __future__ import annotations

from collections.abc import Iterator

from cidx.facts.expressions import Call, Collection, Expr, Literal, Name
from cidx.facts.files import File
from cidx.frameworks.inflection import pascal, snake
from cidx.semantics.db import Db
from cidx.semantics.full_names import at_full_name, full_name
from cidx.semantics.sites import argument, calls_named
from cidx.semantics.values import Meaning, Namespace, Object, Symbol, Type, Value, with_confidence

# Every application is generated with the `Application` classes, so they count even where their files are not seen.
MODEL = frozenset({"ActiveRecord::Base", "ApplicationRecord"})
CONTROLLER = frozenset({"ActionController::Base", "ActionController::API", "ApplicationController"})
MAILER = frozenset({"ActionMailer::Base", "ApplicationMailer"})
JOB = frozenset({"ActiveJob::Base", "ApplicationJob", "Sidekiq::Job", "Sidekiq::Worker"})
CURRENT = frozenset({"ActiveSupport::CurrentAttributes"})
WITH_CALLBACKS = MODEL | CONTROLLER | MAILER | JOB | {"ActiveSupport::Concern", "ActiveModel::Model"}
WITH_CALLBACKS |= {"ActiveModel::Validations", "ActiveModel::API", "ActionCable::Channel::Base"}


def ancestors(db: Db, symbol: Symbol) -> list[Symbol]:
    return [symbol, *(each.symbol for each in db.lineage(symbol) if isinstance(each, Object))]


def derives(db: Db, symbol: Symbol, names: frozenset[str]) -> bool:
    return not names.isdisjoint(db.memo.get(("rails bases", symbol), frozenset[str](), _base_names, db, symbol))


def _base_names(db: Db, symbol: Symbol) -> frozenset[str]:
    own = ancestors(db, symbol)
    parts = (part for each in own for part in db.declarations(each))
    outside = (db.value(part.file, base) for part in parts for base in db.shape(part).bases)
    paths = (
        *(full_name(db, each) for each in own[1:]),
        *(each.path for each in outside if isinstance(each, Namespace)),
    )
    return frozenset("::".join(path) for path in paths)


def class_of(value: Value) -> Symbol | None:
    """Of an object, or of the class itself."""
    instance = value.instance if isinstance(value, Type) else value
    return instance.symbol if isinstance(instance, Object) else None


def class_at(db: Db, like: File, path: str) -> Symbol | None:
    """The class that Rails loads for a path such as `admin/api_keys_controller`, with any acronyms in its name."""
    parts = path.strip("/").split("/")
    found = at_full_name(db, like, tuple(map(pascal, parts)))
    if not found:
        files = (db.store.by_path[each] for each in db.store.layout.ending_in("/".join(parts) + ".rb"))
        found = [
            db.symbol(file, index)
            for file in files
            for index, each in enumerate(db.outline(file).definitions)
            if each.name.lower() == parts[-1].replace("_", "")
            and len(full_name(db, db.symbol(file, index))) == len(parts)
        ]
    return next((each for each in found if each.definition.kind == "class"), None)


def path_of(db: Db, symbol: Symbol) -> str:
    """`admin/users` for `Admin::UsersController`."""
    return "/".join(map(snake, full_name(db, symbol))).removesuffix("_controller")


def declared(db: Db, symbol: Symbol, *macros: str) -> Iterator[tuple[Symbol, int, Call]]:
    """The calls of some macros in the bodies of a class and its ancestors, each with its holder and its line."""
    for part in (part for each in ancestors(db, symbol) for part in db.declarations(each)):
        for line, call in macro_calls(db, part, *macros):
            yield part, line, call


def macro_calls(db: Db, holder: Symbol, *macros: str) -> list[tuple[int, Call]]:
    def find() -> list[tuple[int, Call]]:
        found = calls_named(db, holder.file, *macros)
        return [(use.line, call) for use, call in found if getattr(call.callee, "scope", None) == holder.index]

    return db.memo.get(("macros", holder, macros), list[tuple[int, Call]](), find)


def macro_name(call: Call) -> str:
    return call.callee.name if isinstance(call.callee, Name) else ""


def texts(db: Db, file: File, expr: Expr | None) -> list[str]:
    """A symbol or a string, or those in an array."""
    expr = db.unshared(file, expr)
    items = expr.arguments if isinstance(expr, Collection) and expr.name == "Array" else (expr,)
    return [each.text for each in items if isinstance(each, Literal)]


def option(call: Call, name: str) -> str | None:
    value = argument(call, keyword=name)
    return value.text if isinstance(value, Literal) else None


def positional(call: Call) -> list[str]:
    """The symbols and strings before the options."""
    return [
        each.text for each in call.arguments[: len(call.arguments) - len(call.keywords)] if isinstance(each, Literal)
    ]


def by_convention(db: Db, receiver: Value, name: str) -> Meaning:
    """The definitions that a member's name leads to."""
    return with_confidence(tuple(each for each in db.member(receiver, name) if each.symbol), "convention")
