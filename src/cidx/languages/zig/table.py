"""Zig's syntax."""

from __future__ import annotations

from cidx.facts.expressions import Element
from cidx.facts.model import TYPE
from cidx.languages.zig import declarations, expressions
from cidx.lower import control, functions, names, patterns, values
from cidx.lower.functions import Form
from cidx.lower.parts import kinds
from cidx.lower.walk import Table

_TEST = Form(parameters=None, body=":Block")

TABLE = Table(
    comments=kinds("doc_comment", "line_comment"),
    revise=declarations.describe,
    state=set,  # where the lists of initialisers start that have been lowered with their types
    patterns={"IDENTIFIER": patterns.name},
    parameters={"ParamDecl": functions.parameter("parameter", ":ParamType")},
    nodes={
        # Declarations
        "Decl": declarations.declaration,
        "VarDecl": declarations.variable,
        "ContainerDecl": declarations.unnamed_container,
        "ContainerField": declarations.field,
        "ErrorSetDecl": declarations.errors,
        "TestDecl": functions.function(":STRINGLITERALSINGLE", _TEST, kind="test"),
        "ComptimeDecl": control.in_body(),
        "FnProto": functions.anonymous(Form(":ParamDeclList/:ParamDecl", ":ErrorUnionExpr", None)),
        # Types and values
        "IDENTIFIER": names.name(),
        "BuildinTypeExpr": values.builtin,
        "ParamType": values.same("#-1", TYPE),
        "ErrorUnionExpr": expressions.operand,
        "SuffixExpr": expressions.chain,
        "InitList": expressions.stray_initializers,
        "FieldInit": values.entry("field_member", expressions.assigned),
        "GroupedExpr": values.same(expressions.last_operand),
        "UnaryExpr": values.same(expressions.last_operand),
        "AssignExpr": expressions.statement,
        "STRINGLITERALSINGLE": values.constant(),
        "BlockLabel BreakLabel": lambda walk, node, context, kind: expressions.labels(walk, node),
        # Statements
        "Block IfStatement IfExpr IfTypeExpr WhileStatement WhileExpr WhileTypeExpr": control.scoped(),
        "ForStatement ForExpr ForTypeExpr SwitchProng BinaryExpr": control.scoped(),
        "IfPrefix WhilePrefix": expressions.capturing(lambda node: [expressions.last_operand(node)]),
        "ForPrefix": expressions.capturing(":ForArgumentsList/:ForItem", Element),
        "ForItem": values.same(),
        "Payload PtrPayload PtrIndexPayload PtrListPayload": expressions.payload,
    },
)
