"""References through the types of TypeScript and JavaScript. In each case `Other` has a member of the same name."""

CLASSES = """
#- package.json
{"dependencies": {"react": "19", "vue": "3"}}
#- cart.ts
export class Cart {
  kind = "cart" as const;
  «def»total() {}
  add(): this { return this; }
  static make() { return new Cart(); }
}
export class Other { kind = "other" as const; total() {} }
export class Big extends Cart {}
"""
PREAMBLE = """
import { Big, Cart, Other } from "./cart";
import React, { useContext, useRef, useState } from "react";
declare const cart: Cart, other: Other, either: Cart | Other, loose: any;
"""

RECEIVERS = {
    "ThisType": """
type Methods<T> = Record<string, () => void> & ThisType<T>;
const ours: Methods<Cart> = { run() { this.«typed»total(); } };
const theirs: Methods<Other> = { run() { this.«none»total(); } };
""",
    "declared": "cart.«typed»total();\nother.«none»total();\nloose.«name-only»total();",
    "fluent": "new Big().add().«typed»total();\nCart.make()?.add()!.«typed»total();",
    "super": "class Sub extends Cart { sum() { super.«typed»total(); } }",
    "cast": "(loose as Cart).«typed»total();\n(loose as Other).«none»total();",
    "parameter property": "class Till { constructor(private c: Cart) {} run = () => this.c.«typed»total(); }",
    "getter": "class Till { get c() { return cart; } run() { this.c.«typed»total(); } }",
    "hoisting": "function f() { const g = () => later.«typed»total(); const later = cart; }",
    "assigned later": "let kept;\nkept = new Cart();\nkept.«typed»total();",
    "using": "async function f() {\n  await using held = Cart.make();\n  held.«typed»total();\n}",
    "await": """async function load() { return cart; }
        (await load()).«typed»total();
        load().then((c) => c.«typed»total());""",
    "destructuring": "const { «typed»total } = cart;\nfunction f({ a: [b] }: { a: Cart[] }) { b.«typed»total(); }",
    "arrays": "[cart].filter(Boolean).map((c) => c).forEach((c) => c.«typed»total());\n[other][0].«none»total();",
    "maps": "for (const [o, c] of new Map<Other, Cart>()) {\n  c.«typed»total();\n  o.«none»total();\n}",
    "iterables": """declare const carts: { [Symbol.iterator](): Iterator<Cart> };
        for (const c of carts) c.«typed»total();""",
    "import types": 'let c: import("./cart").Cart;\nc.«typed»total();',
    "symbol keys": """const key = Symbol();
        declare const holder: { [key]: Cart };
        holder[key].«typed»total();""",
    "long names in casts": """namespace a.b { export type C = Cart; }
        const c = loose as a.b.C;
        c.«typed»total();""",
    "inferred from the result": """declare function wrap<T>(run: (given: T) => void): { held: T };
        const wrapped: { held: Cart } = wrap((c) => c.«typed»total());""",
    "undecided condition": """type Pick2<T> = unknown extends T ? Other : Cart;
        function f<T>(given: Pick2<T>) { given.«typed»total(); }""",
    "records": "declare const all: Record<string, Cart>;\nall.a.«typed»total();\nObject.values(all)[0].«typed»total();",
    "index signature": "declare const all: { [key: string]: Cart };\nall[loose].«typed»total();",
    "promise all": "const [c, o] = await Promise.all([cart, other]);\nc.«typed»total();\no.«none»total();",
    "instanceof": "if (either instanceof Cart) either.«typed»total();\nelse either.«none»total();",
    "early return": "function f(x: unknown) { if (!(x instanceof Cart)) return; x.«typed»total(); }",
    "guard": "declare function isOther(x: unknown): x is Other;\nisOther(either) && either.«none»total();",
    "tags": """type Item = { tag: "a"; of: Cart } | { tag: "b"; of: Other };
        function f(item: Item) { switch (item.tag) {
          case "a": return item.of.«typed»total();
          case "b": return item.of.«none»total();
        } }""",
    "generics": """class Box<T> { constructor(public held: T) {} map<U>(f: (held: T) => U): Box<U> { return loose; } }
        new Box(other).map((o) => o.«none»total()),
        new Box(other).map(() => cart).held.«typed»total();
        function f<T extends Cart>(t: T) { t.«typed»total(); }""",
    "overloads": """declare function pick(key: "cart"): Cart;
        declare function pick(key: "other"): Other;
        pick("cart").«typed»total();
        pick("other").«none»total();""",
    "call signatures": """interface On {
          <T>(path: string, ...handlers: [(c: Other) => T]): void

          <T>(path: string, ...handlers: [(c: Cart) => T, () => T]): void
        }
        declare const on: On;
        on("/", (c) => c.«typed»total(), () => {});
        on("/", (c) => c.«none»total());""",
    "utility types": """declare const a: Partial<Pick<Cart, "«convention»total">>, b: ReturnType<typeof Cart.make>;
        a.«typed»total;
        b.«typed»total();
        declare const c: Omit<Cart, "«convention»total"> & Other;
        c.«none»total();""",
    "operators": """type Held<T> = T extends () => infer R ? R : never;
        type Boxed<T> = { [K in keyof T]: Held<T[K]>[] };
        declare const boxed: Boxed<{ c: () => Cart; o: () => Other }>;
        boxed.c[0].«typed»total();
        boxed.o[0].«none»total();
        type Method = typeof Cart.prototype.«typed»total;""",
    "literals": "const make = () => ({ ...{ c: cart }, o: other });\nmake().c.«typed»total();\nmake().o.«none»total();",
    "self-spreading literal": "let a = { x: 1 };\nfunction f() { a = { ...a }; a.«name-only»total(); }",
    "recursive types": "type A = A | B; type B = [B][0] & A; declare const a: A;\na.«name-only»total();",
    "libraries": "new Response().headers.«none»total;\nJSON.parse('').«name-only»total();",
    "loops": """function f(x: Cart | Other, all: AsyncIterable<Cart>) {
          while (x instanceof Cart) x.«typed»total();
          for await (const c of all) c.«typed»total();
          for (const key in cart) key.«name-only»total();
        }""",
    "typeof": 'function f(x: Cart | string) { if (typeof x !== "string") x.«typed»total(); }',
    "ternary": "either instanceof Other\n  ? either.«none»total()\n  : either.«typed»total();",
    "narrowed paths": """class Till { held: Cart | Other; run() {
          if (this.held instanceof Other) this.held.«none»total();
        } }""",
    "var outlives its block": "function f() { { var c = cart; } c.«typed»total(); }",
    "let does not": "function f(c: Other) { { let c = cart; } c.«none»total(); }",
    "catch": "try {} catch (cart) { cart.«name-only»total(); }",
    "defaults": "function f(c = cart, { o = other }: { o?: Other }) {\n c.«typed»total();\n o.«none»total();\n}",
    "rest parameters": """declare function each(run: (...all: Cart[]) => void): void;
        each((a, b) => b.«typed»total());
        function f(...all: Cart[]) { all[0].«typed»total(); }""",
    "this parameter": "function f(this: Cart) { this.«typed»total(); }",
    "bind and call": "Cart.make.bind(null)().«typed»total();\nCart.make.call(null).«typed»total();",
    "fallbacks": "(loose && cart).«typed»total();\n(other ?? other).«none»total();",
    "satisfies": "({ c: cart } satisfies object).c.«typed»total();",
    "reduce": "[other].reduce((c, o) => (\n o.«none»total(),\n c.«typed»total()), cart);",
    "guarded filter": """declare function isOther(x: unknown): x is Other;
        [either].filter(isOther)[0].«none»total();""",
    "constructor types": "declare const Make: new () => Cart;\nnew Make().«typed»total();",
    "class expressions": "const Small = class extends Cart {};\nnew Small().«typed»total();",
    "namespaces": "namespace Shop { export const held = cart; }\nShop.held.«typed»total();",
    "class components": "class View extends React.Component<{ c: Cart }> { go() { this.props.c.«typed»total(); } }",
    "forwardRef": "React.forwardRef<Other, { c: Cart }>(({ c }) => c.«typed»total());",
    "vue": """import { computed, ref } from "vue";
        ref(cart).value.«typed»total();
        computed(() => other).value.«none»total();""",
    "hooks": """const [state] = useState<Cart | null>(null);
        state?.«typed»total();
        useRef<Cart>().current.«typed»total();
        useContext(React.createContext(other)).«none»total();""",
}


