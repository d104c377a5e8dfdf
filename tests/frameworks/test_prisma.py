"""Prisma's schema, and the queries that name its models and fields."""

SCHEMA = """
#- package.json
{"dependencies": {"@prisma/client": "6"}}
#- prisma/schema.prisma
generator client {
  output = "../src/generated/db"
}
model User {
  title String
  posts Post[]
}
model %sPost {
  /// Shown in lists.
  %stitle String @map("heading")
  author User @relation(fields: [%stitle], references: [title])
}
#- src/db.ts
import { PrismaClient } from "./generated/db/client";
export const db = globalThis.kept || new PrismaClient();
"""


def test_queries_use_fields_at_any_depth(project):
    project(
        SCHEMA % ("", "«def»", "«typed»")
        + """#- src/a.ts
import { Prisma, PrismaClient } from "@prisma/client";
import { db } from "./db";
db.post.findMany({ where: { OR: [{ «convention»title: { contains: "" } }] } });
db.user.findMany({ where: { «none»title: "" } });
db.user.create({ data: { posts: { create: [{ «convention»title: "" }] } } });
db.post.findFirst({ include: { author: { select: { «none»title: true } } } });
(await db.user.findUnique({})).posts[0].«typed»title;
const where: Prisma.PostWhereInput = { «convention»title: "" };
db.$transaction((tx) => tx.post.update({ data: { «convention»title: "" } }));
(loose as any).post.update({ data: { «convention»title: "" } });
class Service extends PrismaClient { all() { return this.post.findMany({ orderBy: { «convention»title: "asc" } }); } }
"""
    ).assert_references()


def test_a_model_is_a_type_and_a_delegate(project):
    project(
        (SCHEMA % ("«def»", "", "")).replace("Post[]", "«exact»Post[]")
        + """#- src/a.ts
import type { «import»Post } from "@prisma/client";
import { db } from "./db";
db.«convention»post.count();
"""
    ).assert_references()


def test_a_field_is_the_schemas_and_not_a_migrations(project):
    p = project("""
        #- prisma/schema.prisma
        model Cart {
          isOpen Boolean
        }
        #- prisma/migrations/1_init/migration.sql
        CREATE TABLE "Cart" (
          "isOpen" BOOLEAN
        );
    """)
    assert p.call("find_references", symbol="Cart.isOpen")["target"]["path"] == "prisma/schema.prisma"


def test_by_and_distinct_name_fields(project):
    project("""
        #- schema.prisma
        model User {
          «def»email String
        }
        model Shop {
          email String
        }
        #- db.ts
        import {PrismaClient} from '@prisma/client'
        const db = new PrismaClient()
        db.user.groupBy({by: ['«convention»email']})
        db.user.findMany({distinct: '«convention»email'})
        db.shop.groupBy({by: ['«none»email']})
    """).assert_references()
