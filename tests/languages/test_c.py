"""C: outlines and references."""

import pytest

from cidx import languages
from cidx.languages.c.extractor import extract
from support.outlines import doc_of, outline_of


def test_outline(project):
    p = project(r"""
        #- a.c
        #include <stdio.h>
        /* The larger. */
        #define MAX(a, b) ((a) > (b) ? \
            (a) : (b))
        BEGIN_DECLS

        typedef struct { int a, *b; union { u8 c[N]; }; void (*done)(int status); } Job;
        typedef struct node { struct node *next; } __packed node;
        typedef int (*compare)(void *left);
        enum color { RED = BIT(1), GREEN };
        API int start(struct node *first, int count) __THROW __nonnull((1));
        static int hits __read_mostly = 3, misses;
        static DEFINE_MUTEX(lock);
        static const struct ops ops = { .open = open_it };
        EXPORT_SYMBOL(start);
        static struct node * __init
        open_it(struct node *n) __acquires(n->lock)
        {
        #ifdef FAST
            if (n) {
        #else
            if (!n) {
        #endif
            }
        }
        int old(a, b) int a; char *b; { return a; }
        LUA_API int (lua_top) (State *L);
        SYSCALL_DEFINE1(close, int, fd) { return '}'; }
    """)
    assert outline_of(p, "a.c") == [
        "macro MAX 3-4",
        "struct Job 7-7",
        "field Job.a 7-7",
        "field Job.b 7-7",
        "field Job.c 7-7",
        "field Job.done 7-7",
        "struct node 8-8",
        "field node.next 8-8",
        "type compare 9-9",
        "enum color 10-10",
        "constant color.RED 10-10",
        "constant color.GREEN 10-10",
        "function start 11-11",
        "variable hits 12-12",
        "variable misses 12-12",
        "variable lock 13-13",
        "variable ops 14-14",
        "function open_it 16-25",
        "function old 26-26",
        "function lua_top 27-27",
        "function close 28-28",
    ]
    assert doc_of(p, "MAX") == "The larger."


def test_the_definition_comes_before_its_prototypes(project):
    p = project("""
        #- api.h
        #ifdef __cplusplus
        extern "C" {
        #endif
        int total(void);
        #ifdef __cplusplus
        }
        #endif
        #- total.c
        int total(void) { return 1; }
    """)
    assert p.defined("total")[0] == "total.c:1"
    assert outline_of(p, "api.h") == ["function total 4-4"]


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(
            """
            #- total.c
            int «def»total(int n) { return n; }
            int twice(void) { return «exact»total(2); }
            #- total.h
            int «none»total(int n);
            #define SUM(x) «import»total(x)
            #define OTHER(«none»total) total
            #- main.c
            #include "total.h"
            int main(void) {
                { int «none»total = 1;
                  «none»total++; }
                puts("«none»total"); /* total */
                cart->«name-only»total = 1;
                return «import»total(1);
            }
            void f(int «none»total) { g(total); }
            #- own.c
            static int total(void) { return 0; }
            int g(void) { return «none»total(); }
            """,
            id="the one external definition",
        ),
        pytest.param(
            """
            #- a.c
            static int «def»helper(void);
            static int helper(void) { return «none»0; }
            int a(void) { return «exact»helper(); }
            #- b.c
            int b(void) { return «name-only»helper(); }
            #- test.c
            #include "a.c"
            int t(void) { return «import»helper(); }
            """,
            id="static",
        ),
        pytest.param(
            """
            #- a.c
            int «def»hits;
            void f(int n) { n = 1, «exact»hits = 2; }
            void g(void) {
                BEGIN_UNLOCKED
                «exact»hits = 3;
            }
            #- b.c
            void h(void) { extern int «import»hits;
                «import»hits++; }
            """,
            id="what only looks like a local",
        ),
        pytest.param(
            """
            #- linux.c
            void «def»sleep_ms(int n) {}
            #- windows.c
            void sleep_ms(int n) {}
            void w(void) { «none»sleep_ms(1); }
            #- main.c
            int main(void) { «name-only»sleep_ms(1); }
            """,
            id="one for each platform",
        ),
        pytest.param(
            """
            #- one/limits.h
            #define «def»MOST 1
            #- two/limits.h
            #define MOST 2
            #- all.h
            #include "one/limits.h"
            #- a.c
            #include "all.h"
            #if «import»MOST > 0
            int a[«import»MOST];
            #endif
            #- b.c
            #include <two/limits.h>
            int b[«none»MOST];
            """,
            id="includes choose",
        ),
        pytest.param(
            """
            #- cart.h
            struct cart { int «def»size; struct cart *next; };
            typedef struct cart cart_t;
            struct box { int size; };
            #- a.c
            #include "cart.h"
            int f(struct cart *c, struct box *b, cart_t *t) {
                c->next->«typed»size = 1;
                b->«none»size = 2;
                t->«typed»size = 3;
                return find()[0].«name-only»size;
            }
            """,
            id="fields",
        ),
        pytest.param(
            """
            #- stat.h
            struct «def»stat { int mode; };
            #- a.c
            #include "stat.h"
            static int stat(void) { return 0; }
            int f(struct «import»stat *stat);
            int g(void) { return «none»stat(); }
            """,
            id="tags are apart",
        ),
        pytest.param(
            """
            #- lib/trace.c
            void «def»trace(int n) {}
            #- include/os/trace.h
            #ifdef TRACING
            void trace(int n);
            #else
            static inline void trace(int n) {}
            #endif
            #- tools/include/os/trace.h
            #define trace(n)
            #- drivers/disk.c
            #include <os/trace.h>
            void f(void) { «import»trace(1); }
            #- tools/probe.c
            #include <os/trace.h>
            void g(void) { «none»trace(1); }
            """,
            id="stubs and the nearest include folder",
        ),
    ],
)
def test_references(project, text):
    project(text).assert_references()


