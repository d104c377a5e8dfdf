"""What a file's path says about its role."""

from __future__ import annotations

import re

from cidx.facts.model import FileRole
from cidx.index.roles.folders import Folder, folder_of
from cidx.languages.policy import Language

_GENERATED_NAMES = frozenset({
    "package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "packages.lock.json", "go.sum", "go.work.sum",
    "Package.resolved", "gradlew", "gradlew.bat", "mvnw", "mvnw.cmd", "PKG-INFO", ".terraform.lock.hcl", ".pnp.cjs",
})  # fmt: skip
_GENERATED_ENDINGS = (
    ".lock", ".lockfile", ".js.map", ".mjs.map", ".cjs.map", ".css.map", ".ts.map", ".pb.go", ".pb.gw.go", ".pb.cc",
    ".pb.h", ".pb.swift", "_pb2.py", "_pb2.pyi", "_pb2_grpc.py", "_pb.js", "_pb.d.ts", "_pb.rb", ".g.cs", ".g.dart",
    ".Designer.cs", ".designer.cs", ".freezed.dart", ".gen.go", ".gen.ts", "_generated.go", "_generated.h",
    ".pbxproj", ".tsbuildinfo", ".po", ".pot", ".xlf", ".xliff",
)  # fmt: skip
_BUNDLE_ENDINGS = (".js", ".mjs", ".cjs", ".css", ".d.ts", ".d.mts", ".d.cts")
_TRANSLATION_ENDINGS = (".json", ".yml", ".yaml", ".properties", ".arb", ".ftl")
_ENGLISH = r"(?:^|[/._-])en(?:[/._-]|$)"
_COPIED_LIBRARY = r"(?:jquery|modernizr)(?:-[\d.]+)?(?:\.slim)?\.js"

_BUILD_FILES = frozenset({
    "setup.py", "noxfile.py", "conanfile.py", "Gruntfile.js", "gulpfile.js", "Gemfile", "Rakefile", "Podfile",
    "Vagrantfile", "Brewfile", "Guardfile", "Fastfile", "mix.exs", "Package.swift", "build.zig", "Setup.hs",
    "CMakeLists.txt", "go.mod", "go.work", "MANIFEST.in", "Pipfile", "Procfile", "Jenkinsfile", "Earthfile",
    "Justfile", "justfile", "CODEOWNERS", "BUILD", "WORKSPACE", "Kbuild", "meson.build", "cabal.project", "py.typed",
    "robots.txt", "rector.php", "config.ru",
})  # fmt: skip
_BUILD_PREFIXES = ("Dockerfile", "Containerfile", "Kconfig", "Makefile")
_BUILD_ENDINGS = (".gradle", ".gradle.kts", ".sbt", ".gemspec", ".podspec", ".rockspec", ".cabal", ".dockerfile")
_TOOL_SETTINGS = r"[\w.-]+\.(?:config|conf)(?:\.\w+)?\.[cm]?[jt]s"
_SETTINGS_AS_CODE = frozenset({"php", "rb", "exs"})  # what frameworks keep in a top-level `config` folder
_CONFIG_SUFFIXES = frozenset({
    "ini", "cfg", "conf", "config", "properties", "env", "xml", "plist", "csproj", "fsproj", "vbproj", "vcxproj",
    "sln", "props", "targets", "cmake", "bazel", "bzl", "nix", "tf", "tfvars", "hcl", "neon", "dist", "ac", "am",
    "m4", "zon", "service", "xcconfig", "csv", "tsv", "jsonl", "ndjson", "geojson", "json5", "pro", "cff", "svg",
})  # fmt: skip
_SCHEMA_SUFFIXES = frozenset({"sql", "proto", "graphql", "graphqls", "gql"})
_DOC_SUFFIXES = frozenset({"txt", "text", "adoc", "asciidoc", "rdoc", "org", "pod", "tex", "textile", "man", "1"})
_DOC_NAMES = (
    "README", "LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE", "AUTHORS", "CONTRIBUTORS", "CONTRIBUTING",
    "MAINTAINERS", "CHANGELOG", "ChangeLog", "CHANGES", "HISTORY", "NEWS", "INSTALL", "TODO", "CREDITS", "THANKS",
)  # fmt: skip
_SHIPS_TEST_SUPPORT = frozenset({"rb", "ex", "php", "hs"})


