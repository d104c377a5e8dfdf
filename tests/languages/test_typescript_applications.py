"""JavaScript as applications write it: JSDoc, handlers, lazy imports and a bundler's aliases."""

import pytest


def test_jsdoc_declares_and_uses_types(project):
    project("""
        #- shapes.js
        /**
         * @typedef {Object} Bounds
         * @property {number} [«def»north] - in metres
         * @property {function(string): *} read
         */
        export {};
        #- survey.js
        /** @import { Bounds } from "./shapes.js" */
        /**
         * @param {?Array.<Bounds>} all
         * @param {Object<string, import("./shapes.js").Bounds>=} named
         * @param {{ north: string }} other
         * @param {Broken<} broken
         * @returns {Bounds}
         */
        export function walk(all, named, other, broken) {
          all[0].«typed»north;
          named.first.«typed»north;
          other.«none»north;
          broken.«name-only»north;
          return { «typed»north: 1 };
        }
        const text = "/** @type {Bounds['north']} */";
    """).assert_references()


def test_a_wrapped_handler_is_a_definition(project):
    shop = project("""
        #- a.tsx
        export function Lock() {
          const «def»onOpen = React.useCallback(() => {}, []);
          const count = items.reduce(() => 1);
          return <b onClick={«exact»onOpen} />;
        }
    """)
    shop.assert_references()
    assert [each["kind"] for each in shop.everything("find_definition", symbol="onOpen")] == ["function"]
    assert shop.defined("count") == []


def test_a_lazy_import_uses_the_default_export(project):
    project("""
        #- page.tsx
        export default function «def»Page() {}
        #- routes.ts
        const routes = [{ component: () => «import»import("./page") }];
        import("./page").then((loaded) => loaded.other);
    """).assert_references()


@pytest.mark.parametrize(
    ("path", "config"),
    [
        ("vite.config.ts", "export default { resolve: { alias: [{ find: 'geo', replacement: '/lib/maps' }] } }"),
        ("webpack.config.js", "exports.resolve = { alias: { a: 'b', geo: path.resolve(__dirname, 'lib', 'maps') } }"),
        ("build/webpack.base.js", "exports.resolve = { alias: {\n // ours\n 'geo': resolve('lib/maps'),\n} }"),
        ("vue.config.js", "config.resolve.alias.set('geo', `${__dirname}/lib/maps`)"),
    ],
)
def test_an_alias_in_a_bundler_s_config(project, path, config):
    project(f"""
#- {path}
{config}
#- lib/maps/arcs.js
export function «def»arc() {{}}
#- main.js
import {{ «import»arc }} from "geo/arcs";
""").assert_references()


def test_an_inline_angular_template_uses_its_class(project):
    project("""
        #- package.json
        {"dependencies": {"@angular/core": "19"}}
        #- cart.ts
        import { Component } from "@angular/core";
        @Component({ template: `
          <b>{{ «typed»total() }}</b>` })
        export class Cart { «def»total() {} }
    """).assert_references()


def test_a_component_that_is_exported_through_memo(project):
    project("""
        #- icons.tsx
        import React from "react";
        function «def»Icon() { return null }
        export default React.memo(«exact»Icon);
        #- page.tsx
        import «import»Icon from "./icons";
        const a = <«import»Icon />;
        #- other.tsx
        import «import»Glyph from "./icons";
        const a = <«import»Glyph />;
    """).assert_references()


def test_a_component_that_its_file_is_named_after_is_exported_through_any_wrapper(project):
    project("""
        #- cart-row.jsx
        import { connect } from "react-redux";
        const «def»CartRow = () => null;
        export default connect(null)(«exact»CartRow);
        #- page.jsx
        import «import»CartRow from "./cart-row";
        const a = <«import»CartRow />;
    """).assert_references()


def test_what_any_other_export_wraps_may_be_meant_by_its_own_name(project):
    project("""
        #- users.ts
        import { guard } from "guards";
        function «def»handler() {}
        export default guard(«exact»handler);
        #- a.ts
        import «name-only»handler from "./users";
        «name-only»handler();
        #- b.ts
        import «none»users from "./users";
    """).assert_references()