def test_a_vendored_header_that_is_not_included_does_not_claim_a_library_call(project):
    includes = "".join(f'#include "h{number}.h"\n' for number in range(50))
    p = project("#- vendor/x/win32.h\n#define strcasecmp stricmp\n")
    for number in range(50):
        p.write(f"h{number}.h", "int unrelated;\n")
    p.write("main.c", includes + "int main(void) { return strcasecmp(a, b); }\n")
    assert [each["confidence"] for each in p.everything("find_references", symbol="strcasecmp")] == ["name-only"]


def test_included_fragments_hold_uses(project):
    project("""
        #- get.c
        void «def»get_command(void) {}
        #- commands.def
        COMMAND("get", «import»get_command),
        #- table.inc
        #include "get.h"
        command table[] = {«import»get_command};
        #- exports.def
        EXPORTS
          «none»get_command
    """).assert_references()


def test_a_parameter_may_be_a_capital_letter(project):
    project("""
        #- a.c
        struct state { int «def»top; };
        int height(struct state *L) { return L->«typed»top; }
    """).assert_references()


def test_type_of_a_field_from_a_header_that_is_read_as_cpp(project):
    project("""
        #- list.h
        struct node { struct node *next; int value; };
        #ifdef __cplusplus
        class List {};
        #endif
        #- list.c
        #include "list.h"
        int second(struct node *head) { return head->next->«: int»value; }
    """).assert_types()


def test_fields_behind_subscripts_and_unnamed_types(project):
    project("""
        #- a.c
        struct row { union { struct { int «def»size; } big; long small; } u; };
        struct page { int size; struct row rows[4]; };
        int f(struct page *pages, struct row *rows, int i) {
          rows[0].u.big.«typed»size = 1;
          pages[i].rows[i + 1].u.big.«typed»size = 2;
          pages[rows[i].u.small].«none»size = 3;
          return pages[i].«none»size;
        }
    """).assert_references()


def test_fields_behind_casts_calls_and_designators(project):
    project("""
        #- a.c
        typedef struct size Size;
        struct size { int «def»width; };
        struct page { int width; Size size; };
        Size *smallest(void) { return 0; }
        #define AS_SIZE(p) ((Size *)(p))
        static const struct page pages[] __initconst = {
          { .«none»width = 1 },
          [2] = { .size = { .«typed»width = 1 } },
          { .size.«typed»width = 1 },
        };
        int f(void *p, struct page *page) {
          Size one = { .«typed»width = 1 };
          g((Size){ .«typed»width = 2 });
          ((struct page *)p)->«none»width = 1;
          ((const Size *)page->data)->«typed»width = 1;
          AS_SIZE(p)->«typed»width = 1;
          (*page).size.«typed»width = 1;
          (p ? one : two).«name-only»width = 1;
          return smallest()->«typed»width;
        }
    """).assert_references()


def test_a_macro_that_heads_a_function_defines_it(project):
    project("""
        #- shell.h
        #define BUILTIN(name) int name(int argc)
        #define SYSCALL(name) int sys_##name(void)
        #- a.c
        #include "shell.h"
        BUILTIN(«def»help) { return argc; }
        int f(void) { return «exact»help(0); }
        #- b.c
        #include "shell.h"
        SYSCALL(help) { return 0; }
        int g(void) { return «name-only»help(0); }
    """).assert_references()


def test_a_macro_that_an_included_file_redefines_stays_listed(project):
    project("""
        #- table.h

        #define «def»CASE(n) label_##n:
        #- a.c
        #define CASE(n) case n:
        #include "table.h"
        void f(void) { «name-only»CASE(1) return; }
    """).assert_references()


@pytest.mark.parametrize(
    ("head", "variadic"),
    [
        ("int f(void)", []),
        ("int f()", [True]),
        ("static Size *f(int a, void (*done)(int, int))", [False, False]),
        ("int f(const char *format, ...)", [False, True]),
    ],
)
def test_a_function_counts_its_parameters(head, variadic):
    facts = extract(f"{head} {{ return 0; }}".encode(), languages.by_key("c"))
    assert [each.variadic for each in facts.shapes[0].function.parameters] == variadic
