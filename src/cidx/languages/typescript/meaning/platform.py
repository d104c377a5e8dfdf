"""The names of the standard library, the browser and Node that the rules know."""

from __future__ import annotations

from typing import Final

from cidx.languages.typescript.meaning.values import BOOLEAN, NUMBER, STRING, array_of, promise_of
from cidx.semantics.values import Foreign, Value


def words(*lines: str) -> frozenset[str]:
    return frozenset(word for line in lines for word in line.split())


def is_platform(name: str) -> bool:
    """Whether a library's name is the runtime's own. Its global types have capitals, which packages may not."""
    root = name.partition(".")[0].partition("/")[0]
    return root[:1].isupper() or root in NODE_MODULES or root in GLOBALS


def _table(*rows: tuple[Value, str]) -> dict[str, Value]:
    return {name: value for value, names in rows for name in names.split()}


PLAIN: Final = Foreign("Platform")  # a library's object that holds none of ours

GLOBAL_OBJECTS: Final = words("window globalThis global self")
# Nothing that is reached from one of these can be ours.
SELF_CONTAINED: Final = words(
    "Request Response Headers URL URLSearchParams RegExp Date Blob File FormData Buffer Uint8Array ArrayBuffer",
    "TextEncoder TextDecoder WritableStream document console Math crypto navigator performance",
)
# Unless a file imports one of these, it means the platform's, whatever the repository has under the name.
GLOBALS: Final = (
    GLOBAL_OBJECTS
    | SELF_CONTAINED
    | words(
        "AbortController AbortSignal Array Boolean Comment Document Element Error Event EventTarget Function",
        "HTMLElement Image ImportMeta JSON Map Node Number Object Option Partial Promise Range ReadableStream Record",
        "Set String Symbol Text WebSocket Window Worker afterAll afterEach beforeAll beforeEach clearInterval",
        "clearTimeout close describe event expect exports fetch history it jest location module name open",
        "parseFloat parseInt process require setInterval setTimeout test Intl Proxy Reflect TypeError RangeError",
        "WeakMap WeakSet structuredClone localStorage sessionStorage assert React",
    )
)
NODE_MODULES: Final = words(
    "assert async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel dns domain",
    "events fs http http2 https inspector module net os path perf_hooks process punycode querystring readline repl",
    "stream string_decoder timers tls trace_events tty url util v8 vm wasi worker_threads zlib",
)
ASSERTIONS: Final = words("expect should assert expectTypeOf chai")

# Members, and beginnings of the names of functions, through which libraries pass on whatever they were given.
UNTYPED_MEMBERS: Final = words("data body detail value state props locals user context cause reason result prototype")
UNTYPED_RESULTS: Final = ("parse", "json", "get", "resolve", "require", "inject", "use", "import", "load", "create")

OF_EVERY_OBJECT: Final = words("toString valueOf hasOwnProperty constructor toLocaleString")
OF_EVERY_FUNCTION: Final = words("call apply bind name length")
MAPPINGS: Final = words("Map ReadonlyMap WeakMap")
PROMISES: Final = words("Promise PromiseLike")
TUPLES: Final = words("tuple")
SEQUENCES: Final = words(
    "Array ReadonlyArray Set ReadonlySet ArrayLike Iterable IterableIterator Iterator Generator",
    "AsyncIterable AsyncIterableIterator AsyncIterator AsyncGenerator",
)
GIVE_AN_ELEMENT: Final = words("at find findLast pop shift")
GIVE_THE_SAME: Final = words("filter slice sort toSorted reverse toReversed splice concat fill add values keys")
VISIT_ELEMENTS: Final = words("forEach map flatMap filter find findLast findIndex findLastIndex some every")
TAKE_ELEMENTS: Final = words("push unshift add includes indexOf has fill splice")
REDUCERS: Final = words("reduce reduceRight")

FUNCTION_RESULTS: Final = _table(
    (STRING, "String JSON.stringify encodeURI encodeURIComponent decodeURI decodeURIComponent atob btoa"),
    (NUMBER, "Number parseInt parseFloat Date.now"),
    (array_of(STRING), "Object.keys Object.getOwnPropertyNames"),
    (promise_of(Foreign("Response")), "fetch"),
    (Foreign("Response"), "Response.json Response.redirect Response.error"),
    (PLAIN, "setTimeout setInterval Symbol Symbol.for Error"),
)
METHOD_RESULTS: Final = _table(
    (STRING, "toString toFixed toISOString join"),
    (BOOLEAN, "includes has some every test startsWith endsWith"),
    (NUMBER, "indexOf lastIndexOf findIndex push unshift"),
)
STRING_RESULTS: Final = _table((array_of(STRING), "split match"), (array_of(array_of(STRING)), "matchAll"))

_SEQUENCE_MEMBERS = (GIVE_AN_ELEMENT | GIVE_THE_SAME | VISIT_ELEMENTS | TAKE_ELEMENTS | REDUCERS) | words(
    "clear copyWithin delete difference drop entries flat intersection join lastIndexOf length next return size",
    "take throw toArray toSpliced toString union with",
)
# Where code reads any other member of one of these, the type that was worked out for it is not the whole story.
MEMBERS: Final = {
    **dict.fromkeys((*SEQUENCES, "tuple"), _SEQUENCE_MEMBERS),
    **dict.fromkeys(("boolean", "true", "false", "symbol"), words("description toString")),
    **dict.fromkeys(("number", "bigint"), words("toExponential toFixed toPrecision toString")),
    "Promise": words("then catch finally"),
    "string": words(
        "at charAt charCodeAt codePointAt concat endsWith includes indexOf lastIndexOf length localeCompare match",
        "matchAll normalize padEnd padStart repeat replace replaceAll search slice split startsWith substr substring",
        "toLocaleLowerCase toLocaleUpperCase toLowerCase toString toUpperCase trim trimEnd trimStart",
    ),
}
