"""Languages that are read by line patterns, with no grammar: they get outlines, definitions and name-only uses."""

import re

from cidx.languages.policy import Language

_TESTS = r"^test[-_]|[-_.]tests?\.\w+$|[a-z](?:Tests?|Spec)\.\w+$"


def _is_objective_c(content: bytes) -> bool:
    return re.search(rb"(?m)^[ \t]*(?:@(?:interface|implementation|protocol)\b|#import\b)", content) is not None


def _is_matlab(content: bytes) -> bool:
    return re.search(rb"(?m)^[ \t]*(?:function|classdef)\b", content) is not None


LANGUAGES = (
    Language(name="objective-c", suffixes=(".m", ".mm"), family="c", test_files=_TESTS, claims=_is_objective_c),
    Language(name="groovy", suffixes=(".groovy",), interpreters=("groovy",), family="java", test_files=_TESTS),
    Language(name="solidity", suffixes=(".sol",), test_files=r"\.t\.sol$"),
    Language(name="perl", suffixes=(".pl", ".pm"), interpreters=("perl",)),
    Language(name="tcl", suffixes=(".tcl",), interpreters=("tclsh", "wish")),
    Language(name="powershell", suffixes=(".ps1", ".psm1"), interpreters=("pwsh",), test_files=r"\.Tests\.ps1$"),
    Language(name="r", suffixes=(".r",), interpreters=("Rscript",), test_files=_TESTS),
    Language(name="julia", suffixes=(".jl",), interpreters=("julia",)),
    Language(name="matlab", suffixes=(".m",), claims=_is_matlab),
    Language(name="fortran", suffixes=(".f90", ".f95", ".f03", ".f08")),
    Language(name="cython", suffixes=(".pyx", ".pxd", ".pxi")),
    Language(name="gdscript", suffixes=(".gd",)),
    Language(name="nim", suffixes=(".nim",)),
    Language(name="erlang", suffixes=(".erl", ".hrl"), interpreters=("escript",), test_files=r"_(?:SUITE|tests)\.erl$"),
    Language(name="ocaml", suffixes=(".ml", ".mli")),
    Language(name="fsharp", suffixes=(".fsx", ".fsi", ".fs"), test_files=_TESTS),
    Language(name="clojure", suffixes=(".clj", ".cljs", ".cljc"), test_files=_TESTS),
    Language(name="lisp", suffixes=(".el", ".lisp", ".scm", ".rkt"), test_files=_TESTS),
    Language(name="sass", suffixes=(".scss", ".sass")),
    Language(name="protobuf", suffixes=(".proto",), content="config"),
    Language(name="graphql", suffixes=(".graphql", ".graphqls", ".gql"), content="config"),
    Language(name="terraform", suffixes=(".tf",), content="config"),
)
