"""What notebooks are made of, as docs/api.md lists it. Each method of a study gives a section, ready to display.

>>> from podlife_kit import load
>>> BugStudy("churn", load("example:churn")).result.verdicts
{'churn': 'found'}
"""

from podlife_kit.common.units import counted, duration
from podlife_kit.core.capture.expressions import seconds
from podlife_kit.notebook.bugs import BugStudy, reproduced
from podlife_kit.notebook.deriving import first_row
from podlife_kit.notebook.guard import unread
from podlife_kit.notebook.latency import LatencyStudy
from podlife_kit.notebook.study import FailureStudy, Study

__all__ = [
    "BugStudy",
    "FailureStudy",
    "LatencyStudy",
    "Study",
    "counted",
    "duration",
    "first_row",
    "reproduced",
    "seconds",
    "unread",
]
