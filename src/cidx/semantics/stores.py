"""Where the resolver reads facts."""

from cidx.facts.stores import Store

__all__ = ["Store"]
