"""A finding, with what must be known of its workload to tell which changes matter to it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

import polars as pl

from podlife_kit.core.capture.expressions import WORKLOAD, Row
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.pod_states import pod_states
from podlife_kit.core.frames.rollouts import revision_names
from podlife_kit.core.frames.touched import config_uses
from podlife_kit.core.judge.model import Finding

# As the kubelet names one: `key password in Secret shop/mail`, or `configmap "flags" not found`.
_NAMED_CONFIG = re.compile(r'(?i)\b(configmap|secret) "?(?:[a-z0-9-]+/)?([a-z0-9](?:[a-z0-9.-]*[a-z0-9])?)')


@dataclass(frozen=True)
class Suspect:
    finding: Finding
    troubled: list[Row]  # the finding's pods
    others: list[Row]  # its workload's other live pods
    revisions: dict[int, Row]  # by number
    uses: list[str]  # as Kind/name

    @property
    def still_suffers(self) -> bool:
        return any(pod["is_live"] and not pod["is_ready"] for pod in self.troubled)

    @property
    def said(self) -> str:
        """All that the finding quotes or says of its trouble."""
        finding = self.finding
        return " ".join([finding.summary, finding.message or "", *(words.text or "" for words in finding.last_words)])

    @property
    def configs(self) -> list[str]:
        """Those that the trouble names, or else all that its template refers to."""
        kinds = {"configmap": "ConfigMap", "secret": "Secret"}
        named = [f"{kinds[kind.lower()]}/{name}" for kind, name in _NAMED_CONFIG.findall(self.finding.message or "")]
        return list(dict.fromkeys(named or self.uses))

    def names(self, other: str) -> bool:
        """`Service/db` is named in "cannot reach db:5432", and not in "db-admin"."""
        name = re.escape(other.rpartition("/")[2])
        is_own_name = other.rpartition("/")[2] == self.finding.subject.rpartition("/")[2]
        return not is_own_name and re.search(rf"(?<![\w-]){name}(?![\w-])", self.said) is not None

    def may_run(self, revision: int) -> bool:
        """No troubled pod is known to be of another revision."""
        return all(not pod["revision"] or runs(pod, self.revisions[revision]["name"]) for pod in self.troubled)

    def ran_before(self, time: datetime) -> bool:
        return bool(self.troubled) and all(pod["started"] and pod["started"] < time for pod in self.troubled)

    def is_divided_at(self, time: datetime) -> bool:
        """Its troubled pods were all made after this time, and its others, which are Ready, before."""
        is_trouble_after = all(pod["created"] and pod["created"] >= time for pod in self.troubled)
        is_health_before = all(pod["is_ready"] and pod["created"] and pod["created"] < time for pod in self.others)
        return bool(self.troubled and self.others) and is_trouble_after and is_health_before


def runs(pod: Row, revision_name: str) -> bool:
    """A DaemonSet's pods bear only the hash at the end of their revision's name."""
    return bool(pod["revision"]) and revision_name.endswith(pod["revision"])


def suspects(findings: Sequence[Finding], capture: Capture) -> Iterator[Suspect]:
    wanted = pl.DataFrame(
        list({(one.namespace, one.subject) for one in findings}), dict.fromkeys(WORKLOAD, pl.String), orient="row"
    )
    columns = (*WORKLOAD, "name", "revision", "created", "started", "is_live", "is_ready")
    pods = _by_workload(pod_states(capture, "revision", "started").select(columns), wanted)
    revisions = _by_workload(revision_names(capture), wanted)
    uses = _by_workload(config_uses(capture), wanted)
    for finding in findings:
        workload, names = (finding.namespace, finding.subject), set(finding.pods)
        # A StatefulSet gives one name to pod after pod, and the finding is about the last.
        latest = {
            pod["name"]: pod
            for pod in sorted(pods[workload], key=lambda pod: (bool(pod["is_live"]), str(pod["created"])))
        }
        yield Suspect(
            finding,
            troubled=[pod for name, pod in latest.items() if name in names],
            others=[pod for name, pod in latest.items() if name not in names and pod["is_live"]],
            revisions={row["revision"]: row for row in revisions[workload]},
            uses=[row["object"] for row in uses[workload]],
        )


def _by_workload(frame: pl.DataFrame, wanted: pl.DataFrame) -> dict[tuple[str | None, str], list[Row]]:
    found = defaultdict(list)
    for row in frame.join(wanted, on=WORKLOAD, how="semi", nulls_equal=True, maintain_order="left").to_dicts():
        found[row["namespace"], row["subject"]].append(row)
    return found
