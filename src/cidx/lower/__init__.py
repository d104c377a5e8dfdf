"""One engine from syntax trees to facts. A table tells it of each language."""
