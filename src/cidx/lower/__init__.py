"""One engine from syntax trees to facts. A table tells it of each language.

`walk` dispatches each node to its construct, and `table` is what a language fills in. The constructs are in `names`,
`values`, `calls`, `conditions`, `control`, `variables`, `functions` and `holders`, and the binders in `patterns`. They
name the parts of a node in the notation of `parts`. A language's own constructs are plain functions of the same form.
"""
