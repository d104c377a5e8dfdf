"""One resolver, which evaluates the expressions in the facts. A profile tells it of each language."""
