"""Answers as text or JSON, within a budget.

Each tool has a module of its name here, with `layout(answer, position, room) -> Page`.
"""
