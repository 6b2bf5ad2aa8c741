"""The one comparison that shows a rollout to be at fault: the revision before it is healthy beside it."""

from dataclasses import replace
from typing import NamedTuple

from podlife_kit.common.units import counted
from podlife_kit.core.capture.expressions import Row
from podlife_kit.core.judge.model import Finding
from podlife_kit.core.judge.templates import fill
from podlife_kit.core.judge.why import bearing
from podlife_kit.core.judge.why.suspects import Suspect, runs

_MOST_NAMED = 3
_UNDO = (
    "Go back to the healthy revision: `{kubectl} rollout undo {target} --to-revision={number_code}`."
    "[{is_stateful} Then delete {pod}, which a StatefulSet does not replace while it is not Ready.] "
    "Risk: all of this revision is taken back, and a GitOps tool will apply it again unless its source is reverted."
)


class Proof(NamedTuple):
    differences: list[Row]
    healthy_pods: int


def proof(suspect: Suspect, own: list[Row], configs: list[Row]) -> Proof | None:
    """All troubled pods are of the newest revision, and no other is. The one before has pods, and all are Ready."""
    finding, number = suspect.finding, max(suspect.revisions, default=0)
    differences = [row for row in own if row["what"] == "template" and row["revision"] == number]
    if not (differences and suspect.troubled and bearing.can_bear("template", finding)):
        return None
    revision = suspect.revisions[number]
    old = [pod for pod in suspect.others if runs(pod, revision["previous"])]
    new_ones_fail = all(pod["is_live"] and runs(pod, revision["name"]) for pod in suspect.troubled) and not any(
        pod["is_ready"] and runs(pod, revision["name"]) for pod in suspect.others
    )
    old_ones_serve = old and all(pod["is_ready"] and pod["created"] for pod in old)
    if not (new_ones_fail and old_ones_serve and revision["is_whole"]) or finding.severity == "info":
        return None
    # The old pods may be healthy only because they have not read a ConfigMap again. A pull reads none.
    configs_differ = any(row["time"] > min(pod["created"] for pod in old) for row in configs)
    if configs_differ and bearing.can_bear("config", finding) and finding.check != "image-pull":
        return None
    settings = [row for row in differences if not bearing.is_only_a_note(row["field"])]
    return Proof(differences, len(old)) if any(bearing.setting_bears(row, finding) for row in settings) else None


def told(found: Proof, finding: Finding) -> Finding:
    settings = (row["field"].removesuffix(" added").removesuffix(" removed") for row in found.differences)
    fields = sorted(settings, key=bearing.is_only_a_note)
    more = f" and {len(fields) - _MOST_NAMED} more" if fields[_MOST_NAMED:] else ""
    number = found.differences[0]["revision"] - 1
    evidence = (
        f"Revision {number} is healthy, with {counted(found.healthy_pods, 'Ready pod')}, and differs only in "
        f"{', '.join(fields[:_MOST_NAMED])}{more}."
    )
    values = {"namespace": finding.namespace, "target": finding.subject.lower(), "number_code": number}
    undo = fill(_UNDO, values | {"pod": finding.pods[0], "is_stateful": finding.subject.startswith("StatefulSet/")})
    return replace(finding, summary=f"{finding.summary} {evidence}", next_steps=[str(undo), *finding.next_steps])
