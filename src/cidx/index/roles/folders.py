"""What a file's folders say about its role. Worked out once per folder."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

_VENDORED = frozenset({
    "vendor", "vendors", "_vendor", "vendored", "_vendored", "third_party", "third-party", "thirdparty", "3rdparty",
    "3rd-party", "3rd_party", "node_modules", "bower_components", "site-packages", "extern", "cextern", "externals",
    ".yarn",
})  # fmt: skip
_VENDORED_AT_THE_TOP = frozenset({"deps", "external", "Pods", "Carthage", "Godeps"})
_GENERATED = frozenset({"generated", "__generated__", "_generated", "generated-sources", "htmlcov"})
_TESTS = frozenset({
    "tests", "__tests__", "__test__", "__mocks__", "__snapshots__", "__fixtures__", "testdata", "test_data",
    "test-data", "testsuite", "test_suite", "test-suite", "unittests", "selftests", "e2e", "cypress",
})  # fmt: skip
_TESTS_OUTSIDE_PACKAGES = frozenset({"fixtures", "specs", "spec"})
_TESTS_AT_THE_TOP = frozenset({"testing", "t", "unittest"})
_EXAMPLES = frozenset({"examples", "_examples", "docs_src"})
_EXAMPLES_OUTSIDE_PACKAGES = frozenset({"example", "_example", "samples", "demos", "benches", "benchmarks"})
_EXAMPLES_AT_THE_TOP = frozenset({"sample", "demo", "bench", "benchmark", "playground", "sandbox", "tutorials"})
_DOCS = frozenset({"doc", "docs", "documentation", "guides", "man", "changes", "changelog", "changelog.d", "licenses"})
_TRANSLATIONS = frozenset({"locale", "locales", "i18n", "l10n", "translations"})
_PACKAGE_ROOTS = frozenset({"src", "lib", "app", "pkg", "internal", "include", "sources"})
_REVERSED_DOMAINS = frozenset({"com", "org"})

_TEST_FOLDER = (
    r"[-_.](?i:tests)$|[a-z]Tests$|^[a-z]\w*Test$|\.(?:Unit|Integration)?Test$|^testFixtures$|^tests?[-_]"
    r"|^(?:unit|integration|functional|acceptance|e2e|smoke|system)[-_]test(?:ing)?$"
)
_EXAMPLE_FOLDER = r"^(?i:examples?)[-_]|[-_.](?i:examples|samples)$|\.playground$"


class Folder(NamedTuple):
    vendored: bool
    generated: bool
    bundled: bool  # where a bundler writes
    tests: bool
    nested_test: bool  # a folder named `test` below the top, which some packages ship
    examples: bool
    docs: bool
    translations: bool
    in_package: bool  # below `src`, `lib` or the like
    shipped: bool  # in a source set that the build tool ships, such as `src/main`
    top: str


@lru_cache(maxsize=4096)
def folder_of(path: str) -> Folder:
    parts, shipped = _telling_parts(path.split("/"))
    lowered = [part.lower() for part in parts]
    names = set(lowered)
    package_root = next((place for place, name in enumerate(lowered) if name in _PACKAGE_ROOTS), len(parts))
    outside = set(lowered[:package_root])
    top = lowered[0] if parts else ""
    return Folder(
        vendored=bool(names & _VENDORED or _VENDORED_AT_THE_TOP.intersection(parts[:1])),
        generated=bool(names & _GENERATED) or path.endswith((".egg-info", ".dist-info")),
        bundled="dist" in outside,
        tests=bool(names & _TESTS or outside & _TESTS_OUTSIDE_PACKAGES)
        or top == "test"
        or top in _TESTS_AT_THE_TOP
        or any(re.search(_TEST_FOLDER, part) for part in parts[: package_root + 2]),
        nested_test="test" in names,
        examples=bool(names & _EXAMPLES or outside & _EXAMPLES_OUTSIDE_PACKAGES)
        or top in _EXAMPLES_AT_THE_TOP
        or any(re.search(_EXAMPLE_FOLDER, part) for part in parts[:package_root]),
        docs=bool(outside & _DOCS),
        translations=bool(names & _TRANSLATIONS),
        in_package=package_root < len(parts),
        shipped=shipped,
        top=top,
    )


def _telling_parts(parts: list[str]) -> tuple[list[str], bool]:
    """Drops the folders that spell a package's name, as `com/example/test` does, and says if they are shipped."""
    for place, part in enumerate(parts):
        if place and parts[place - 1] == "src" and (part == "main" or part.endswith("Main")):
            return parts[:place], True
        if part in _REVERSED_DOMAINS:
            return parts[:place], False
    return parts, False
