"""Says why. One step, after the checks, gives the findings of every check and plugin what stands behind them.

last_words.py  the lines that tell why its container failed
changes.py     what changed just before; with bearing.py, suspects.py, old_revision.py and fights.py
stories.py     the cause that many findings share: one message, one node or one moment
"""

from collections.abc import Sequence
from dataclasses import replace

from podlife_kit.core.capture.model import Capture
from podlife_kit.core.judge.model import Finding
from podlife_kit.core.judge.why.changes import with_changes
from podlife_kit.core.judge.why.last_words import with_last_words
from podlife_kit.core.judge.why.stories import with_stories


def with_why(findings: Sequence[Finding], capture: Capture) -> list[Finding]:
    """Takes findings that are already linked to the causes that their checks declare, and keeps their order."""
    explained = with_stories(with_changes(with_last_words(findings, capture), capture), capture)
    return [_admitting_ignorance(finding) for finding in explained]


def _admitting_ignorance(finding: Finding) -> Finding:
    has_own_changes = any(change.relation != "earlier" for change in finding.changes)
    if finding.lacks_cause and not (finding.caused_by or finding.last_words or has_own_changes):
        return replace(finding, summary=f"{finding.summary} The data does not show why.")
    return finding
