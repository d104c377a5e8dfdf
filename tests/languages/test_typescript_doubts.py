"""A use in TypeScript or JavaScript is set aside only on evidence."""

import pytest

CORE = """
#- libs/core/index.ts
export function «def»price() {}
"""
ALIAS = '"baseUrl": ".", "paths": {"@core": ["libs/core/index.ts"]}}}'
CONFLICT = '<<<<<<< HEAD\n"target": "es2020",\n=======\n"target": "es2022",\n>>>>>>> other\n'


def importing(specifier, label):
    return f'#- app/main.ts\nimport {{ «{label}»price }} from "{specifier}";\n«{label}»price();\n'


@pytest.mark.parametrize("fault", [CONFLICT, '"strict": true\n'])
def test_a_use_behind_a_broken_tsconfig_is_listed(project, fault):
    config = '#- tsconfig.json\n{"compilerOptions": {\n' + fault + ALIAS + "\n"
    shop = project(CORE + config + importing("@core", "name-only"))
    shop.assert_references()
    assert "tsconfig.json cannot be read" in " ".join(shop.call("find_references", symbol="price")["notes"])


@pytest.mark.parametrize(
    ("dependencies", "specifier", "label"),
    [
        ("", "@core", "name-only"),
        ("", "engine", "name-only"),
        ('"engine": "file:libs/core"', "engine", "import"),
        ('"engine": "link:./libs/core"', "engine", "import"),
        ('"engine": "file:../elsewhere"', "engine", "name-only"),
        ('"engine": "workspace:*"', "engine", "name-only"),
        ('"engine": "^1.0.0"', "engine/tax", "none"),
        ('"@types/acme__engine": "1"', "@acme/engine", "none"),
        ("", "fs/promises", "none"),
        ("", "node:sqlite", "none"),
    ],
)
def test_only_a_known_package_is_a_library(project, dependencies, specifier, label):
    manifest = f'#- package.json\n{{"dependencies": {{{dependencies}}}}}\n'
    project(CORE + manifest + importing(specifier, label)).assert_references()


def test_a_package_with_a_broken_manifest_is_no_library(project):
    manifests = '#- package.json\n{"dependencies": {"@acme/core": "*"}}\n#- libs/core/package.json\n{"name" "x"}\n'
    project(CORE + manifests + importing("@acme/core", "name-only")).assert_references()


def test_a_library_may_hand_back_what_it_was_given(project):
    project("""
        #- package.json
        {"dependencies": {"stores": "1"}}
        #- basket.ts
        import { makeStore, Store, plain, type Handle } from "stores";
        export const useBasket = makeStore("basket", () => {
          function «def»addLine() {}
          return { «exact»addLine };
        });
        useBasket().«name-only»addLine();
        new Store({ setup: useBasket }).«name-only»addLine();
        declare const handle: Handle<"basket", ReturnType<typeof useBasket>>;
        handle.«name-only»addLine();
        plain("text").«none»addLine();
        new Store("text").«none»addLine();
    """).assert_references()


def test_an_imported_function_that_a_literal_passes_on_may_be_any_member(project):
    project("""
        #- lines.ts
        export function «def»addLine() {}
        #- basket.ts
        import { «import»addLine } from "./lines";
        export const basket: any = { addLine: «import»addLine };
        #- page.ts
        import { basket } from "./basket";
        basket.«name-only»addLine();
    """).assert_references()


def test_a_base_that_is_not_known_may_have_any_member(project):
    project("""
        #- package.json
        {"dependencies": {"factories": "1"}}
        #- a.ts
        import { Factory, mixin } from "factories";
        import { Missing } from "./generated";
        class Cart { «def»empty() {} }
        class Made extends Factory { static model = Cart; }
        class Mixed extends mixin(Cart) {}
        class Lost extends Missing {}
        class Failure extends Error {}
        new Made().«name-only»empty();
        new Mixed().«name-only»empty();
        new Lost().«name-only»empty();
        new Failure().«none»empty();
    """).assert_references()


def test_a_variable_that_carries_a_function_uses_it(project):
    shop = project("""
        #- money.js
        export function useMoney() {
          const «def»fmt = (cents) => cents;
          return { «exact»fmt };
        }
        export function useDates() { return { fmt() {} }; }
        #- page.js
        import { useDates, useMoney } from "./money";
        export function Page(props) {
          const early = () => «typed»fmt(0);
          const { «typed»fmt } = useMoney();
          return [1].map(«typed»fmt);
        }
        export function Diary() {
          const { «none»fmt } = useDates();
          «none»fmt();
        }
        export function Row(money) {
          const fmt = money.«name-only»fmt;
          «name-only»fmt();
        }
        #- Till.vue
        <script setup>
        import { useMoney } from "./money";
        const { «typed»fmt } = useMoney();
        </script>
        <template>{{ «typed»fmt(1) }}</template>
    """)
    shop.assert_references()
    assert shop.defined("fmt", at="page.js:5") == ["money.js:2"]


def test_a_variable_that_copies_a_field_is_its_own(project):
    project("""
        #- a.ts
        interface Props { «def»title: string }
        function Card({ «typed»title }: Props) {
          return «none»title;
        }
    """).assert_references()


def test_what_a_module_keeps_to_itself_is_no_member_of_anything(project):
    shop = project("""
        #- a.js
        const «def»data = load();
        export const size = «exact»data.length;
        #- b.js
        export const read = (response) => response.«none»data;
    """)
    shop.assert_references()
    assert "out of its scope" in " ".join(shop.call("find_references", at="a.js:1")["notes"])
