"""Every number that orders tests. A doubt is about minus the logarithm of the chance that a step is really taken."""

from typing import Final

STEP: Final = 0.25  # for each step of a chain, however sure

# Doubts. A chain with none is confirmed.
UNKNOWN_RECEIVER: Final = 0.3
PLAIN_NAME: Final = 0.7  # the name is one word, which many types in libraries have too
PER_NAMESAKE: Final = 1.5  # times the logarithm of the number of definitions that such a call could mean
DISPATCH: Final = 0.5  # a call through a base class or an interface, before its namesakes are counted
NOT_CALLED: Final = 1.0  # an unknown receiver's member is only read, and the definition is a function
MADE: Final = 2.0  # whoever makes an object may have a method run that nothing is seen to call
MENTIONED: Final = 0.3  # a class is named, and not called
NAMED_IN_STRING: Final = 1.0  # a string holds a name or a module's, and no rule says that it means it
PATCHED: Final = 2.0  # a test spells the dotted path of a function, most often to put a mock in its place
IMPORTED: Final = 1.5  # the top-level code of a module changed, and a test imports it
IMPORTED_AGAIN: Final = 0.7  # each further module between that one and a test
PARTLY_MATCHED: Final = 1.0  # a URL fits a route that takes another method, or only its end does

HALF_SEEN: Final = 3.5  # the test makes the object or reaches the call, but not both
FURTHEST: Final = 8.0  # chains are followed while their doubt is within this of the least
MARGIN: Final = 3.0  # tests are listed while their doubt is within this of the least

# Costs that leave a chain confirmed.
PREPARED: Final = 0.25  # the code runs before or after a test, and not in it
WHOLE_FILE: Final = 0.75  # all tests of a file are reached alike

# What is taken off for likeness to the change, at most.
LIKE_FILE: Final = 1.5
LIKE_NAME: Final = 2.0
LIKE_TEXT: Final = 2.0
NEAR: Final = 0.3

REPEATED: Final = 0.15  # for each earlier test of the same class, so that the first few are not all alike
MOST_REPEATED: Final = 0.6
SAME_CHANGE: Final = 1.0  # times the logarithm of the number of earlier tests for the same change
