"""Literal, word and regex search: narrow the files with the index, then verify each."""
