"""The names that every Rust module has without a `use`."""

# `Rc` and `Arc` often come by a glob from the standard library, whose members are not known.
NAMES = frozenset({
    "Option", "Some", "None", "Result", "Ok", "Err", "Vec", "String", "Box", "Rc", "Arc", "str", "char", "bool",
    "drop", "Clone", "Copy", "Send", "Sync", "Sized", "Unpin", "Drop", "Default", "Debug", "Hash", "From", "Into",
    "TryFrom", "TryInto", "AsRef", "AsMut", "ToString", "ToOwned", "Iterator", "IntoIterator", "FromIterator",
    "Extend", "DoubleEndedIterator", "ExactSizeIterator", "PartialEq", "Eq", "PartialOrd", "Ord", "Fn", "FnMut",
    "FnOnce",
})  # fmt: skip

# Attributes are among them.
MACROS = frozenset({
    "assert", "assert_eq", "assert_ne", "debug_assert", "debug_assert_eq", "cfg", "concat", "dbg", "env", "eprint",
    "eprintln", "file", "format", "format_args", "include_str", "line", "matches", "panic", "print", "println",
    "stringify", "todo", "unimplemented", "unreachable", "vec", "write", "writeln", "allow", "bench", "cfg_attr",
    "cold", "default", "deny", "deprecated", "derive", "doc", "expect", "ignore", "inline", "link", "must_use", "path",
    "repr", "should_panic", "test", "warn",
})  # fmt: skip
