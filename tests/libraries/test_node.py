import sys

import pytest

from support.libraries import assert_leads, uses

APP = """
    #- .gitignore
    node_modules
    #- package.json
    {"dependencies": {"web": "1", "plain": "1"}, "devDependencies": {"@types/runner": "1"}}
"""


def test_a_package_is_entered_by_its_exports_its_types_or_its_code(project):
    p = project(f"""{APP}
    #- node_modules/web/package.json
    {{"exports": {{".": {{"import": "./dist/main.mjs"}}, "./tools/*": {{"types": "./dist/tools/*.d.ts"}}}}}}
    #- node_modules/web/dist/main.mjs
    export function serve() {{}}
    #- node_modules/web/dist/main.d.mts
    import {{ Reply }} from "wire";
    export declare function serve(handler: (reply: Reply) => void): void;
    #- node_modules/web/dist/tools/cors.d.ts
    export declare function cors(): void;
    #- node_modules/web/node_modules/wire/index.d.ts
    export interface Reply {{ send(): void }}
    #- node_modules/wire/index.d.ts
    export interface Reply {{ send(): void }}
    #- node_modules/@scope/bare/index.js
    exports.bare = function () {{}}
    #- node_modules/@types/scope__bare/index.d.ts
    export function bare(): void;
    #- node_modules/plain/package.json
    {{"main": "lib/plain"}}
    #- node_modules/plain/lib/plain.js
    exports.plain = function () {{}}
    #- app.ts
    import {{ «serve»serve }} from "web";
    import {{ «cors»cors }} from "web/tools/cors";
    import {{ «bare»bare }} from "@scope/bare";
    import {{ «plain»plain }} from "plain";
    serve((reply) => reply.«send»send());
    """)
    assert_leads(
        p,
        serve="web/dist/main.d.mts:serve",
        cors="tools/cors.d.ts:cors",
        bare="@types/scope__bare/index.d.ts:bare",
        plain="plain/lib/plain.js:plain",
        send="web/node_modules/wire/index.d.ts:Reply.send",
    )
    assert uses(p, "send", "node_modules/web/node_modules/wire/index.d.ts:1") == {"app.ts:5": "typed"}


def test_globals_and_ambient_modules(project):
    p = project(f"""{APP}
    #- node_modules/typescript/lib/lib.es5.d.ts
    interface String {{ trim(): string }}
    interface Array<T> {{ pop(): T }}
    #- node_modules/typescript/lib/lib.es2022.array.d.ts
    interface Array<T> {{ at(index: number): T }}
    #- node_modules/@types/runner/index.d.ts
    declare function suite(name: string): void;
    #- tsconfig.json
    {{"compilerOptions": {{"types": ["checks/globals"]}}}}
    #- node_modules/checks/globals.d.ts
    declare global {{
      const expect: (value: unknown) => void;
    }}
    export {{}};
    #- node_modules/@types/node/path.d.ts
    declare module "path" {{
        namespace path {{ interface Platform {{ join(): string }} }}
        const path: path.Platform;
        export = path;
        global {{
            var process: {{ cwd(): string }};
        }}
    }}
    #- app.ts
    import path from "node:path";
    function f(names: string[]) {{ names.«at»at(0).«trim»trim(); }}
    path.«join»join();
    «suite»suite("a");
    «expect»expect(1);
    process.«cwd»cwd();
    """)
    assert_leads(
        p,
        at="lib.es2022.array.d.ts:Array.at",
        trim="lib.es5.d.ts:String.trim",
        join="path.d.ts:path.path.Platform.join",
        suite="runner/index.d.ts:suite",
        cwd="cwd",
        expect="checks/globals.d.ts:global.expect",
    )


def test_types_pass_through_a_package(project):
    project(f"""{APP}
    #- node_modules/web/index.d.ts
    export declare class Reply {{ total(): number }}
    export declare function get(): Reply;
    export declare function wrap(item: unknown): Reply;
    export declare function each<T>(items: T[], visit: (item: T) => void): void;
    #- app.ts
    import {{ get, wrap, each }} from "web";
    class Cart {{ «def»total() {{ return 1; }} }}
    get().«none»total();
    wrap(new Cart()).«name-only»total();
    each([new Cart()], (cart) => cart.«typed»total());
    """).assert_references()


@pytest.mark.skipif(sys.platform == "win32", reason="making links needs a privilege")
def test_links_are_followed_inside_the_root_only(project, home):
    p = project(f"""{APP}
    #- node_modules/.pnpm/web@1/node_modules/web/index.d.ts
    export * from "wire";
    #- node_modules/.pnpm/wire@1/node_modules/wire/index.d.ts
    export declare function send(): void;
    #- node_modules/plain/package.json
    {{"types": "../../../../home/private/index.d.ts"}}
    #- app.ts
    import {{ «send»send }} from "web";
    import {{ «linked»secret }} from "leak";
    import {{ «named»secret as other }} from "plain";
    """)
    home.write("private/index.d.ts", "export declare function secret(): void;")
    modules = p.root / "node_modules"
    (modules / "web").symlink_to(".pnpm/web@1/node_modules/web")
    (modules / ".pnpm/web@1/node_modules/wire").symlink_to("../../wire@1/node_modules/wire")
    (modules / "leak").symlink_to(home.folder / "private")
    assert_leads(p, send=".pnpm/wire@1/node_modules/wire/index.d.ts:send", linked=None, named=None)
