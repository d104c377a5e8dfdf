"""The sources on the class path of Java and Kotlin: the JDK's `src.zip`, and source jars."""

from __future__ import annotations

import re
from collections.abc import Iterable

from cidx.facts.files import File
from cidx.facts.model import Flag
from cidx.facts.stores import Folder, Libraries, Reading, Store
from cidx.languages.java.meaning.builds import Build, Jar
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
_TOP_DOMAINS = frozenset({"com", "org", "net", "io", "dev", "github"})
_OF_THE_JDK = ("java.", "javax.", "jdk.", "sun.", "com.sun.", "org.w3c.", "org.xml.")


def _jdk(libraries: Libraries) -> Folder | None:
    return libraries.once("jdk", lambda: next((each for path in _JDK for each in places(libraries, path)), None))


def _jars(libraries: Libraries) -> list[Jar]:
    return libraries.once("source jars", lambda: list(Build(libraries).sources()))


def _holders(libraries: Libraries, package: str) -> list[Store]:
    """The stores of a package. Jars are many, so those whose names have nothing in common with it are opened last."""
    path = package.replace(".", "/")
    jdk = _jdk(libraries) if package.startswith(_OF_THE_JDK) else None
    found = (each.child(path) for each in (jdk.child("java.base"), jdk, *children(jdk)) if each) if jdk else ()
    if folder := next((each for each in found if each and any("." in name for name in each.names())), None):
        return [libraries.mount(folder, _JAVA)]
    if package.startswith("java."):
        return []
    words, jars = set(package.split(".")) - _TOP_DOMAINS, _jars(libraries)
    likely = [jar for jar in jars if words.intersection(re.split(r"[.-]", ".".join(jar.artifact[:2])))]
    for some in (likely, [each for each in jars if each not in likely]):
        opened = list(filter(None, map(Jar.open, some)))
        java = [libraries.mount(folder, _JAVA) for jar in opened if (folder := jar.child(path))]
        kotlin = [store for jar in opened if (store := libraries.mount(jar, _KOTLIN)).defining(package)]
        if java or kotlin:
            return java + kotlin
    return []


def top_level(db: Db, package: str, name: str) -> list[Symbol]:
    """What the class path defines under a name in a package."""
    libraries = libraries_of(db)
    for store in libraries.once(("jvm", package), lambda: _holders(libraries, package)) if package else ():
        files = store.defining(name)
        if inside := store.defining(package):  # it is Kotlin's
            files = [file for file in files if file in inside]
        found = (each for file in files for each in db.named(file, name))
        if defined := [each for each in found if each.definition.parent < 0 and not each.definition.flags & Flag.LOCAL]:
            return defined
    return []


def package(libraries: Libraries, name: str) -> Iterable[File]:
    """An artifact, or the files directly in a package."""
    jars = (jar.open() for jar in _jars(libraries) if name in (jar.artifact.name, ":".join(jar.artifact[:2])))
    if jar := next(filter(None, jars), None):
        return libraries.mount(jar, _BOTH).by_path.values()
    dotted = name.replace("/", ".")
    return [file for store in _holders(libraries, dotted) for file in store.defining(dotted) or store.by_path.values()]


def holding(libraries: Libraries, path: str) -> Store | None:
    outside, mark, _ = path.partition("!/")
    if not mark:
        return None
    archive = _jdk(libraries)
    if archive is None or not below(archive, path):
        archive = next((jar.open() for jar in _jars(libraries) if f"{jar.home.path}/{jar.name}" == outside), None)
    if archive and path.endswith(_KOTLIN.suffixes):
        return libraries.mount(archive, _KOTLIN)
    folder = folder_of([archive], path) if archive else None
    return libraries.mount(folder, _JAVA) if folder else None


def describe(libraries: Libraries) -> list[str]:
    jdk, count = _jdk(libraries), len(_jars(libraries))
    return list(filter(None, (jdk.path.removesuffix("!") if jdk else "", f"source jars: {count}" if count else "")))
