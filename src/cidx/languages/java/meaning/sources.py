"""The sources on the class path of Java and Kotlin: the JDK's `src.zip`, and source jars."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from cidx.facts.files import File
from cidx.facts.model import Flag
from cidx.facts.stores import Folder, Libraries, Reading, Store
from cidx.languages.java.meaning.builds import Artifact, Build
from cidx.semantics.db import Db
from cidx.semantics.ecosystems import below, children, folder_of, libraries_of, places
from cidx.semantics.values import Symbol

_JAVA = Reading((".java",), is_flat=True, is_named_by_file=True)
_KOTLIN = Reading(  # its folders need not follow its packages, so a package counts as a name that a file defines
    (".kt",),
    skipped=r"^(?:js|wasm\w*|native)Main$",
    definitions=rb"(?m)^package ([\w.]+)|^[ \t]*(?:[a-z]+ )*(?:class|interface|object|typealias) (\w+)"
    rb"|^[ \t]*(?:[a-z]+ )*(?:fun|va[lr]) (?:<[^\n]{1,200}?> )?(?:[\w.<>?*, ]{1,200}\.)?(\w+)",
)
_BOTH = Reading((".java", ".kt"))
_JDK = ("$JAVA_HOME/lib/src.zip", "$JAVA_HOME/src.zip", "@javac/lib/src.zip", "@java/lib/src.zip", "@javac/src.zip")
_OF_THE_JDK = ("java.", "javax.", "jdk.", "sun.", "com.sun.", "org.w3c.", "org.xml.")


def _jdk(libraries: Libraries) -> Folder | None:
    return libraries.once("jdk", lambda: next((each for path in _JDK for each in places(libraries, path)), None))


def _jars(libraries: Libraries) -> list[tuple[Artifact, Folder]]:
    return libraries.once("source jars", lambda: list(Build(libraries).sources()))


def _roots(libraries: Libraries, package: str) -> Iterator[Folder]:
    """The folders in which a package may start. Jars are many, so the likeliest are opened first."""
    if package.startswith(_OF_THE_JDK) and (jdk := _jdk(libraries)):
        yield from filter(None, (jdk.child("java.base"), jdk))
        yield from children(jdk)
    if not package.startswith("java."):
        words = set(package.split("."))
        ranked = sorted(_jars(libraries), key=lambda each: -len(words & {*re.split(r"[.-]", ".".join(each[0][:2]))}))
        yield from (jar for _, jar in ranked)


def top_level(db: Db, package: str, name: str) -> list[Symbol]:
    """What the class path defines under a name in a package."""
    libraries = libraries_of(db)

    def find() -> list[File]:
        folders = (root.child(package.replace(".", "/")) for root in _roots(libraries, package))
        found = (libraries.mount(folder, _JAVA).defining(name) for folder in folders if folder)
        return next(filter(None, found), None) or next(filter(None, _in_kotlin(libraries, package, name)), [])

    files = libraries.once(("jvm", package, name), find) if package else []
    return [each for file in files for each in db.named(file, name) if _is_top_level(each)]


def _is_top_level(symbol: Symbol) -> bool:
    return symbol.definition.parent < 0 and not symbol.definition.flags & Flag.LOCAL


def _in_kotlin(libraries: Libraries, package: str, name: str) -> Iterator[list[File]]:
    for jar in () if package.startswith(_OF_THE_JDK) else _roots(libraries, package):
        store = libraries.mount(jar, _KOTLIN)
        if defining := store.defining(name):
            inside = set(store.defining(package))
            yield [each for each in defining if each in inside]


def package(libraries: Libraries, name: str) -> Iterable[File]:
    """A package with those below it, or an artifact."""
    jars = (jar for artifact, jar in _jars(libraries) if name in (artifact.name, f"{artifact.group}:{artifact.name}"))
    dotted = name.replace("/", ".")
    folders = [*filter(None, (root.child(dotted.replace(".", "/")) for root in _roots(libraries, dotted)))] or jars
    return [
        file
        for each in {one.path: one for one in folders}.values()
        for file in libraries.mount(each, _BOTH).by_path.values()
    ]


def _archives(libraries: Libraries) -> Iterator[Folder]:
    yield from filter(None, (_jdk(libraries),))
    yield from (jar for _, jar in _jars(libraries))


def holding(libraries: Libraries, path: str) -> Store | None:
    archive = next((each for each in _archives(libraries) if below(each, path)), None) if "!/" in path else None
    if archive and path.endswith(_KOTLIN.suffixes):
        return libraries.mount(archive, _KOTLIN)
    folder = archive and folder_of([archive], path)
    return libraries.mount(folder, _JAVA) if folder else None


def describe(libraries: Libraries) -> list[str]:
    jdk, count = _jdk(libraries), len(_jars(libraries))
    return list(filter(None, (jdk.path.removesuffix("!") if jdk else "", f"source jars: {count}" if count else "")))
