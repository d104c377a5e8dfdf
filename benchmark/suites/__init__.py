"""The measurements. Each turns one adapter and one project into records."""

from benchmark.suites.agent import AGENT
from benchmark.suites.applications import APPLICATIONS
from benchmark.suites.references import REFERENCES
from benchmark.suites.retrieval import LIBRARY, REPORTS, WHOLE
from benchmark.suites.selection import TESTS
from benchmark.suites.soak import SOAK
from benchmark.suites.speed import SPEED

_ALL = (LIBRARY, WHOLE, REPORTS, REFERENCES, TESTS, APPLICATIONS, SPEED, SOAK, AGENT)

SUITES = {suite.name: suite for suite in _ALL}
