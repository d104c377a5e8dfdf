"""The keywords of C, and the spelling by which macros are known."""

from cidx.facts.expressions import Builtin
from cidx.facts.model import Flag, ImportFlag

# The name of such a definition is an argument of a macro, so code may know it by another.
MACRO_MADE = Flag.FIRST_FREE
# A macro that expands to the head of a function, and gives it the name that is its first argument.
HEADS_A_FUNCTION = MACRO_MADE << 1
# Such an import is a C++ `using`, and every other an `#include`.
USING = ImportFlag.FIRST_FREE
# The type of pointers and arrays. A C++ reference is just what it refers to.
POINTER = Builtin("*")

# Outside comments and strings, whatever is not ASCII is a letter. Spelled so, a search skips fast to the first one.
NAME = r"[A-Za-z_\x80-\U0010ffff](?<![0-9A-Za-z_].)[0-9A-Za-z_\x80-\U0010ffff]*+"


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


TAGS = frozenset({"struct", "union", "enum"})
BASIC_TYPES = _words("void char short int long float double signed unsigned bool _Bool _Complex")
QUALIFIERS = _words(
    "const volatile static extern register auto inline restrict typedef constexpr thread_local"
    " _Thread_local _Atomic _Noreturn __inline __inline__ __restrict __thread __extension__"
)
# These take parentheses, and are never the name that is declared.
OPERATORS = _words(
    "sizeof typeof __typeof__ __typeof alignof _Alignof alignas _Alignas __attribute__ __attribute __declspec"
    " asm __asm __asm__ _Generic _Pragma static_assert _Static_assert"
)
STATEMENTS = _words("if else while do for switch case default break continue return goto")
CONSTANTS = frozenset({"true", "false", "nullptr", "__VA_ARGS__"})
KEYWORDS = TAGS | BASIC_TYPES | QUALIFIERS | OPERATORS | STATEMENTS | CONSTANTS


def looks_like_macro(word: str) -> bool:
    """`EXPORT` and `__init` do. Only the position can tell whether they are."""
    return word.isupper() or word.startswith("__")
