"""Reads the uses in C text that has no comments or strings, and binds its parameters and local variables."""

from __future__ import annotations

import re
from collections.abc import Iterable

from cidx.facts.expressions import Expr, Local, Member, Name
from cidx.facts.model import CALL, KIND_BITS, READ, TYPE, WRITE, Binding, Use
from cidx.languages.c import gaps, receivers, words
from cidx.languages.c.gaps import COMMA, LABEL, LOOSE_MEMBER, MEMBER, OTHER, PARENTHESIS, POINTER, SPACE, START
from cidx.lower.builder import FactsBuilder

_SPLIT = re.compile(f"({words.NAME})").split
_GAPS = gaps.Gaps()
_LONGEST_CHAIN = 4
_LONGEST_INITIALS = 2  # so short a name in capitals is a variable, and no macro

# What the words so far make of the next one.
_IN_EXPRESSION, _BEFORE_TYPE, _AFTER_TYPE, _AFTER_TAG, _AFTER_GOTO, _AFTER_FOR = range(6)
_STATE_AFTER = {
    **dict.fromkeys(words.KEYWORDS, _IN_EXPRESSION),
    **dict.fromkeys(words.QUALIFIERS, _BEFORE_TYPE),
    **dict.fromkeys(words.BASIC_TYPES, _AFTER_TYPE),
    **dict.fromkeys(words.TAGS, _AFTER_TAG),
    "goto": _AFTER_GOTO,
    "for": _AFTER_FOR,
}


class _Scopes:
    """The locals that are visible, each with a binding of its type if that is named."""

    def __init__(self, parameters: Iterable[str], in_body: bool) -> None:
        self.visible: dict[str, Local | None] = dict.fromkeys(parameters)
        self.in_body = self._is_fragment = in_body
        self._outer: list[dict[str, Local | None]] = []
        self.braces: list[tuple[int, int]] = []  # that are open: the index of each one's gap, and its number there

    def declare(self, name: str, local: Local | None) -> None:
        """A block copies the table only when it declares something."""
        if self._outer and self._outer[-1] is self.visible:
            self.visible = self.visible.copy()
        self.visible[name] = local

    def follow(self, events: str, gap: int) -> None:
        opened = 0
        for event in events:
            if event == ";":
                if not self.in_body and self.visible:
                    self.visible = {}  # the parameters of a prototype
            elif event != "}":
                self.in_body = self.in_body or event == "B"
                self._outer.append(self.visible)
                self.braces.append((gap, opened))
                opened += 1
            elif self._outer:
                self.visible = self._outer.pop()
                self.braces.pop()
                self.in_body = self.in_body and (self._is_fragment or bool(self._outer))


