"""References across TypeScript and JavaScript modules."""

import pytest


def test_barrels_defaults_and_namespaces(project):
    project("""
        #- lib/core.ts
        export function «def»weigh() {}
        export default «exact»weigh;
        #- lib/index.ts
        export * from "./more.js";
        export * as core from "./core";
        export { «import»weigh as weighParcel } from "./core";
        #- lib/more.ts
        export * from "./core";
        export * from "./index";
        #- a.ts
        import { «import»weighParcel, core } from "./lib";
        import «import»scale from "./lib/core";
        import * as lib from "./lib";
        «import»weighParcel();
        «import»scale();
        lib.«import»weigh();
        core.«import»weigh();
        (await import("./lib")).«import»weigh();
        async function lazy() {
          const { «import»weigh: later } = await import("./lib");
          «import»later();
        }
        (loose as typeof import("./lib")).«import»weigh();
        function shadow(«none»weigh) { «none»weigh(); }
        #- b.ts
        import { «none»weigh } from "scales";
        #- package.json
        {"dependencies": {"scales": "1"}}
    """).assert_references()


def test_commonjs(project):
    project("""
        #- gate.js
        function «def»open() {}
        module.exports = { «exact»open };
        #- index.js
        module.exports = require("./gate");
        #- use.js
        const { «import»open: unlock } = require("./gate");
        const gate = require(".");
        «import»unlock();
        gate.«import»open();
        require("./gate").«import»open();
        require("fs").«none»open();
        function later() {
          const { «import»open } = require("./gate");
          «import»open();
        }
    """).assert_references()


def test_a_file_reads_its_own_exports(project):
    project("""
        #- gate.js
        exports.«def»open = function () {};
        exports.swing = function () {
          exports.«import»open();
          module.exports.«import»open();
        };
        #- other.js
        exports.open = () => {};
        exports.«none»open();
    """).assert_references()


def test_a_class_as_the_whole_export(project):
    project("""
        #- cart.js
        module.exports = class «def»Cart {};
        #- use.js
        const «import»Basket = require("./cart");
        new «import»Basket();
        #- use.ts
        import «import»Trolley = require("./cart");
    """).assert_references()


@pytest.mark.parametrize(
    ("manifests", "specifier"),
    [
        (
            {
                "base.json": '{\n // a\n "compilerOptions": {"baseUrl": "kit", "paths": {"@x/*": ["src/*"],} /* b */}}',
                "app/tsconfig.json": '{"extends": ["../base"]}',
            },
            "@x/join",
        ),
        ({"app/tsconfig.app.json": '{"compilerOptions": {"paths": {"j": ["../kit/src/join.ts"]}}}'}, "j"),
        ({"jsconfig.json": '{"extends": "./jsconfig.json", "compilerOptions": {"baseUrl": "kit/src"}}'}, "join"),
        ({"package.json": '{"imports": {"#kit/*": "./kit/src/*.js"}}'}, "#kit/join"),
        ({"kit/package.json": '{"name": "@acme/kit", "main": "dist/join.js"}'}, "@acme/kit"),
        ({"kit/package.json": '{"name": "kit", "exports": {"./x/*": {"import": "./dist/esm/*.mjs"}}}'}, "kit/x/join"),
        ({"kit/package.json": '{"name": "kit"}', "kit/join.d.ts": "export * from './dist/join.js'"}, "kit/join"),
        ({"kit/tsconfig.json": '{"compilerOptions": {"outDir": "made", "rootDir": "src"}}'}, "../kit/made/join"),
        (
            {
                "tsconfig.json": '{"compilerOptions": {"paths": {"kit/join": ["kit/dist/index.d.ts"]}}}',
                "kit/package.json": '{"name": "kit"}',
                "kit/index.d.cts": "export {}",
            },
            "kit/join",
        ),
        ({"package.json": "{}"}, "@/kit/src/join"),
        ({"tsconfig.json": "{ broken", "package.json": "[1]"}, "../kit/src/join"),
    ],
)
def test_manifests(project, manifests, specifier):
    project(
        f"""
#- kit/src/join.ts
export function «def»join() {{}}
#- app/a.ts
import {{ «import»join }} from "{specifier}";
#- app/b.ts
import {{ «none»join }} from "node:path";
"""
        + "".join(f"#- {path}\n{text}\n" for path, text in manifests.items())
    ).assert_references()


def test_editing_a_tsconfig_moves_the_uses(project):
    shop = project("""
        #- tsconfig.json
        {"compilerOptions": {"paths": {"fmt": ["./money.ts"]}}}
        #- money.ts
        export function format() {}
        #- dates.ts
        export function format() {}
        #- a.ts
        import { format } from "fmt";
    """)
    assert shop.defined("format", at="a.ts:1") == ["money.ts:1"]
    shop.write("tsconfig.json", '{"compilerOptions": {"paths": {"fmt": ["./dates.ts"]}}}')
    assert shop.defined("format", at="a.ts:1") == ["dates.ts:1"]


def test_a_missing_module_is_in_doubt(project):
    project("""
        #- a.ts
        export function «def»format() {}
        #- b.ts
        import { «name-only»format } from "./generated";
    """).assert_references()


def test_scripts_share_their_globals(project):
    project("""
        #- a.js
        function «def»notify() {}
        #- b.js
        «exact»notify();
        window.«exact»notify();
        #- c.js
        export function notify() {}
        «none»notify();
    """).assert_references()


def test_a_declaration_file_stands_for_its_script(project):
    project("""
        #- pad.js
        export function «def»pad() {}
        #- pad.d.ts
        export function pad(): void;
        #- a.ts
        import { «import»pad } from "./pad";
    """).assert_references()


def test_augmenting_one_of_our_modules(project):
    project("""
        #- context.ts
        export interface Variables {}
        #- plugin.ts
        import "./context";
        declare module "./context" { interface Variables { «def»user: string } }
        #- a.ts
        import type { Variables } from "./context";
        declare const variables: Variables;
        variables.«typed»user;
    """).assert_references()


def test_a_default_export_of_a_declared_module_leaves_its_file_global(project):
    project("""
        #- env.d.ts
        interface ImportMeta { «def»env: object }
        declare module "*.svg" { const url: string; export default url; }
        #- a.ts
        import.meta.«typed»env;
    """).assert_references()


def test_a_require_of_ones_own_has_uses(project):
    project("""
        #- a.mjs
        import { createRequire } from "node:module";
        const «def»require = createRequire(import.meta.url);
        const fs = «exact»require("fs");
        «exact»require("./b.cjs").run();
        #- b.cjs
        const path = «none»require("path");
    """).assert_references()


def test_augmenting_a_library(project):
    project("""
        #- globals.ts
        export {};
        declare global { interface Error { «def»hint: string } }
        #- a.ts
        import { failure } from "library";
        new Error().«typed»hint;
        failure.«name-only»hint;
    """).assert_references()


def test_components_use_names_in_script_and_markup(project):
    project("""
        #- price.ts
        export function «def»price() {}
        #- Cart.vue
        <template>
          <p :title="«import»price(1)">
            {{ «import»price(2) }}
            «none»price {{ 'price' }}
          </p>
        </template>
        <script setup lang="ts">
        import { «import»price } from "./price";
        </script>
        #- Cart.svelte
        <script>
          import { «import»price } from "./price";
        </script>
        <p>{«import»price(3)}</p>
    """).assert_references()
