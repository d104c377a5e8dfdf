"""What TypeScript and JavaScript expressions evaluate to."""

import pytest

PREAMBLE = """
#- package.json
{"dependencies": {"react": "19", "vue": "3", "kit": "1"}}
#- cart.ts
export class Cart { add(): this { return this; } }
export class Big extends Cart {}
export class Box<T> { constructor(public held: T) {} map<U>(f: (held: T) => U): Box<U> { throw 0; } }
#- a.ts
import { Big, Box, Cart } from "./cart";
declare const cart: Cart, box: Box<Cart>;
"""

CASES = {
    "literals": """
        const «: tuple[Cart, number]»pair = [cart, 1];
        const «: Array[Cart]»spread = [...[cart], cart];
        const «: string»text = `${cart}`;
        const «: Cart»entry = { cart }.cart;
    """,
    "constructions": """
        const «: Box[Cart]»inferred = new Box(cart);
        const «: Box[Big]»stated = new Box<Big>(null);
        const «: Big»fluent = new Big().add();
        const «: Map[string, Cart]»table = new Map<string, Cart>();
    """,
    "lambdas": """
        const «: Box[Big]»mapped = box.map(() => new Big());
        box.map((«: Cart»held) => 0);
        const «: Array[Box[Cart]]»boxes = [cart].map((each) => new Box(each));
    """,
    "overloads": """
        declare function pick(key: "cart"): Cart;
        declare function pick(key: string): Big;
        const «: Cart»first = pick("cart");
        const «: Big»second = pick("other");
    """,
    "promises and generators": """
        async function load() { return cart; }
        const «: Promise[Cart]»pending = load();
        const «: Cart»loaded = await pending;
        function* all() { yield cart; }
        const [«: Cart»yielded] = all();
    """,
    "holes": """
        const [, «: Box[Cart]»second] = [cart, box];
    """,
    "narrowing": """
        type Item = { tag: "a"; of: Cart } | { tag: "b"; of: Big } | { tag: "c"; of: string };
        function f(item: Item, either: Cart | string) {
          switch (item.tag) {
            case "a":
            case "b": const «: Cart | Big»shared = item.of; break;
            case "c": const «: string»last = item.of;
          }
          if (typeof either === "string") return;
          const «: Cart»rest = either;
        }
    """,
    "libraries": """
        import { make } from "kit";
        import { useState } from "react";
        import { ref } from "vue";
        const «: anything»handed = make(cart);
        const [«: Cart»state] = useState(cart);
        const «: Cart»held = ref(cart).value;
    """,
    "assignments in JavaScript": """
#- b.js
import { Big, Box } from "./cart";
function f(flag) {
  let held = new Big();
  const «: Big»before = held;
  if (flag) held = new Box(1);
  const «: Box[number] | Big»after = held;
}
/** @type {Big[]} */
const «: Array[Big]»documented = load();
""",
}


@pytest.mark.parametrize("case", CASES)
def test_types(project, case):
    project(PREAMBLE + CASES[case]).assert_types()


def test_a_type_that_grows_for_ever_leaves_its_uses_listed(project):
    project("""
        #- a.ts
        class Cart { «def»total() {} }
        type Grow<T> = T extends Cart ? Cart[] : Grow<[T, T]> | Grow<{ a: T; b: () => T }>;
        declare const grown: Grow<string>;
        grown.«name-only»total();
    """).assert_references()
