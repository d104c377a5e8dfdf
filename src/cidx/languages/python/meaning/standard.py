"""What is known of the built-ins and the standard library, by the names that `Foreign` and `Library` values have."""

from __future__ import annotations

import builtins
import sys
from importlib import import_module


def names(text: str) -> frozenset[str]:
    return frozenset(text.split())


STANDARD_MODULES = frozenset(sys.stdlib_module_names) | {"typing_extensions"}
BUILTINS = frozenset(dir(builtins)) - {"_"}

# Members of these modules go by their bare names, since each is offered by several of them.
FLATTENED_MODULES = names("typing typing_extensions collections collections.abc builtins abc contextlib")
OFFERED = {
    name: frozenset(import_module(name).__all__) for name in ("typing", "collections", "collections.abc", "contextlib")
}
BARE_NAMES = BUILTINS.union(*OFFERED.values(), ("ABC", "ABCMeta"))
SYNONYMS = {
    "List": "list", "Dict": "dict", "Set": "set", "FrozenSet": "frozenset", "Tuple": "tuple", "Type": "type",
    "Deque": "deque", "DefaultDict": "defaultdict", "Text": "str", "LiteralString": "str", "AnyStr": "str",
    "AbstractContextManager": "ContextManager", "AbstractAsyncContextManager": "AsyncContextManager",
}  # fmt: skip

ABSTRACT_CONTAINERS = names("Iterable Collection Sequence MutableSequence Mapping MutableMapping")
ITERATORS = names("Iterator Generator AsyncIterator AsyncGenerator AsyncIterable")
SEQUENCES = ITERATORS | names(
    """list set frozenset deque Iterable Collection Sequence MutableSequence AbstractSet MutableSet Reversible
    KeysView ValuesView UserList weakref.WeakSet queue.Queue queue.SimpleQueue asyncio.Queue"""
)
MAPPINGS = names(
    """dict defaultdict OrderedDict Mapping MutableMapping ChainMap UserDict types.MappingProxyType
    weakref.WeakValueDictionary weakref.WeakKeyDictionary"""
)
AWAITABLES = names("Awaitable Coroutine asyncio.Future asyncio.Task")
CONTEXT_MANAGERS = ITERATORS | names("ContextManager AsyncContextManager")  # generators, under `contextmanager`
HOLDERS = names("contextvars.ContextVar asyncio.Future asyncio.Task concurrent.futures.Future")

# `Wrapper[T]` is a `T`.
WRAPPERS = names("ClassVar Final Required NotRequired ReadOnly dataclasses.InitVar sqlalchemy.orm.Mapped")
MARKER_BASES = names("Generic Protocol ABC object")
ENUMS = names("enum.Enum enum.IntEnum enum.StrEnum enum.Flag enum.IntFlag")

# Values whose attributes are whatever the program put there.
OPEN_TYPES = names("types.SimpleNamespace types.ModuleType threading.local argparse.Namespace type object Any")
PROXIES = names("settings config g request session current_app current_user")

# Functions that give plain data, and modules whose functions all do.
SCALAR_CALLS = names(
    """str bytes bytearray int float bool complex len repr ascii format chr ord hex oct bin hash id open range
    memoryview round input json.dumps"""
)
SCALAR_TYPES = names("str bytes int float bytearray")
SCALAR_MODULES = names(
    """base64 binascii codecs datetime decimal email glob gzip hashlib hmac html io ipaddress logging math mimetypes
    os pathlib platform re secrets shlex shutil socket ssl string struct subprocess tarfile tempfile textwrap time
    unicodedata urllib uuid zipfile zlib str bytes int float Pattern Match IO TextIO BinaryIO"""
)

# Functions of an iterable, by what they give: the same items in a container, or one of the items.
COLLECTING_CALLS = {
    "list": "list", "sorted": "list", "set": "set", "frozenset": "frozenset", "tuple": "Sequence", "deque": "deque",
    "reversed": "Iterator", "iter": "Iterator", "aiter": "Iterator", "itertools.islice": "Iterator",
    "itertools.cycle": "Iterator",
}  # fmt: skip
PARSING_CALLS = names(  # with no hook they give built-in data, into which anything may then be put
    "json.load json.loads tomllib.load tomllib.loads plistlib.load plistlib.loads ast.literal_eval"
)
PICKING_CALLS = names("next anext min max random.choice heapq.heappop")
PASSING_CALLS = names(
    """copy.copy copy.deepcopy dataclasses.replace weakref.proxy asyncio.run asyncio.wait_for asyncio.shield
    asyncio.create_task asyncio.ensure_future staticmethod"""
)
FORWARDING_CALLS = names(  # their keyword arguments may be the names of fields
    """dataclasses.replace copy.replace functools.partial functools.partialmethod dict types.SimpleNamespace
    unittest.mock.patch.multiple"""
)
ITERABLE_PLACES = {"sorted": 0, "min": 0, "max": 0, "itertools.groupby": 0, "map": -1, "filter": -1}
KEEPING_METHODS = names("copy difference intersection __sub__ __and__ __mul__")
TAKING_METHODS = names("pop popleft get get_nowait setdefault result __next__ __anext__ __getitem__")


def is_standard(name: str) -> bool:
    """Of a type or a function. Only those of the standard library go without a module."""
    module, dot, _ = name.partition(".")
    return not dot or module in STANDARD_MODULES


def is_plain(name: str) -> bool:
    """Whether it is, or gives, data that holds nothing of ours."""
    return name.partition(".")[0] in SCALAR_MODULES
