"""What the shipped notebooks call. Each method gives one section of a notebook, ready to display.

>>> from podlife_kit import load
>>> BugStudy("churn", load("example:churn")).result.verdicts
{'churn': 'found'}
"""

from podlife_kit.common.units import counted, duration
from podlife_kit.notebook.bugs import BugStudy, ChurnStudy
from podlife_kit.notebook.latency import LatencyStudy
from podlife_kit.notebook.scenario import reproduced
from podlife_kit.notebook.showing import unread
from podlife_kit.notebook.study import FailureStudy, Study

__all__ = [
    "BugStudy",
    "ChurnStudy",
    "FailureStudy",
    "LatencyStudy",
    "Study",
    "counted",
    "duration",
    "reproduced",
    "unread",
]
