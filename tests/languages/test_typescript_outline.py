"""The definitions that the extractor finds in TypeScript, JavaScript, Vue and Svelte."""

import sys
from textwrap import dedent

import pytest

from cidx.facts.codec import Body, encode
from cidx.facts.model import Flag
from cidx.facts.outline import Outline
from cidx.languages import detect
from cidx.languages.typescript.extractor import extract


def facts_of(path, source):
    return extract(dedent(source).lstrip("\n").encode(), detect(path))


def outline(path, source):
    found = Outline(facts_of(path, source).definitions)
    shown = sorted(enumerate(found.definitions), key=lambda pair: pair[1].line)
    return [(found.qualified(index), each) for index, each in shown if not each.flags & (Flag.LOCAL | Flag.ANONYMOUS)]


def golden(path, source):
    return [f"{each.start_line}-{each.end_line} {each.kind} {name}" for name, each in outline(path, source)]


def test_golden_typescript():
    assert golden(
        "a.tsx",
        """
        import { memo } from "react";
        export interface Ticket extends Base { id: string; seat(): { row: number } }
        export type Fare = { price: number } & Taxed;
        export const enum Cabin { Front, Rear = 2 }
        export namespace Fares.Europe { export function lowest() { const hidden = () => 1; } }
        @Injectable()
        export abstract class Carrier<T> {
          static count = 0;
          onClose = () => {};
          constructor(private readonly gate: Gate, plain: number) {}
          @logged
          get name() { return ""; }
          abstract depart(): void;
          #hidden() {}
        }
        export function pick(a: string): string;
        export function pick(a: unknown) { return a; }
        export const api = { list() {}, drop: () => 0, retries: 3 };
        export const Badge = memo(() => <b />);
        let { left, right: other } = pair();
        export default function () {}
        """,
    ) == [
        "2-2 interface Ticket", "2-2 field Ticket.id", "2-2 method Ticket.seat",
        "3-3 type Fare", "3-3 field Fare.price",
        "4-4 enum Cabin", "4-4 constant Cabin.Front", "4-4 constant Cabin.Rear",
        "5-5 module Fares", "5-5 module Fares.Europe", "5-5 function Fares.Europe.lowest",
        "6-15 class Carrier", "8-8 field Carrier.count", "9-9 method Carrier.onClose",
        "10-10 method Carrier.constructor", "10-10 field Carrier.gate", "11-12 method Carrier.name",
        "13-13 method Carrier.depart", "14-14 method Carrier.#hidden",
        "16-16 function pick", "17-17 function pick",
        "18-18 constant api", "18-18 method api.list", "18-18 method api.drop", "18-18 field api.retries",
        "19-19 function Badge", "20-20 variable left", "20-20 variable other", "21-21 function default",
    ]  # fmt: skip


def test_golden_javascript():
    assert golden(
        "a.js",
        """
        const fs = require("fs");
        exports.open = function () {};
        module.exports.shut = () => {};
        function Gate() { this.angle = 0; }
        Gate.prototype.swing = function () {};
        Gate.make = () => new Gate();
        function Latch() {}
        Latch.prototype = { lift() {} };
        class Post { constructor() { this.height = 1; this.lean = this.lean.bind(this); } lean() {} }
        (function () {
          function wrapped() { function local() {} }
        })();
        describe("gate", () => { function helper() {} });
        """,
    ) == [
        "2-2 function open", "3-3 function shut", "4-4 function Gate", "4-4 field Gate.angle",
        "5-5 method Gate.swing", "6-6 method Gate.make", "7-7 function Latch", "8-8 method Latch.lift",
        "9-9 class Post", "9-9 method Post.constructor", "9-9 field Post.height", "9-9 method Post.lean",
        "11-11 function wrapped",
    ]  # fmt: skip


def test_signatures_and_docs():
    source = """
        /**
         * Adds up the files in src/*.ts.
         * @param items what to add
         */
        export async function total(
          items: Item[],
        ): Promise<number> {}
        // Rounds down.
        // Never up.
        const floor = (n: number) => {};
        // eslint-disable-next-line
        class Cart extends Base {}
        /** Too far above. */

        type Id = string;
        const day = 24 // hours
    """
    assert [(each.signature, each.doc) for _, each in outline("a.ts", source)] == [
        ("export async function total(items: Item[]): Promise<number>", "Adds up the files in src/*.ts."),
        ("const floor = (n: number) =>", "Rounds down. Never up."),
        ("class Cart extends Base", ""),
        ("type Id = string", ""),
        ("const day = 24 // hours", ""),
    ]


def test_only_what_a_module_keeps_is_private():
    found = outline("a.ts", "const a = 1, b = 2, c = 3; export { b }; export default c; export const d = 4;")
    assert [name for name, each in found if each.flags & Flag.PRIVATE] == ["a"]


@pytest.mark.parametrize("path", ["a.vue", "a.svelte"])
def test_script_blocks_keep_their_lines(path):
    source = """
        <!-- <script>function commented() {}</script> -->
        <template><p>{{ a < b }}</p></template>
        <script context="module">export const shared = 1</script>
        <script setup lang="ts" generic="T extends Array<string>">
        function greet(name: string): void {}
        </script>
        <style>p { color: red }</style>
    """
    assert golden(path, source) == ["3-3 constant shared", "5-5 function greet"]


@pytest.mark.parametrize(
    "middle",
    [
        "const y = ;",
        "function half() {\n  if (ready) {\n    call(1,",
        "class Half {\n  method() {\n    this.",
        "interface Calls {\n  <A>(a: A): Box<A>\n\n  <B>(b: B): Box<B>\n}",
        "export type * from './x'\ninterface Box<in out T> { a: import('./x').Box<T> }",
    ],
)
def test_sound_parts_survive(middle):
    found = dict(outline("a.ts", f"export function before() {{}}\n{middle}\nexport function after() {{}}\n"))
    assert (found["before"].line, found["after"].line) == (1, middle.count("\n") + 3)


def test_unclosed_script_tags_are_read_once():
    assert golden("a.vue", "<script " * 50_000) == []


def test_flow_annotations():
    source = "export opaque type Id = string;\nexport function f(a: ?Id, b: {| +x: 1 |}): void {}"
    assert golden("a.js", source)[:2] == ["1-1 type Id", "2-2 function f"]


def test_reactive_declarations_and_front_matter():
    assert golden("a.svelte", "<script>\n$: double = count * 2\n</script>") == ["2-2 variable double"]
    astro = "---\nconst title: string = ''\n---\n<h1>{title}</h1>\n<script>function go() {}</script>"
    assert golden("a.astro", astro) == ["2-2 constant title", "5-5 function go"]


@pytest.mark.parametrize(
    "source",
    [
        "x" + ".a()" * 2000,
        "x" + ".a" * 2000,
        "f(" * 500 + "a" + ")" * 500,
        "x = " + "{a: [" * 300 + "a" + "]}" * 300,
        "x = " + "() => " * 500 + "a",
        "x = " + "b ? c : " * 500 + "a",
        "if (" + "b.c === 'd' && " * 1000 + "a) {}",
        "let x: " + "B<" * 300 + "a" + " >" * 300,
    ],
    ids=lambda source: source[:10],
)
def test_deep_code_gives_small_facts(source):
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(100_000)
    try:
        facts = facts_of("a.ts", source)
    finally:
        sys.setrecursionlimit(limit)
    body = Body(encode(facts)[2])
    assert body.uses("a")
    assert body.size < 60 * len(source)
    assert all(body.binding(index) == binding for index, binding in enumerate(facts.bindings))