def test_receivers(project):
    """A file for each case, so that a failure names it."""
    project(
        CLASSES + "".join(f"#- {name}.tsx{PREAMBLE}{code}\n" for name, code in RECEIVERS.items())
    ).assert_references()


def test_keys_and_attributes_take_their_context(project):
    project("""
        #- package.json
        {"dependencies": {"react": "19", "library": "1"}}
        #- a.tsx
        import { FC } from "react";
        import { send } from "library";
        interface Props { «def»title: string }
        declare function show(all: { first: Props }[]): void;
        const declared: Props = { «typed»title: "" };
        show([{ first: { «typed»title: "" } }]);
        const later = async (): Promise<Props> => ({ «typed»title: "" });
        const Card: FC<Props> = ({ «typed»title }) =>
          <p «none»title={title} />;
        <Card «typed»title="" />;
        class Base<D> { constructor(given: D) {} }
        class Page extends Base<Props> {}
        new Page({ «typed»title: "" });
        send({ «none»title: "" });
        const untyped = { «none»title: "" };
        untyped.«none»title;
    """).assert_references()


def test_a_call_through_an_interface_may_reach_the_method(project):
    project("""
        #- a.ts
        interface Store { save(): void }
        class Disk implements Store { «def»save() {} }
        class Cloud implements Store { save() {} }
        declare const store: Store;
        store.«name-only»save();
        new Disk().«typed»save();
        new Cloud().«none»save();
    """).assert_references()


