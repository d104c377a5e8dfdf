"""English as programmers write it: words that carry no topic, and other spellings of those that do."""

from __future__ import annotations

from functools import cache

from cidx.index.terms.stems import stem

_FILLERS = """
    a about above actually after again against all also although am among an and another any anyone anything are aren
    around as at be because been before being below between both but by can cannot could did didn do does doesn doing
    don done during each either else etc even ever every for from further had happen happens has have having he hello
    her here hi him his how however i if in inside instead into is isn it its itself just let like ll may maybe me might
    more most much must my no nor not now of off on once one only onto or other our out over own per please quite
    rather re really same seem seems she should since so some something still such than thank thanks that the their
    them then there these they think this those though through to too under until up upon us ve very via want was way
    we well were what when where whether which while who whose why will with within without won would yet you your
"""
FILLERS = frozenset(_FILLERS.split())

# Words that say what kind of answer is wanted. They may also be the topic, so they count for less, not for nothing.
_WEAK = """
    code define defined defines definition find function functions implement implementation implemented implements
    logic method methods perform performed provide provided provides responsible show support supports use used uses
    using work working works handle handled handles handling
"""
WEAK = frozenset(_WEAK.split())

# Each group is one word's abbreviations and its irregular forms.
_SPELLINGS = """
    absolute abs; address addr; administrator admin; allocate alloc malloc; application app; argument arg argv;
    asynchronous async; attribute attr; authentication auth authn; authorization auth authz; average avg;
    background bg; binary bin; boolean bool; buffer buf; build built; calculate calc; callback cb; certificate cert;
    channel chan; character char; child children; column col; command cmd; compare comparison cmp;
    concatenate concat; condition cond; configuration config cfg conf; connection conn; constant const;
    constructor ctor; context ctx; convert conversion conv; coordinate coord; count cnt; credential cred;
    current cur curr; database db; declaration decl; decrement decr; delete del; delimiter delim;
    dependency dep; describe description desc; destination dest dst; development dev; device dev; dictionary dict;
    difference diff; dimension dim; directory dir folder; document documentation doc; duplicate dup; element elem;
    environment env; error err; evaluate eval; event evt; exception exc; execute exec; expand expansion;
    expire expiry expiration; expression expr; extend extension ext; filesystem fs; format fmt; frequency freq;
    function func fn; generate gen; header hdr; identifier id ident; image img; implementation impl;
    increment incr; index idx indices; information info; initialize init; integer int; internationalization i18n;
    iterate iter; keyword kw kwargs; language lang; length len; library lib; logger log;
    manager mgr; matrix matrices; maximum max; memory mem; message msg; millisecond ms millis; minimum min;
    module mod; multiply multiplication mul; namespace ns; navigation nav; network net; number num; object obj;
    operation op; option opt; package pkg; packet pkt; parameter param; password passwd pwd; permission perm;
    pointer ptr; position pos; preference pref; previous prev; process proc; property prop; protocol proto;
    random rand; receive recv; reference ref; register registry registration reg; regex regexp; remove rm;
    repository repo; representation repr; request req; resolve resolution; response resp;
    schedule sched; send sent; separator sep; sequence seq; server srv; service svc; signature sig; socket sock;
    source src; specification spec; standard std; statement stmt; statistics stats; store storage; string str;
    subscribe subscription; symbol sym; synchronize sync; system sys; table tbl; template tmpl; temporary temp tmp;
    transaction tx txn; utility util; value val; variable var; vector vec; verify verification; websocket ws;
    window win; write written
"""

# Words that a question and the code may each choose for one idea.
_SYNONYMS = """
    add insert append; cancel abort; check validate verify ensure; close shutdown stop; combine merge; copy clone;
    create make build construct; cycle cyclic circular; delete remove clear; error exception failure;
    evict purge prune; fetch load retrieve; find search lookup; hook callback;
    lifetime age ttl expiry timeout; limit maximum max; bulk batch; prevent forbid reject deny;
    raise throw; run execute invoke; save persist store write; send emit dispatch; setting option config;
    size length; start launch begin
"""

_OTHER_SPELLING = 0.6
_SYNONYM = 0.35
_SHORTEST_ROOT = 4


@cache
def _groups(table: str) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for group in table.split(";"):
        stems = [stem(word) for word in group.split()]
        for each in stems:
            found.setdefault(each, []).extend(stems)
    return found


def spellings_of(word: str) -> dict[str, float]:
    """The stems that code may use for a word, each with how far it stands for it, the most trusted first."""
    root = stem(word)
    found = {root: 1.0}
    for other in (*_groups(_SPELLINGS).get(root, ()), *_derived(word, root)):
        found.setdefault(other, _OTHER_SPELLING)
    for other in _groups(_SYNONYMS).get(root, ()):
        found.setdefault(other, _SYNONYM)
    return found


def _derived(word: str, root: str) -> list[str]:
    """Forms that the stemmer keeps apart: `parser` and `parsing`, `serialise` and `serialize`."""
    others = []
    if root.endswith(("er", "or")):
        if len(root) - 2 >= _SHORTEST_ROOT:
            others.append(stem(root[:-2] + "ing"))
    elif len(root) >= _SHORTEST_ROOT and word.isalpha():
        base = root.removesuffix("e")
        others += [stem(base + "er"), stem(base + base[-1] + "er")]
        others += [stem(base + "or")] * base.endswith(("t", "ss"))
    if "is" in word[3:]:
        others.append(stem(word[:3] + word[3:].replace("is", "iz")))
    return others
