"""Extractors, on text that is broken or extreme."""

import random

import pytest

from cidx import languages
from support.outlines import outline_of

SAMPLES = {
    "a.c": b"#define A(x) f(x)\ntypedef struct s { int a, *b; } T;\nstatic int f(T *t) { int n = t->a; return n; }\n",
    "a.cc": b"#if A\nnamespace n { template <class T> class API C : B<T> { C(); int f() const; };\n#endif\n}\n",
    "a.cs": b"using X = A.B;\nnamespace N { [A] class C : B { int P { get; } void F(int a) { var x = new C(); } } }\n",
    "a.rs": b"use a::{b as c, d::*};\nimpl<T> A for B<T> { fn f(&self) { let (a, b) = self.g(); m!(a.b); } }\n",
    "a.zig": b'const s = @import("s.zig");\npub const A = struct { x: u8, fn f(a: A) void { a.g().h = 1; } };\n',
    "a.lua": b'local b = require("b").c\nlocal M = { f = function() end }\nfunction M:g(a) a.b = 1 end\nreturn M\n',
    "a.go": b'package a\nimport "b"\ntype T struct { b.U; x int }\nfunc (t *T) f(a ...int) { c, d := t.g(a) }\n',
    "A.java": b"import a.B;\nclass A<T> extends B { int x; A() { for (var a : x) f(b -> new B() {}); } }\n",
    "a.py": b"from a import b\nclass A(b):\n    def f(self, *a):\n        self.x = [c for c in a if c]\n",
    "a.ts": b"import {b} from 'a';\nexport class A<T> extends b { x = 1; f({a}: T) { return (c) => c.d; } }\n",
    "a.kt": b"package a\nclass A(val x: Int) : B() { fun T.f(a: Int) = g { it.b } }\n",
    "a.swift": b"extension A: B { var x: Int { 1 }\n func f(_ a: Int) { if let b = a { g { $0.c } } } }\n",
    "a.scala": b"import a.{b => c}\nclass A(x: Int) extends B { def f(a: Int) = a match { case C(d) => d } }\n",
    "a.php": b"<?php namespace A; use B\\C;\nclass D extends C { function f(C $a) { $this->x = $a->g(); } }\n",
    "a.rb": b"module A\n  class B < C\n    attr_reader :x\n    def f(a) = a.each { |b| @x = b }\n  end\nend\n",
    "a.ex": b"defmodule A do\n  alias B.{C, D}\n  def f(%{a: b}) when b > 0, do: C.g(b)\nend\n",
    "a.hs": b"module A (f) where\nimport B (c)\ndata T = T { x :: Int }\nf :: T -> Int\nf (T a) = c a\n",
    "a.sh": b'source ./b.sh\nf() { local a=1; g "$a"; }\n@test "t" {\n  run f\n}\n',
}


def extract(path, source):
    language = languages.detect(path, source)
    return languages.module_of(language.key, "extractor").extract(source, language)


@pytest.mark.parametrize("path", SAMPLES)
def test_half_typed_code_gives_well_formed_definitions(path):
    chance = random.Random(1)
    for _ in range(300):
        source = bytearray(SAMPLES[path])
        for _ in range(3):
            place = chance.randrange(len(source))
            source[place : place + chance.randrange(4)] = chance.choice(
                [b"", b"{", b"}", b"(", b")", b"::", b"\n", b";"]
            )
        for index, definition in enumerate(extract(path, bytes(source)).definitions):
            assert definition.parent < index
            assert 1 <= definition.start_line <= definition.line <= definition.end_line


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("a.c", b"int f(void) { return a" + b"->b\n" * 5000 + b"; }\nint last(void) {}"),
        ("a.c", b"int f(void) { if (a) {\n}\nint last(void) {}"),
        ("a.cc", b"int f() { return " + b"(\n" * 5000 + b"a" + b")\n" * 5000 + b"; }\nint last() {}"),
        ("a.rs", b"fn f() { a" + b".b()\n" * 5000 + b"; }\nfn last() {}"),
        ("a.go", b"package a\nfunc f() { _ = a" + b" +\nb" * 5000 + b" }\nfunc last() {}"),
    ],
    ids=["a long chain", "an unclosed brace", "deep parentheses", "many calls", "a long sum"],
)
def test_what_follows_an_extreme_function_is_found(project, path, source):
    p = project()
    p.write(path, source)
    assert [entry.split()[1] for entry in outline_of(p, path)] == ["f", "last"]


def test_names_in_c_need_not_be_ascii():
    facts = extract("a.c", "int größe(void) { return 0x1f + übrig(); }".encode())
    assert [definition.name for definition in facts.definitions] == ["größe"]
    assert list(facts.mentions) == ["übrig"]
