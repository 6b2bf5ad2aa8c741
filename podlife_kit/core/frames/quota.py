"""The pods that quotas refused, and the pods that held them. These are the messages that tell of a refusal:

pods "web-x7k2p" is forbidden: exceeded quota: compute, requested: pods=1, used: pods=4, limited: pods=4
Pod "web-1-build" is forbidden: Limited to 4 pods                                   the oldest form
pods "web-x7k2p" is forbidden: failed quota: compute: must specify limits.memory    room would not help
insufficient quota to match these scopes: [{PriorityClass In [high]}]               no quota covers such a pod
"""

import polars as pl
from msgspec import Struct

from podlife_kit.common.units import parse_quantity
from podlife_kit.core.capture.expressions import WORKLOAD, Row
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.caching import once_per_capture
from podlife_kit.core.frames.refusals import OWNER_NAME, refusals_in
from podlife_kit.core.kube.reasons import FINISHED_PHASES

_EXCEEDED = r"(?i)exceeded quota: ([\w.-]+)"
_OLDEST_FORM = r"(?i)limited to (\d{1,9}) pods"
_UNSPECIFIED = r"(?i)failed quota: ([\w.-]+): must specify"
_UNCOVERED = r"(?i)insufficient quota to (?:match these scopes|consume)"
IS_QUOTA = "(?i)" + "|".join(one.removeprefix("(?i)") for one in (_EXCEEDED, _OLDEST_FORM, _UNSPECIFIED, _UNCOVERED))
_USUAL_GRACE_S = 30  # the default of terminationGracePeriodSeconds


class Shortage(Struct, frozen=True):
    """What a refusal says of its quota. Amounts are as it prints them: `pods=1,requests.cpu=500m`."""

    quota: str | None
    requested: str | None
    used: str | None
    limited: str | None

    @property
    def needs(self) -> dict[str, float]:
        return _amounts(self.requested) or {"pods": 1.0}

    @property
    def resource(self) -> str:
        """The one that findings and charts show, where several fall short."""
        return next(iter(self.needs))

    @property
    def in_use(self) -> float | None:
        return _amounts(self.used).get(self.resource)

    @property
    def limit(self) -> float | None:
        return _amounts(self.limited).get(self.resource)

    def revisions_among(self, revisions: list[Row]) -> list[Row]:
        """Those rows of `quota_revisions` that bear on it. If it names no quota, any of the namespace's own may."""
        needs = self.needs
        stated = [row for row in revisions if row["resource"] in needs and row["used"] is not None]
        if self.quota is None:
            return [row for row in stated if row["kind"] != "ClusterResourceQuota"]
        return [row for row in stated if row["name"] == self.quota]


@once_per_capture
def refused_pods(capture: Capture) -> pl.DataFrame:
    """The `refusals` that were reported, and one for each Build that went Pending under a quota and has no pod."""
    reported = refusals(capture.events, capture.workloads)
    builds = capture.workloads.filter(kind="Build", phase="Pending")
    if builds.is_empty() or "Pod" not in capture.listed:
        return reported
    silent = (
        builds.with_columns(subject="Build/" + pl.col("name"), message=pl.lit("Pending, with no pod"))
        .join(capture.lives, on=WORKLOAD, how="anti", maintain_order="left")
        .join(reported, on=WORKLOAD, how="anti", maintain_order="left")
        .join(capture.quotas.filter(resource="pods"), on="namespace", how="semi", maintain_order="left")
        .select(
            *WORKLOAD, "kind", "message", "source", "line", owner_name="name", first="at", last="at", is_event=False
        )
    )
    return pl.concat([reported, _with_message_read(silent)], how="diagonal")


def refusals(events: pl.DataFrame, workloads: pl.DataFrame) -> pl.DataFrame:
    """One row for each event or condition in which a quota refuses a workload's pod, with the fields of `Shortage`."""
    # Quotas also refuse Services and claims, and a cloud's quota refuses machines.
    is_of_a_pod = pl.col("message").str.contains(r"(?i)\bpods?\b|^Error creating: insufficient")
    is_refusal = pl.col("message").str.contains(IS_QUOTA) & is_of_a_pod
    failures = events.filter(pl.col("reason").str.contains(r"(?i)fail|error|cannot"))
    refused = refusals_in(failures.filter(is_refusal), workloads.filter(is_refusal), workloads)
    since = pl.coalesce("first", "at")
    # A condition repeats what the events say, and is needed only once they have expired.
    is_needed = pl.col("is_event") | ~pl.col("is_event").any().over(WORKLOAD)
    return (
        refused.filter(OWNER_NAME.is_not_null())
        .filter(is_needed)
        .with_columns(pl.col("count").fill_null(1), first=since, last=pl.when("is_event").then("last").otherwise(since))
        .pipe(_with_message_read)
    )


@once_per_capture
def holders(capture: Capture) -> pl.DataFrame:
    """Lives with the span in which each counted against a quota on pods: `held_from` and `held_to`."""
    # With no sight of its end, a deleted pod is taken to have used up its grace period.
    assumed_end = pl.col("deletion_requested") + pl.duration(seconds=_USUAL_GRACE_S)
    deleted_end = pl.when(pl.col("only_in_events")).then(pl.coalesce(assumed_end, "gone")).otherwise("gone")
    is_done = pl.col("phase").is_in(FINISHED_PHASES)
    # A pod that is stuck Terminating stops counting one more grace period after its deadline.
    written_off = pl.col("deadline") + (pl.col("deadline") - pl.col("deletion_requested"))
    written_off = pl.when(written_off < pl.col("last_seen")).then(written_off)
    held_to = pl.min_horizontal(pl.coalesce("finished", pl.when(is_done).then("first_seen")), deleted_end, written_off)
    return capture.lives.with_columns(held_from="first_seen", held_to=held_to).drop_nulls("held_from")


def _with_message_read(refused: pl.DataFrame) -> pl.DataFrame:
    message = pl.col("message").str
    return refused.with_columns(
        quota=pl.coalesce(message.extract(_EXCEEDED), message.extract(_UNSPECIFIED)),
        requested=message.extract(r"requested: (\S+?),? used"),
        used=message.extract(r"used: (\S+?),? limited"),
        limited=pl.coalesce(message.extract(r"limited: (\S+)"), "pods=" + message.extract(_OLDEST_FORM)),
        is_unspecified=message.contains(_UNSPECIFIED),
        is_uncovered=message.contains(_UNCOVERED),
        gave_up=message.contains("(?i)stop retrying"),  # OpenShift's deployer controller says so after its last try
    )


def _amounts(text: str | None) -> dict[str, float]:
    pairs = (pair.partition("=") for pair in (text or "").split(","))
    parsed = {resource: parse_quantity(quantity) for resource, _, quantity in pairs}
    return {resource: amount for resource, amount in parsed.items() if amount is not None}