def test_a_literal_implements_its_context(project):
    project("""
        #- a.ts
        interface Rule { check(): void }
        const rule: Rule = {
          «def»check() {},
        };
        rule.«name-only»check();
    """).assert_references()


def test_static_and_instance_members_are_apart(project):
    project("""
        #- a.ts
        class Id {
          static «def»of() {}
          of() {}
        }
        Id.«typed»of();
        new Id().«none»of();
    """).assert_references()


def test_constructions_use_the_constructor(project):
    project("""
        #- a.ts
        class Id {
          «def»constructor() {}
        }
        class Tag extends Id { constructor() { «exact»super(); } }
        new «exact»Id();
        new «none»Tag();
        let id: «none»Id;
    """).assert_references()


def test_a_block_publishes_a_global(project):
    project("""
        #- a.js
        {
          const Box = { «def»show() {} };
          window.Box = Box;
        }
        #- b.js
        Box.«typed»show();
        Unheard.«name-only»show();
    """).assert_references()


def test_an_assignment_in_a_subclass_sets_the_inherited_member(project):
    project("""
        #- a.js
        class Base { get «def»size() {} }
        class Sub extends Base {
          grow() { this.«typed»size = 2; }
          read() { return this.«typed»size; }
        }
    """).assert_references()


def test_local_namesakes_are_apart(project):
    project("""
        #- a.ts
        it("one", () => {
          «exact»helper();
          function «def»helper() {}
        });
        it("two", () => {
          const helper = () => {};
          «none»helper();
        });
    """).assert_references()


def test_prototypes_fields_and_jsdoc(project):
    project("""
        #- gate.js
        function Gate() {}
        Gate.prototype.«def»swing = function () {};
        Gate.prototype.slam = function () { this.«typed»swing(); };
        module.exports = Gate;
        #- use.js
        const Gate = require("./gate");
        class Fence {
          constructor() { this.gate = new Gate(); }
          open() { this.gate.«typed»swing(); }
        }
        /** @param {Gate[]} gates @param {Unheard} thing */
        function all(gates, thing) {
          gates[0].«typed»swing();
          thing.«name-only»swing();
        }
    """).assert_references()


def test_members_added_by_assignment(project):
    project("""
        #- a.js
        var api = {};
        api.«def»load = function () {};
        api.reload = function () { this.«typed»load(); };
        #- b.js
        api.«typed»load();
    """).assert_references()


def test_a_function_passed_on_in_a_literal(project):
    project("""
        #- utils.js
        const «def»trim = (text) => text;
        export default { «exact»trim };
        #- a.js
        import utils from "./utils.js";
        utils.«typed»trim("");
        "".«none»trim();
    """).assert_references()


def test_a_call_through_super_reaches_no_override(project):
    project("""
        #- a.ts
        class Base { draw() {} }
        class Box extends Base { «def»draw() {} }
        class Ring extends Base { draw() { super.«none»draw(); } }
        declare const any: Base;
        any.«name-only»draw();
    """).assert_references()


def test_a_method_taken_from_its_instance_is_used_only_there(project):
    project("""
        #- a.ts
        class Cart { «def»total() {} }
        function f(cart: Cart) {
          const { «typed»total } = cart;
          return «none»total;
        }
    """).assert_references()
