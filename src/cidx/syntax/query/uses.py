"""Gives every name in code its target, and every definition and local its type."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict

from tree_sitter import Node

from cidx.facts.expressions import Call, Defined, Expr, Function, Imported, Instance, Member, Name, Super, This
from cidx.facts.model import CALL, CALLABLE_KINDS, IMPORT, INHERIT, READ, TYPE_KINDS, Binding, Shape
from cidx.lower.builder import FactsBuilder
from cidx.syntax.query.captures import Captures
from cidx.syntax.query.definitions import HOLDER_KINDS
from cidx.syntax.query.drafts import EXTENSION, Draft, Match, Site, line_of
from cidx.syntax.query.hooks import Form, Hooks
from cidx.syntax.query.locals import Locals
from cidx.syntax.query.regions import Regions

_LONGEST_KEYWORD = 8
_OPENING_PARENTHESIS = ord("(")


class Uses:
    def __init__(self, builder: FactsBuilder, captures: Captures, drafts: list[Draft], hooks: Hooks) -> None:
        self._builder, self._captures, self._drafts, self._hooks = builder, captures, drafts, hooks
        self._source = captures.source
        self._sites = captures.sites
        self._keywords = hooks.this_words | hooks.own_type_words | hooks.super_words
        self._by_end: dict[int, Site] = {}
        self._name_sites()
        self._locals = Locals(builder, captures, drafts, hooks)
        parents = {draft.parent for draft in drafts}
        holders = [draft for draft in drafts if draft.kind in HOLDER_KINDS or draft.kind == "module"]
        scopes = {*holders, *(draft for draft in drafts if draft in parents or draft.owner)}
        if hooks.functions_are_scopes:
            scopes.update(draft for draft in drafts if draft.kind in CALLABLE_KINDS or draft.kind == "test")
        self._scopes = Regions((draft.start, draft.end, draft) for draft in drafts if draft in scopes)
        self._foreign = Regions((s.start, s.end, s.start) for s in captures.scopes if s.style == "foreign")

    def add_all(self) -> None:
        for match in self._captures.imports:
            self._add_imports(match)
        self._add_shapes()
        for variable in self._locals.variables:
            declared = self._lower_capture(variable.matches[0], "type")
            values = () if declared else tuple(self._lower_capture(match, "value") for match in variable.matches)
            if declared or any(values):
                self._builder.bindings[variable.local.index] = Binding(declared, values, line_of(variable.site.node))
        use = self._builder.use
        for start in self._starts:
            site = self._sites[start]
            if site.name not in self._keywords:
                use(site.name, site.node.start_point[0] + 1, site.kind, self._target(site))

    def _name_sites(self) -> None:
        """Drops what is not a use, and reads from the text around each name what the query did not say."""
        source, sites, hooks = self._source, self._sites, self._hooks
        for start in self._captures.ignored:
            sites.pop(start, None)
        for draft in self._drafts:
            if draft.kind != EXTENSION:
                sites.pop(draft.name_node.start_byte, None)
        self._starts = sorted(sites)
        for site in sites.values():
            start, end = site.start, site.end
            site.name = hooks.name(source[start:end].decode(errors="replace"))
            self._by_end[end] = site
            if site.kind == READ and end < len(source) and source[end] == _OPENING_PARENTHESIS:
                site.kind = CALL
            if source.endswith(hooks.separators, 0, start) and not source.endswith(b"..", 0, start):
                site.is_member = True

    def _within(self, node: Node) -> list[Site]:
        first, last = bisect_left(self._starts, node.start_byte), bisect_left(self._starts, node.end_byte)
        return [self._sites[start] for start in self._starts[first:last]]

    def _add_imports(self, match: Match) -> None:
        for site in self._within(match["import"][0]):
            if site.target is None:
                site.kind, site.target = IMPORT, Member(None, site.name)
        for draft in self._hooks.imports(match):
            imported = Imported(self._builder.add_import(draft.entry))
            for node in draft.names:
                if node is not None and (named := self._by_end.get(node.end_byte)):
                    named.kind, named.target = IMPORT, imported

    def _add_shapes(self) -> None:
        bases: defaultdict[int, list[Expr | None]] = defaultdict(list)
        for node in self._captures.bases:
            if holder := self._scopes.at(node.start_byte):
                bases[holder.index].append(self._base(node, holder))
        for draft in self._drafts:
            declared = self._lower_capture(draft.match, "type")
            value = None if declared else self._lower_capture(draft.match, "value")
            if draft.kind in CALLABLE_KINDS:
                shape = Shape(function=Function(returns=declared)) if declared else None
            elif draft.kind == EXTENSION:
                shape = Shape(self._own_type(draft), bases=tuple(bases[draft.index]))
            elif declared or value or draft.index in bases:
                shape = Shape(declared, (value,) if value else (), bases=tuple(bases.get(draft.index, ())))
            else:
                shape = None
            if shape is not None:
                self._builder.shapes.setdefault(draft.index, shape)

    def _base(self, node: Node, holder: Draft) -> Expr | None:
        """A base is looked up outside the type that it is a base of."""
        outside = holder.parent.index if holder.parent else -1
        sites = self._within(node)
        if sites and not sites[0].is_member and type(self._target(sites[0])) is Name:
            sites[0].target = Name(sites[0].name, outside)
        base = self.lower(node)
        named = base.callee if type(base) is Call else base
        for site in sites:
            if site.target is named and named is not None:
                site.kind = INHERIT
        return named

    def _target(self, site: Site) -> Expr:
        if site.target is None:
            if site.is_member:
                receiver = self.lower(site.receiver) if site.receiver else self._written_before(site)
                if type(receiver) is Call or (type(receiver) is Member and type(receiver.of) is Member):
                    receiver = self._builder.share(receiver)
                site.target = Member(receiver, site.name)
            elif site.start in self._captures.nonlocals:
                site.target = Name(site.name, self._scope_at(site.start))
            else:
                site.target = self._locals.find(site.name, site.start) or self._free(site)
        return site.target

    def _free(self, site: Site) -> Expr:
        if self._foreign.at(site.start) and site.name[:1].islower():
            return Member(None, site.name)
        return Name(site.name, self._scope_at(site.start))

    def _scope_at(self, offset: int) -> int:
        scope = self._scopes.at(offset)
        return scope.index if scope else -1

    def _written_before(self, site: Site) -> Expr | None:
        """The receiver of a member that the grammar left as bare tokens, as in the arguments of a macro."""
        for separator in self._hooks.separators:
            if self._source.endswith(separator, 0, site.start) and (
                before := self._by_end.get(site.start - len(separator))
            ):
                return self._meaning(before)
        return None

    def _meaning(self, site: Site) -> Expr | None:
        is_path = site.name in self._hooks.this_words and self._source.startswith(b"::", site.end)
        if site.name in self._keywords and not site.is_member and not is_path:
            return self._keyword(site.name, site.start)
        return self._target(site)

    def _lower_capture(self, match: Match, capture: str) -> Expr | None:
        return self.lower(match[capture][0]) if capture in match else None

    def lower(self, node: Node | None) -> Expr | None:
        """What a receiver, a type or a value means, as far as the syntax tells."""
        if node is None:
            return None
        start, end = node.start_byte, node.end_byte
        site = self._by_end.get(end)
        if site is not None and site.start == start:
            return self._meaning(site)
        if end - start <= _LONGEST_KEYWORD and (word := self._source[start:end].decode("latin-1")) in self._keywords:
            return self._keyword(word, start)
        if special := self._hooks.lower(node, self.lower):
            return special
        if form := self._hooks.forms.get(node.type):
            return self._lower_form(node, *form)
        if site is not None and site.receiver is not None and site.receiver.start_byte == start:
            return self._target(site) if _is_access(node, site) else None
        return None

    def _lower_form(self, node: Node, form: Form, place: str | int) -> Expr | None:
        if isinstance(place, str):
            inner = self.lower(node.child_by_field_name(place))
        else:
            children = node.named_children
            inner = self.lower(children[place]) if -len(children) <= place < len(children) else None
        if inner is None or form is Form.SAME:
            return inner
        if type(inner) is Call or type(inner) is Instance:
            inner = self._builder.share(inner)
        return Call(inner) if form is Form.CALL else Instance(inner)

    def _keyword(self, word: str, offset: int) -> Expr | None:
        """`this`, `Self` or `super`."""
        holder = self._scopes.at(offset)
        if holder is None:
            return self._hooks.outermost_type
        while holder and holder.kind not in HOLDER_KINDS and holder.kind != "module" and not holder.captured("owner"):
            holder = holder.parent
        if holder is None or (self._foreign.at(offset) or 0) > holder.start:
            return None
        is_inside = holder.kind in TYPE_KINDS or holder.kind == "module"
        if word in self._hooks.super_words:
            return Super(holder.index) if is_inside else None
        if word in self._hooks.own_type_words:
            return Defined(holder.index) if is_inside else self._own_type(holder)
        if is_inside:
            return This(self._scope_at(offset) if self._hooks.functions_are_scopes else holder.index)
        own_type = self._own_type(holder)
        return own_type and Instance(own_type)

    def _own_type(self, draft: Draft) -> Expr | None:
        """The type that an extension, or a member written outside its type, belongs to."""
        owner = draft.captured("owner")
        if owner is None or any(site.name in self._keywords for site in self._within(owner)):
            return None
        if self._source[owner.start_byte : owner.end_byte].decode("latin-1") in self._keywords:
            return None
        return self.lower(owner)


def _is_access(node: Node, site: Site) -> bool:
    """Whether a node is just `receiver.name`, which no operator or other operand has joined."""
    return site.receiver is not None and node.named_child_count <= 3 and node.child(0) == site.receiver
