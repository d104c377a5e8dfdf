"""The tests of JUnit and TestNG. Where a class declares its tests in some other way, the class is the test."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Sequence

from cidx.facts.files import File
from cidx.facts.model import Flag
from cidx.semantics.db import Db
from cidx.semantics.runners import Case, Command, Runner, case_of, files_above, marks_of, methods_run_by
from cidx.semantics.values import Foreign, Object, Symbol

_MARKS = frozenset({"Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate", "Theory", "Property"})
_AROUND = re.compile(r"(?:Before|After)(?:Each|All|Class|Method|Test|Suite)?|(?:Class)?Rule|RegisterExtension")
_SPECIFICATION = re.compile(r"\w(?:Spec|Suite|Specification)$")
_GRADLE = ("build.gradle", "build.gradle.kts")
_GRADLE_SETTINGS = ("settings.gradle", "settings.gradle.kts")


def _claims(db: Db, file: File) -> bool:
    return file.role == "test"


def _is_test(db: Db, method: Symbol) -> bool:
    if marks_of(db, method) & _MARKS:
        return True
    owner = db.owner(method) if method.name.startswith("test") and not method.definition.flags & Flag.PRIVATE else None
    return owner is not None and any(each.endswith("TestCase") for each in _library_bases(db, owner))


def _library_bases(db: Db, suite: Symbol) -> Iterator[str]:
    for each in db.lineage(suite):
        if isinstance(each, Foreign) or (isinstance(each, Object) and each.symbol.file.store):
            yield each.name if isinstance(each, Foreign) else each.symbol.name


def _cases(db: Db, file: File, suite: Symbol | None) -> Iterator[Case]:
    if suite is None or suite.definition.kind != "class" or suite.definition.flags & (Flag.ABSTRACT | Flag.LOCAL):
        return
    name = ".".join(filter(None, (db.interface(file).package, db.qualified(suite).replace(".", "$"))))
    methods = methods_run_by(db, suite, _is_test)
    yield from (case_of(db, suite, each, f"{name}#{each.name}") for each in methods)
    if not methods and any(map(_SPECIFICATION.search, (suite.name, *_library_bases(db, suite)))):
        yield case_of(db, None, suite, name)


def _prepares(db: Db, symbol: Symbol) -> list[Symbol]:
    is_around = symbol.name in ("setUp", "tearDown") or any(map(_AROUND.fullmatch, marks_of(db, symbol)))
    return [owner] if is_around and symbol.file.role == "test" and (owner := db.owner(symbol)) else []


def _commands(db: Db, chosen: Sequence[Case]) -> Iterator[Command]:
    builds: dict[tuple[str, str], dict[str, list[Case]]] = {}
    for case in chosen:
        if build := next(files_above(db, case.file, "pom.xml", *_GRADLE, *_GRADLE_SETTINGS, "build.sbt"), None):
            module, name = posixpath.split(build.path)
            tops = (name,) if name in ("pom.xml", "build.sbt") else _GRADLE_SETTINGS
            root = posixpath.dirname([build, *files_above(db, build, *tops)][-1].path)
            builds.setdefault((tops[0], root), {}).setdefault(module[len(root) :].strip("/"), []).append(case)
    for (tool, root), modules in builds.items():
        make = {"pom.xml": _maven, "build.sbt": _sbt}.get(tool, _gradle)
        yield Command(make(db, root, modules), root)


def _program(db: Db, root: str, wrapper: str, installed: str) -> str:
    return f"./{wrapper}" if posixpath.join(root, wrapper) in db.store.by_path else installed


def _maven(db: Db, root: str, modules: dict[str, list[Case]]) -> tuple[str, ...]:
    methods: dict[str, list[str]] = {}
    for suite, _, method in (case.id.partition("#") for group in modules.values() for case in group):
        methods.setdefault(suite, []).append(method)
    named = ",".join(f"{suite}#{'+'.join(each)}".rstrip("#") for suite, each in methods.items())
    listed = ",".join(each or "." for each in modules)
    narrowed = ("-pl", listed, "-am", "-Dsurefire.failIfNoSpecifiedTests=false") if any(modules) else ()
    return _program(db, root, "mvnw", "mvn"), "test", *narrowed, f"-Dtest={named}"


def _gradle(db: Db, root: str, modules: dict[str, list[Case]]) -> tuple[str, ...]:
    tasks: dict[str, list[str]] = {}
    for module, group in modules.items():
        for case in group:
            task = ":".join(("", *filter(None, module.split("/")), _task(db, case.file)))
            tasks.setdefault(task, []).extend(("--tests", case.id.replace("#", ".")))
    return _program(db, root, "gradlew", "gradle"), *(word for task, each in tasks.items() for word in (task, *each))


def _task(db: Db, file: File) -> str:
    """The one that runs a file's source set. What is common to several platforms runs on the JVM."""
    found = re.search(r"(?:^|/)src/(\w+Test)/", file.path)
    if found:
        return "jvmTest" if found[1] == "commonTest" else found[1]
    build = next(files_above(db, file, *_GRADLE), None)
    return "testDebugUnitTest" if build and re.search(rb"(?m)^android\s*\{", db.store.text(build)) else "test"


def _sbt(db: Db, root: str, modules: dict[str, list[Case]]) -> tuple[str, ...]:
    suites = dict.fromkeys(case.id.partition("#")[0] for group in modules.values() for case in group)
    return "sbt", f"testOnly {' '.join(suites)}"


RUNNER = Runner(
    name="junit",
    claims=_claims,
    cases=_cases,
    commands=_commands,
    is_test=_is_test,
    prepares=_prepares,
    settings=("pom.xml", *_GRADLE),
)
