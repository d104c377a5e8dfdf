"""Which artifacts a Maven or Gradle build depends on, by its files and by the POMs in the tools' caches."""

from __future__ import annotations

import posixpath
import re
from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from cidx.facts.stores import Folder, Libraries
from cidx.semantics.ecosystems import children, places

_GRADLE_FILES = ("gradle.lockfile", "build.gradle", "build.gradle.kts", "libs.versions.toml", "gradle.properties")
_MOST_MANIFESTS = 400
_MOST_ARTIFACTS = 600
_DEEPEST_PARENT = 8
_PART = re.compile(r"\w[\w.+-]*")
_NOT_DEPENDENCIES = re.compile(r"(?s)<!--.*?-->|<(exclusions|build|reporting|profiles)>.*?</\1>")
_MANAGED = re.compile(r"(?s)<dependencyManagement>.*?</dependencyManagement>")
_LEAF = re.compile(r"<([\w.-]+)>\s*([^<]*?)\s*</\1>")
_REFERENCE = re.compile(r"\$\{?([\w.-]+)\}?")


class Artifact(NamedTuple):
    group: str
    name: str
    version: str  # empty if it is not known


class Jar(NamedTuple):
    artifact: Artifact
    home: Folder
    name: str

    def open(self) -> Folder | None:
        return self.home.child(self.name)


class _Written(NamedTuple):
    """One POM by itself."""

    parent: dict[str, str]
    properties: dict[str, str]
    managed: list[dict[str, str]]
    dependencies: list[dict[str, str]]


class _Pom(NamedTuple):
    """With all that it inherits and imports."""

    properties: dict[str, str]
    managed: dict[tuple[str, str], str]
    dependencies: list[dict[str, str]]


@lru_cache(maxsize=2048)
def _read(text: str) -> _Written:
    """By patterns, since an XML parser would expand a stranger's entities, and refuse a half-written file."""

    def inside(tag: str, part: str) -> list[dict[str, str]]:
        return [dict(_LEAF.findall(each.partition(f"</{tag}>")[0])) for each in part.split(f"<{tag}>")[1:]]

    text = _NOT_DEPENDENCIES.sub("", text)
    managed, rest = "".join(_MANAGED.findall(text)), _MANAGED.sub("", text)
    parent, properties = (next(iter(inside(tag, rest)), {}) for tag in ("parent", "properties"))
    own = parent | dict(reversed(_LEAF.findall(re.sub(r"(?s)<(parent|dependencies|properties)>.*?</\1>", "", rest))))
    properties |= {f"project.{key}": own.get(key, "") for key in ("groupId", "artifactId", "version")}
    return _Written(parent, properties, inside("dependency", managed), inside("dependency", rest))


def _filled(text: str, properties: dict[str, str]) -> str:
    for _ in range(4):
        text = _REFERENCE.sub(lambda match: properties.get(match[1], "?"), text[:200])
    return text if _PART.fullmatch(text) else ""


def _artifact(fields: dict[str, str], properties: dict[str, str]) -> Artifact:
    return Artifact(*(_filled(fields.get(key, ""), properties) for key in ("groupId", "artifactId", "version")))


