"""What flows into untyped code: from callers into parameters, and from writes into attributes and containers.

Flow is evidence for a use and never against one, since other callers may exist. So it is a second opinion, from a
view of its own, on the uses that the resolver has left open. `opinions` is the way in. `exclusion` sets a use
aside only where a rule that holds for any caller agrees.
"""