class NameReader:
    def __init__(self, builder: FactsBuilder) -> None:
        self.defined: dict[str, set[int]] = {}  # the lines on which a name is a definition's, and so not a use
        self._builder = builder
        self._typed: dict[str, Local] = {}

    def _of_type(self, name: str) -> Local | None:
        """All the locals of one type share a binding."""
        if name and name not in self._typed:
            self._typed[name] = self._builder.bind(Binding(Name(name)))
        return self._typed.get(name)

    def _holder(
        self, parts: list[str], index: int, scopes: _Scopes, initialised: dict[tuple[int, int], Expr | None]
    ) -> Expr | None:
        """The receiver of a member that follows no plain name. `initialised` remembers that of each brace."""
        gap = parts[index - 1].rstrip()
        before = gap[:-1].rstrip() if gap[-1] == "." else gap[:-2].rstrip()
        if before.endswith((")", "]")):
            text = receivers.text_before(parts, index - 1) + before
            return receivers.receiver_ending(text, lambda name: scopes.visible.get(name, Name(name)))

        def of_brace(depth: int) -> Expr | None:
            if depth < 0 or len(scopes.braces) - depth > _LONGEST_CHAIN:
                return None
            at, number = brace = scopes.braces[depth]
            if brace not in initialised:
                head = receivers.text_before(parts, at) + "{".join(parts[at].split("{")[: number + 1])
                initialised[brace] = receivers.initialised(head, lambda: of_brace(depth - 1), self._of_type)
            return initialised[brace]

        return of_brace(len(scopes.braces) - 1) if before.endswith(("{", ",")) else None

    def read(self, text: str, line: int, *, in_body: bool = False, parameters: Iterable[str] = ()) -> None:
        """Reads text in which at most the last declaration is a function's.

        This loop runs for every name in every C file, so it is one function and calls few others.
        """
        parts = _SPLIT(text)
        mentions, defined, scopes = self._builder.mentions, self.defined, _Scopes(parameters, in_body)
        place = (line << KIND_BITS) + _GAPS[parts[0]][2]
        lead = OTHER if in_body else START
        state, type_name = _IN_EXPRESSION, ""
        nesting = -1  # of brackets since the last declarator; negative outside a declaration
        receiver: Expr | str | None = None
        links = 0
        initialised: dict[tuple[int, int], Expr | None] = {}
        visible = scopes.visible
        for index in range(1, len(parts), 2):
            word = parts[index]
            next_lead, kind, passed, opened, events = _GAPS[parts[index + 1]]
            if lead > POINTER:
                if lead == START or (COMMA <= lead <= PARENTHESIS and (state == _AFTER_FOR or not scopes.in_body)):
                    state = _BEFORE_TYPE
                else:
                    state = _AFTER_TYPE if lead == COMMA and nesting == 0 else _IN_EXPRESSION
            elif lead == POINTER and kind != gaps.CALLED_POINTER:
                state = _IN_EXPRESSION
            if kind >= LABEL:
                if kind == LABEL and lead == START and scopes.in_body and word not in _STATE_AFTER:
                    state, next_lead = _AFTER_GOTO, START
                kind = READ

            if word in _STATE_AFTER:
                if state != _AFTER_TYPE or word not in words.QUALIFIERS:
                    state, type_name = _STATE_AFTER[word], ""
                receiver = None
            elif lead == MEMBER and receiver is not None and links < _LONGEST_CHAIN:
                receiver = Member(Name(receiver) if isinstance(receiver, str) else receiver, word)
                mentions[word].others.append(Use(place >> KIND_BITS, kind, receiver))
                links += 1
            elif MEMBER <= lead <= LOOSE_MEMBER:
                receiver = self._holder(parts, index, scopes, initialised) if lead == LOOSE_MEMBER else None
                if receiver is None:
                    mentions[word].members.append(place | kind)
                else:
                    receiver, links = Member(receiver, word), 1
                    mentions[word].others.append(Use(place >> KIND_BITS, kind, receiver))
            elif word in defined and place >> KIND_BITS in defined[word] and not scopes.in_body:
                defined[word].remove(place >> KIND_BITS)
                state, receiver = _IN_EXPRESSION, None
            elif state == _IN_EXPRESSION or (state == _BEFORE_TYPE and next_lead > gaps.STARS and kind != CALL):
                state, links = _IN_EXPRESSION, 0
                if word in visible:
                    mentions[word].bound.append(place | kind)
                    receiver = visible[word]
                else:
                    mentions[word].free.append(place | kind)
                    receiver = word
            elif state == _AFTER_GOTO or (state == _AFTER_TYPE and _is_declared(parts, index, lead, scopes.in_body)):
                if state == _AFTER_TYPE:
                    scopes.declare(word, self._of_type(type_name))
                    visible, nesting = scopes.visible, 0
                mentions[word].bound.append(place | WRITE)
                state, receiver = _IN_EXPRESSION, None
            else:  # a type, an attribute macro, or the call that opens a statement
                is_local = word in visible and state != _AFTER_TAG
                (mentions[word].bound if is_local else mentions[word].free).append(
                    place | (kind if kind == CALL and state != _AFTER_TAG else TYPE)
                )
                if state != _AFTER_TYPE or not words.looks_like_macro(word):
                    state, type_name = _AFTER_TYPE, word
                receiver = None

            if nesting >= 0:
                nesting = -1 if ";" in events or "B" in events else nesting + opened
            if events and (events != ";" or not scopes.in_body):
                scopes.follow(events, index + 1)
                visible = scopes.visible
            lead = next_lead
            place += passed


def _is_declared(parts: list[str], index: int, lead: int, in_body: bool) -> bool:
    """Whether a word after a type is the name of a variable: not a function, an attribute or a factor."""
    word = parts[index]
    next_lead, kind, *_ = _GAPS[parts[index + 1]]
    if kind == CALL or (lead != SPACE and word.isupper() and len(word) > _LONGEST_INITIALS):
        return False
    if in_body and (("\n" in parts[index - 1] and lead == SPACE) or "extern" in parts[max(0, index - 6) : index]):
        return False  # what follows a macro on a line of its own, or a global
    if next_lead > gaps.STARS or index + 2 == len(parts):
        return True
    is_last = _GAPS[parts[index + 3]][0] > gaps.STARS
    is_before_attribute = next_lead == SPACE and is_last and words.looks_like_macro(parts[index + 2])
    return is_before_attribute and _GAPS[parts[index + 3]][1] != CALL