def is_vendored(path: str) -> bool:
    parent, _, name = path.rpartition("/")
    return folder_of(parent).vendored or (name.endswith(".js") and re.fullmatch(_COPIED_LIBRARY, name) is not None)


def is_generated(path: str) -> bool:
    """Build output, lock files and translations: nobody looking for code wants these first."""
    parent, _, name = path.rpartition("/")
    folder = folder_of(parent)
    if folder.generated or name in _GENERATED_NAMES or name.endswith(_GENERATED_ENDINGS) or ".generated." in name:
        return True
    if folder.translations and name.endswith(_TRANSLATION_ENDINGS):
        return not re.search(_ENGLISH, path) and not name.startswith(("package.", "tsconfig."))
    return folder.bundled and name.endswith(_BUNDLE_ENDINGS)


def role_by_path(path: str, language: Language | None, *, docs_folders: bool = True) -> FileRole:
    """The role of a file that was written by hand for this repository."""
    parent, _, name = path.rpartition("/")
    folder = folder_of(parent)
    suffix = name.rpartition(".")[2].lower() if "." in name else ""
    role = _role_by_name(name, suffix, folder, language)
    if _is_a_test(parent, name, suffix, folder, language) and not (role == "docs" and name.startswith("README")):
        return "test"
    if role == "docs":
        return role
    if folder.examples:
        return "example"
    if docs_folders and folder.docs and _documents(folder, suffix, role, language):
        return "docs"
    return role


def _is_a_test(parent: str, name: str, suffix: str, folder: Folder, language: Language | None) -> bool:
    if folder.tests:
        # Outside Ruby and JavaScript, a `spec` folder more often holds a specification.
        return not (folder.top in ("spec", "specs") and language is not None and language.content == "docs")
    if name == "conftest.py" or suffix == "snap" or (suffix == "feature" and not folder.docs):
        return True
    if language and language.test_files and not folder.shipped and re.search(language.test_files, name):
        return True
    return folder.nested_test and not _ships_test_support(parent, suffix, folder)


def _ships_test_support(parent: str, suffix: str, folder: Folder) -> bool:
    """Whether a nested `test` folder is a package for the tests of the project's users, as `django/test` is."""
    above, _, last = parent.rpartition("/")
    if suffix in ("py", "pyi"):
        package = above.removeprefix("src/")
        return last == "test" and package.isidentifier() and package.lower() not in ("src", "lib", "python")
    return suffix in _SHIPS_TEST_SUPPORT and folder.in_package and "src/test/" not in f"{parent}/"


def _documents(folder: Folder, suffix: str, role: FileRole, language: Language | None) -> bool:
    """Whether a file in a docs folder is part of the docs, and not of a package that makes docs."""
    if language is None or role == "config":
        return True
    return folder.top in ("doc", "docs", "documentation") and suffix != "go"


def _role_by_name(name: str, suffix: str, folder: Folder, language: Language | None) -> FileRole:
    if name in _BUILD_FILES:
        return "source" if name == "setup.py" and folder.in_package else "config"
    if language is None:
        return _role_without_a_language(name, suffix, folder)
    if language.content == "docs":
        return "docs"
    if language.content == "config":
        return "source" if suffix in _SCHEMA_SUFFIXES else "config"
    if name.startswith(".") or name.endswith(_BUILD_ENDINGS):
        return "config"
    if folder.top == "config" and suffix in _SETTINGS_AS_CODE:
        return "config"
    return "config" if ".conf" in name and not folder.in_package and re.fullmatch(_TOOL_SETTINGS, name) else "source"


def _role_without_a_language(name: str, suffix: str, folder: Folder) -> FileRole:
    """Whatever is not known to be settings or prose is source: templates, styles and unparsed languages."""
    if name.startswith((".", *_BUILD_PREFIXES)) or name.endswith(_BUILD_ENDINGS) or suffix in _CONFIG_SUFFIXES:
        return "config"
    if suffix in ("txt", "in") and (name.startswith(("requirements", "constraints")) or folder.top == "requirements"):
        return "config"
    return "docs" if suffix in _DOC_SUFFIXES or name.startswith(_DOC_NAMES) or name.isupper() else "source"