class Build:
    """The project's manifests as one."""

    def __init__(self, libraries: Libraries) -> None:
        self._project = libraries.project
        self.maven = places(libraries, "~/.m2/repository")
        self.gradle = places(
            libraries, *(f"{home}/caches/modules-2/files-2.1" for home in ("$GRADLE_USER_HOME", "~/.gradle"))
        )
        self._own = [_read(text) for text in self._texts("pom.xml")]
        self._poms: dict[Artifact, _Pom] = {}

    def _texts(self, *names: str) -> list[str]:
        project = self._project
        paths = [path for name in names for path in project.layout.by_name.get(name, ())][:_MOST_MANIFESTS]
        return [
            project.text(project.by_path[path]).decode() for path in sorted(paths, key=lambda each: each.count("/"))
        ]

    def sources(self) -> Iterator[Jar]:
        """The source jars that are installed, the nearest dependency first. As in Maven, its version wins."""
        poms = [self._effective(each, 0) for each in self._own] if self.maven or self.gradle else []
        pinned = {key: version for pom in reversed(poms) for key, version in pom.managed.items()}
        waiting = deque((*(each for pom in poms for each in self._needs(pom, is_own=True)), *self._in_gradle()))
        seen: set[tuple[str, str]] = set()
        direct = len(waiting)
        while waiting and len(seen) < _MOST_ARTIFACTS and (self.maven or self.gradle):
            artifact, direct = waiting.popleft(), direct - 1
            if (key := artifact[:2]) in seen or not all(key):
                continue
            seen.add(key)
            version = (artifact.version if direct >= 0 else "") or pinned.get(key) or artifact.version
            artifact = artifact._replace(version=version or self._only_version(artifact))
            for_this_platform = artifact._replace(name=f"{artifact.name}-jvm")  # as Kotlin's libraries have
            yield from [*self._jars(for_this_platform), *self._jars(artifact)][:1]
            waiting += self._needs(self._published(artifact, 0), is_own=False)

    def _jars(self, artifact: Artifact) -> Iterator[Jar]:
        name = f"{artifact.name}-{artifact.version}-sources.jar"
        return (Jar(artifact, home, name) for home in self._homes(artifact) if name in home.names())

    def _versions(self, artifact: Artifact) -> Iterator[Folder]:
        in_maven = (each.child(f"{artifact.group.replace('.', '/')}/{artifact.name}") for each in self.maven)
        return filter(None, (*in_maven, *(each.child(f"{artifact.group}/{artifact.name}") for each in self.gradle)))

    def _only_version(self, artifact: Artifact) -> str:
        """Where a plugin or a range picks the version, it is known only if the caches hold just one."""
        found = {posixpath.basename(each.path) for home in self._versions(artifact) for each in children(home)}
        return found.pop() if len(found) == 1 else ""

    def _homes(self, artifact: Artifact) -> Iterator[Folder]:
        """Gradle keeps each file in a folder of its own."""
        for folder in filter(
            None, (each.child(artifact.version) for each in self._versions(artifact) if artifact.version)
        ):
            yield folder
            yield from children(folder, lambda name: "." not in name)

    def _published(self, artifact: Artifact, depth: int) -> _Pom:
        if artifact not in self._poms:
            self._poms[artifact] = _Pom({}, {}, [])
            ours = (each for each in self._own if each.properties["project.artifactId"] == artifact.name)
            texts = (home.text(f"{artifact.name}-{artifact.version}.pom") for home in self._homes(artifact))
            written = next(ours, None) or _read(next(filter(None, texts), ""))
            self._poms[artifact] = self._effective(written, depth + 1)
        return self._poms[artifact]

    def _effective(self, written: _Written, depth: int) -> _Pom:
        is_followed = depth < _DEEPEST_PARENT
        parent = (
            self._published(_artifact(written.parent, {}), depth)
            if written.parent and is_followed
            else _Pom({}, {}, [])
        )
        properties, managed = parent.properties | written.properties, dict(parent.managed)
        for fields in written.managed:
            artifact = _artifact(fields, properties)
            if fields.get("scope") != "import":
                managed[artifact[:2]] = artifact.version
            elif is_followed and all(artifact):
                managed = self._published(artifact, depth).managed | managed
        return _Pom(properties, managed, written.dependencies + parent.dependencies)

    def _needs(self, pom: _Pom, is_own: bool) -> Iterator[Artifact]:
        for fields in pom.dependencies:
            if is_own or (fields.get("scope") not in ("test", "provided") and fields.get("optional") != "true"):
                artifact = _artifact(fields, pom.properties)
                yield artifact._replace(version=artifact.version or pom.managed.get(artifact[:2], ""))

    def _in_gradle(self) -> Iterator[Artifact]:
        """Coordinates as strings, in a version catalog, and in a lock file. A build script is never run."""
        text = "\n".join(each for name in _GRADLE_FILES for each in self._texts(name))
        values = dict(re.findall(r"""(?m)^\s*(?:val |def |ext\.)?([\w.-]+) *= *["']?(\d[\w.+-]*)["']? *$""", text))
        for line in text.splitlines():
            keyed = dict(re.findall(r"""\b(group|name|version(?:\.ref)?) *[:=] *["']([^"'\n]+)""", line))
            version = keyed.get("version") or values.get(keyed.get("version.ref", ""), "")
            found = re.findall(r"""(?:^|["'])([\w.-]+):([\w.-]+)(?::([\w.+${}-]+))?["'=:@]""", line[:1000])
            for group, name, own in found or [(keyed.get("group", ""), keyed.get("name", ""), "")] * bool(keyed):
                yield Artifact(*(_filled(each, values) for each in (group, name, own or version)))
