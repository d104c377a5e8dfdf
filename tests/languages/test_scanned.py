"""Languages that are read by line patterns."""

import random
import re

import pytest

from cidx.languages import detect
from cidx.languages.scanned import LANGUAGES
from cidx.languages.scanned.extractor import extract
from support.extracted import docs_of, signatures_of

SAMPLES = {
    "a.m": (
        "@implementation Cart\n- (void)add:(Item *)item\n{\n  go(item);\n}\n@end\nstatic int go(id a) {\n}\n",
        "1-6 class Cart; 2-5 method Cart.add; 7-8 function go",
    ),
    "b.m": ("function [a, b] = total(x)\n  a = x';\nend\n", "1-3 function total"),
    "a.groovy": (
        'class Cart {\n  def total(a) {\n    sum(a)\n  }\n  def "adds up"() {\n  }\n}\n',
        "1-7 class Cart; 2-4 method Cart.total; 5-6 test Cart.adds up",
    ),
    "a.sol": (
        "contract Cart {\n  mapping(address => uint) public owed;\n  function pay() public {\n  }\n}\n",
        "1-5 class Cart; 2-2 field Cart.owed; 3-4 method Cart.pay",
    ),
    "a.pm": (
        "package Shop::Cart;\n=pod\nsub ghost {}\n=cut\nsub total\n{\n  $#items;\n}\n",
        "1-1 module Cart; 5-8 function total",
    ),
    "a.tcl": ("proc ::shop::total {a} {\n  sum\n}\ntest {adds up} {\n} {3}\n", "1-3 function total; 4-5 test adds up"),
    "a.ps1": ("Function Get-Total {\n  1\n}\n", "1-3 function Get-Total"),
    "a.R": ("cart.total <- function(x) {\n  sum(x)\n}\n", "1-3 function cart.total"),
    "a.jl": (
        "struct Cart\n  items\nend\nfunction Base.push!(c)\n  go(c)\nend\ntotal(c) = 1\ntotal(c) == 1\n",
        "1-3 struct Cart; 4-6 function push!; 7-7 function total",
    ),
    "a.f90": (
        "module shop\n  pure real function total(a)\n  end function total\nend module shop\n",
        "1-4 module shop; 2-3 function shop.total",
    ),
    "a.pyx": (
        "cdef class Cart:\n    cpdef int total(self):\n        return 1\n",
        "1-3 class Cart; 2-3 method Cart.total",
    ),
    "a.gd": ("@export var speed = 1\nfunc _ready():\n\tvar local = 1\n", "1-1 variable speed; 2-3 function _ready"),
    "a.nim": (
        "type\n  Cart* = ref object\n    size: int\nproc total*(c: Cart) =\n  1\n",
        "2-3 type Cart; 4-5 function total",
    ),
    "a.erl": ("-module(cart).\ntotal(A) ->\n    sum(A).\n", "1-1 module cart; 2-3 function total"),
    "a.ml": (
        "type 'a cart =\n| Empty\nlet rec total c =\n  let local = 1 in local\n",
        "1-2 type cart; 3-4 function total",
    ),
    "a.fs": ("type Cart() =\n    member this.Total = 1\n", "1-2 type Cart; 2-2 method Cart.Total"),
    "a.clj": ("(defn- is-empty? [c]\n  (go c))\n(def ^:private tax 1)\n", "1-2 function is-empty?; 3-3 variable tax"),
    "a.el": ('(defun cart-total ()\n  "Sum.\n(defun ghost ())"\n  1)\n', "1-4 function cart-total"),
    "a.scss": ("$gap-size: 1px;\n@mixin card-frame {\n  a: b;\n}\n", "1-1 variable gap-size; 2-4 function card-frame"),
    "a.proto": (
        "message Cart {\n  repeated Item items = 1;\n}\nservice Till {\n  rpc Pay(Cart) returns (Cart);\n}\n",
        "1-3 struct Cart; 2-2 field Cart.items; 4-6 interface Till; 5-5 method Till.Pay",
    ),
    "a.graphql": (
        "type Cart {\n  total(tax: Boolean): Int\n}\nquery Mine {\n  cart(id: 1)\n}\n",
        "1-3 type Cart; 2-2 field Cart.total; 4-6 function Mine",
    ),
    "a.tf": (
        'variable "region" {}\nresource "aws_s3_bucket" "logs" {\n  name = "${var.region}"\n}\n',
        "1-1 variable region; 2-4 resource logs",
    ),
}


@pytest.mark.parametrize("path", SAMPLES)
def test_outline(path):
    text, expected = SAMPLES[path]
    assert "; ".join(line.partition(" | ")[0] for line in signatures_of(path, text)) == expected


def test_every_language_has_a_sample():
    assert {detect(path, text.encode()) for path, (text, _) in SAMPLES.items()} == set(LANGUAGES)


def test_the_comment_above_is_the_doc():
    assert docs_of("a.groovy", "/// Sums it.\nint total() {\n}\n") == {"total": "Sums it."}


def test_uses_are_name_only_and_never_comments_or_strings(project):
    project("""
        #- cart.groovy
        int «def»total() {
        }
        #- till.groovy
        void pay() {
          «name-only»total();
          // «none»total
          print('«none»total');
        }
    """).assert_references()


def test_objective_c_and_groovy_may_use_the_symbols_of_c_and_java(project):
    p = project("""
        #- sum.c
        int sum(void) { return 1; }
        #- Cart.m
        #import "sum.h"
        int twice(void) { return sum() * 2; }
        #- Till.java
        class Till { void pay() {} }
        #- TillSpec.groovy
        new Till().pay()
    """)
    assert [each["path"] for each in p.everything("find_references", symbol="sum")] == ["Cart.m"]
    assert [each["path"] for each in p.everything("find_references", symbol="pay")] == ["TillSpec.groovy"]


@pytest.mark.parametrize("path", SAMPLES)
def test_any_shuffle_of_other_languages_gives_sound_spans(path):
    own = SAMPLES[path][0]
    pieces = re.findall(r"\w+|\s+|.", own * 20 + "".join(text for text, _ in SAMPLES.values()))
    text = own + "".join(random.Random(1).choices(pieces, k=5_000))
    definitions = extract(text.encode(), detect(path, own.encode())).definitions
    for each in definitions:
        assert each.name and each.line <= each.end_line <= text.count("\n") + 1
        assert each.parent < 0 or each.end_line <= definitions[each.parent].end_line
