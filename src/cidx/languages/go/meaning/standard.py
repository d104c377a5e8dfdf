"""The little that matters of Go's standard library: where it returns a caller's types, or calls a caller's methods."""

from typing import Final

# The first part of each of its import paths. "C" is cgo's.
TOP_FOLDERS: Final = frozenset({
    "C", "archive", "arena", "bufio", "builtin", "bytes", "cmp", "compress", "container", "context", "crypto",
    "database", "debug", "embed", "encoding", "errors", "expvar", "flag", "fmt", "go", "hash", "html", "image",
    "index", "io", "iter", "log", "maps", "math", "mime", "net", "os", "path", "plugin", "reflect", "regexp",
    "runtime", "slices", "sort", "strconv", "strings", "structs", "sync", "syscall", "testing", "text", "time",
    "unicode", "unique", "unsafe", "weak",
})  # fmt: skip

GENERIC_PACKAGES: Final = ("slices.", "maps.", "cmp.", "iter.", "sync.Once", "unique.", "weak.", "errors.AsType")

# Functions by what they return, in terms of their first argument.
RETURN_ARGUMENT: Final = frozenset({
    "min", "max", "cmp.Or", "maps.Clone", "slices.Clip", "slices.Clone", "slices.Compact", "slices.CompactFunc",
    "slices.Concat", "slices.Delete", "slices.DeleteFunc", "slices.Grow", "slices.Insert", "slices.Repeat",
    "slices.Replace", "slices.AppendSeq", "slices.All", "slices.Backward", "maps.All", "sync.OnceValue",
    "sync.OnceValues",
})  # fmt: skip
RETURN_ELEMENT: Final = frozenset({"slices.Max", "slices.MaxFunc", "slices.Min", "slices.MinFunc"})
RETURN_SEQUENCE_OF_VALUES: Final = frozenset({"slices.Values", "maps.Values"})
RETURN_SEQUENCE_OF_KEYS: Final = frozenset({"maps.Keys"})
COLLECT: Final = frozenset({"slices.Collect", "slices.Sorted", "slices.SortedFunc", "slices.SortedStableFunc"})

SEQUENCES: Final = frozenset({"iter.Seq", "iter.Seq2"})
# The methods of generic types that return the type's argument.
GETTERS: Final = {
    "sync/atomic.Pointer": ("Load", "Swap"),
    "unique.Handle": ("Value",),
    "weak.Pointer": ("Value",),
}

INTERFACES: Final = {
    "error": ("Error",),
    "fmt.Stringer": ("String",),
    "io.Reader": ("Read",),
    "io.Writer": ("Write",),
    "io.Closer": ("Close",),
    "io.Seeker": ("Seek",),
    "io.ReaderAt": ("ReadAt",),
    "io.WriterAt": ("WriteAt",),
    "io.ReaderFrom": ("ReadFrom",),
    "io.WriterTo": ("WriteTo",),
    "io.ReadCloser": ("Read", "Close"),
    "io.WriteCloser": ("Write", "Close"),
    "io.ReadWriter": ("Read", "Write"),
    "io.ReadSeeker": ("Read", "Seek"),
    "io.ReadWriteCloser": ("Read", "Write", "Close"),
    "sort.Interface": ("Len", "Less", "Swap"),
    "sync.Locker": ("Lock", "Unlock"),
    "context.Context": ("Deadline", "Done", "Err", "Value"),
    "flag.Value": ("String", "Set"),
    "encoding.TextMarshaler": ("MarshalText",),
    "encoding.TextUnmarshaler": ("UnmarshalText",),
    "encoding/json.Marshaler": ("MarshalJSON",),
    "encoding/json.Unmarshaler": ("UnmarshalJSON",),
    "net.Listener": ("Accept", "Close", "Addr"),
    "net.Conn": ("Read", "Write", "Close", "LocalAddr", "RemoteAddr", "SetDeadline"),
    "net/http.Handler": ("ServeHTTP",),
    "net/http.RoundTripper": ("RoundTrip",),
    "net/http.ResponseWriter": ("Header", "Write", "WriteHeader"),
    "net/http.Flusher": ("Flush",),
    "net/http.Hijacker": ("Hijack",),
}
# How many parameters and results each of those methods has.
METHOD_SIZES: Final = {
    name: sizes
    for sizes, names in {
        (0, 0): ("Flush", "Lock", "Unlock"),
        (0, 1): ("Addr", "Close", "Done", "Err", "Error", "Header", "Len", "LocalAddr", "RemoteAddr", "String"),
        (0, 2): ("Accept", "Deadline", "MarshalJSON", "MarshalText"),
        (0, 3): ("Hijack",),
        (1, 0): ("WriteHeader",),
        (1, 1): ("Set", "SetDeadline", "UnmarshalJSON", "UnmarshalText", "Value"),
        (1, 2): ("Read", "ReadFrom", "RoundTrip", "Write", "WriteTo"),
        (2, 0): ("ServeHTTP", "Swap"),
        (2, 1): ("Less",),
        (2, 2): ("ReadAt", "Seek", "WriteAt"),
    }.items()
    for name in names
}
