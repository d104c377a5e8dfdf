"""The routes of Express, Nest, Next.js and SvelteKit."""

PROJECT = """
#- express/package.json
{"dependencies": {"express": "5"}}
#- express/app.ts
import express from "express";
import routes from "./routes";
const app = express();
app.use(express.json());
app.use(routes);
#- express/routes.ts
import { Router } from "express";
import { makeTags } from "./tags";
import * as carts from "./carts";
const first = Router(), second = Router();
first.route("/:id").get(carts.read).delete(guard, wrap(carts.drop));
second.post(["/new", "/add"], (request, response) => {});
export default Router().use("/api/carts", guard, first).use("/api/notes", second).use("/tags", makeTags());
#- express/carts.ts
export function read() {}
export function drop() {}
#- express/tags.ts
import express from "express";
export function makeTags() {
  const router = express.Router();
  router.get("/popular", function list() {});
  return router;
}
#- express/health.js
module.exports = (app) => app.get("/health/deep", () => {});
#- nest/package.json
{"dependencies": {"@nestjs/common": "11", "@nestjs/core": "11"}}
#- nest/main.ts
import { NestFactory } from "@nestjs/core";
(await NestFactory.create(Root)).setGlobalPrefix("v1");
#- nest/cats.ts
import { Controller, Get, Put } from "@nestjs/common";
@Controller({ path: "cats" })
export class Cats {
  @Get() all() {}
  @Put(":id/name")
  rename() {}
}
#- next/package.json
{"dependencies": {"next": "15"}}
#- next/src/app/(shop)/orders/[id]/route.ts
export async function GET() {}
export const PATCH = async () => {};
#- next/src/app/docs/[...slug]/page.tsx

export default function Docs() {}
#- next/pages/api/login/index.js
export default function login() {}
#- kit/package.json
{"devDependencies": {"@sveltejs/kit": "2"}}
#- kit/src/routes/(app)/feed/[tag]/+server.js
export function POST() {}
"""
HANDLERS = {
    "GET /api/carts/7": "express/carts.ts:1",
    "DELETE /api/carts/7": "express/carts.ts:2",
    "POST /api/notes/add": "express/routes.ts:6",
    "GET /tags/popular": "express/tags.ts:4",
    "GET /health/deep": "express/health.js:1",
    "GET /v1/cats": "nest/cats.ts:4",
    "PUT /v1/cats/3/name": "nest/cats.ts:6",
    "PATCH /orders/9": "next/src/app/(shop)/orders/[id]/route.ts:2",
    "GET /docs/a/b": "next/src/app/docs/[...slug]/page.tsx:2",
    "POST /api/login": "next/pages/api/login/index.js:1",
    "POST /feed/news": "kit/src/routes/(app)/feed/[tag]/+server.js:1",
}


def test_a_request_line_finds_its_handler(project):
    shop = project(PROJECT)
    firsts = {request: shop.call("search_code", query=request)["results"][:1] for request in HANDLERS}
    assert {
        request: f"{each['path']}:{each['line']}" for request, found in firsts.items() for each in found
    } == HANDLERS


def test_the_map_names_the_folder_of_routes_that_have_a_file_each(project):
    pages = "".join(f"#- web/pages/p{each}.tsx\nexport default function Page() {{}}\n" for each in range(16))
    p = project('#- web/package.json\n{"dependencies": {"next": "15"}}\n' + pages)
    assert "Routes: 16 in 16 files under web/pages/." in p.text("repo_map")


def test_a_key_of_nests_settings_is_a_member_of_their_type(project):
    project("""
        #- settings.ts
        export type Auth = { «def»secret: string };
        export type Mail = { secret: string };
        export type All = { auth: Auth; mail: Mail };
        #- service.ts
        import { ConfigService } from "@nestjs/config";
        import { All } from "./settings";
        export function read(settings: ConfigService<All>) {
          settings.getOrThrow("auth.«convention»secret");
          settings.get("mail.«none»secret");
        }
    """).assert_references()


def test_express_s_lists_optional_parts_and_chains_on_a_parameter(project):
    p = project("""
        #- package.json
        {"dependencies": {"express": "5"}}
        #- app.js
        const app = require('express')()
        function make(request, response) {}
        function page(request, response) {}
        function drop(request, response) {}
        app.post('/make', [check, make])
        app.get('/page{/:number}', page)
        module.exports = (given) => given.route('/files/:id').all(check).delete(drop)
    """)
    asked = ("POST /make", "GET /page", "GET /page/2", "DELETE /files/1")
    assert [p.call("search_code", query=each)["results"][0]["symbol"] for each in asked] == [
        "make",
        "page",
        "page",
        "drop",
    ]
