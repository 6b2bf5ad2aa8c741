"""Is a pod waiting because no node can take it, or because a gate holds it back?"""

import polars as pl

from podlife_kit.core.capture.expressions import Row, collected, seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.checks import scheduler_messages
from podlife_kit.core.frames.pod_events import Events, events_like, with_events
from podlife_kit.core.frames.pod_states import pod_states
from podlife_kit.core.frames.window import is_recent
from podlife_kit.core.judge import proofs, rules
from podlife_kit.core.judge.deciding import decide
from podlife_kit.core.judge.declaration import Alert, Cause, CausedBy, Check, Figure
from podlife_kit.core.judge.model import Finding
from podlife_kit.core.kube.reasons import DELETED_WHILE_QUEUED

_CUT_SHORT = r"^0/\d+ nodes(?:[^.]|\.\S)*$"
REFUSALS = Events(["FailedScheduling"], unless=DELETED_WHILE_QUEUED, vague=_CUT_SHORT)
PROVISIONING = Events(["ProvisioningFailed", "FailedBinding"])
_COUNTS = [f"nodes_{cause}" for cause in scheduler_messages.CAUSES]
_READ = pl.Schema(
    dict.fromkeys(("said", "cause", "clue", "reasons"), pl.String)
    | {"is_hopeless": pl.Boolean}
    | dict.fromkeys(("nodes", *_COUNTS), pl.Int64)
)
_OF_PODS = (
    "scheduled",
    "started",
    "gated",
    "scheduling_gates",
    "unscheduled_reason",
    "unscheduled_message",
    "shows_node",
    "claims",
    "reason",
    "message",
)


def rows(capture: Capture, min_s: float = 60, recent_s: float = 900, gated_s: float = 300) -> pl.LazyFrame:
    pods = with_events(pod_states(capture, *_OF_PODS).lazy(), capture, REFUSALS)
    pods = _with_messages_read(capture, collected(pods.with_columns(said=pl.coalesce("unscheduled_message", "said"))))
    pods = pods.join(_waiting_claims(capture, pods), on="uid", how="left", maintain_order="left")
    is_unbound = pl.col("is_unbound")
    is_gated = is_unbound & (pl.col("gated") | pl.col("unscheduled_reason").eq_missing("SchedulingGated"))
    was_refused = pl.col("count").is_not_null() & (pl.col("shows_status") | is_recent(capture, "last", recent_s))
    is_waiting = is_unbound & ~is_gated & (pl.col("unscheduled_reason").is_not_null() | was_refused)
    # A pod that no scheduler has looked at has no condition. A table may simply have no NODE column.
    is_ignored = pl.col("is_live") & is_unbound & pl.col("shows_node") & pl.col("shows_status") & ~is_gated
    pods = pods.with_columns(
        start=pl.coalesce("first", "created"),
        end=pl.when(is_unbound).then("until").otherwise(pl.coalesce("scheduled", "last")),
        cause=pl.when(is_gated).then(pl.lit("gate")).otherwise(pl.col("cause").fill_null("unknown")),
        noted=is_waiting | is_gated | pl.col("count").is_not_null(),
    ).with_columns(pending_s=seconds("end", "start").clip(0))
    lasted = rules.has_lasted(capture, "start", min_s) & (pl.col("said").is_not_null() | (pl.col("pending_s") >= min_s))
    is_undated = pl.col("is_live") & is_waiting & pl.all_horizontal(pl.col("said", "pending_s").is_null())
    was_bound = pl.any_horizontal(pl.col("scheduled", "started").is_not_null())
    pods = decide(
        pods,
        (is_undated, "it has no node, and the data says neither why nor since when"),
        *rules.while_failing(
            capture,
            is_waiting,
            lasted=lasted,
            is_hopeless=pl.col("is_hopeless") | pl.col("claim_said").str.contains("not found"),
        ),
        (is_gated & (pl.col("pending_s") >= gated_s), True),
        (is_ignored & (pl.col("pending_s") >= min_s), True),
        (is_gated | is_ignored | (is_unbound & (seconds("until", "created") < min_s)), rules.TOO_YOUNG),
        # An audit log names the pods that were bound, and is silent on those that were not.
        (~is_unbound & (pl.col("shows_status") | (was_bound & pl.col("shows_history"))), False),
        (pl.col("shows_status"), "it is Pending, and the data shows neither its node nor what the scheduler said"),
        otherwise=rules.NOT_SHOWN,
    )
    return pods.with_columns(
        rank=~pl.col("said").str.contains(_CUT_SHORT),
        clue=pl.concat_str("clue", "claim_said", separator=" ", ignore_nulls=True),
    ).filter(rules.IS_JUDGED)


def _with_messages_read(capture: Capture, pods: pl.DataFrame) -> pl.LazyFrame:
    cordoned = capture.nodes.filter("cordoned", "control_plane").height
    read = [scheduler_messages.read(message, cordoned) for message in pods["said"].drop_nulls().unique()]
    return pods.lazy().join(pl.LazyFrame(read, _READ), on="said", how="left", maintain_order="left")


def _waiting_claims(capture: Capture, pods: pl.LazyFrame) -> pl.LazyFrame:
    """The claim that each pod waits for. Where a pod's volumes are not shown, its namespace's only such claim."""
    stated = capture.claims.lazy().select("namespace", "storage_class", "phase", claim="name")
    reported = events_like(capture, PROVISIONING).filter(kind="PersistentVolumeClaim").sort("last")
    reported = reported.group_by("namespace", claim="name").agg(claim_said=pl.last("message"))
    claims = stated.join(reported, on=["namespace", "claim"], how="full", coalesce=True, nulls_equal=True)
    claims = claims.filter(pl.col("phase").ne_missing("Bound")).with_columns(is_only=pl.len().over("namespace") == 1)
    return (
        pods.filter(cause="volume")
        .select("uid", "namespace", "claims")
        .join(claims, on="namespace", nulls_equal=True)
        .filter(pl.col("claims").list.contains(pl.col("claim")).fill_null(pl.col("is_only")))
        .sort("claim")
        .unique("uid", keep="first")
        .select("uid", "claim", "storage_class", "claim_said")
    )


_CLAIM = "[ Its claim {claim} is not bound.][ It asks for the StorageClass {storage_class}.][ {claim_said}.]"
_ALSO_SELECTOR = "[{nodes_affinity:other node} failed its selector or affinity, so check that too.]"


def _summary(row: Row) -> str:
    return (
        "{who} waited[ {pending_s}] behind a scheduling gate[: {scheduling_gates}]."
        if row["cause"] == "gate"
        else "{who} found no node[ for {pending_s}].[ {reasons}.]" + _CLAIM
    )


def _is_kept_off_by_a_taint(finding: Finding) -> bool:
    return bool(finding.metrics["nodes_taint"])


CHECK = Check(
    name="unschedulable",
    rows=rows,
    clear="No pod is waiting for a node.",
    summary=_summary,
    passed="{who} waited for a node[ for {pending_s}], earlier.[ {reasons}.]",
    explanation="As designed: the scheduler places a pod only where all its demands are met, and tries again when the "
    "cluster changes. It gives for each node the first test that failed.",
    causes=[
        Cause(
            "resources",
            remedies=["Add nodes, or raise the kubelets' maxPods. Risk: the node may run out of addresses."],
            said="Too many pods",
        ),
        Cause(
            "resources",
            remedies=["Lower the requests or add nodes. Risk: a pod that asks for too little is evicted first."],
        ),
        Cause(
            "volume",
            remedies=["Create the claim that the message names, or correct its name in the pod."],
            said="persistentvolumeclaim \\S+ not found",
        ),
        Cause(
            "volume",
            remedies=[
                "Create that StorageClass, or have the pod use a new claim with one of `kubectl get storageclass`."
            ],
            said="storageclass\\S* \\S+ not found",
        ),
        Cause(
            "volume",
            remedies=["Its volume is tied to other nodes or zones. Make room there, or move the data."],
            said="node affinity conflict|volume zone",
        ),
        Cause(
            "volume",
            remedies=["The nodes have all the volumes that they can attach. Add nodes, or use a type that takes more."],
            said="max volume count",
        ),
        Cause("volume", remedies=["See why its claim is not bound: `{kubectl} describe pvc[ {claim}]`."]),
        Cause(
            "ports",
            remedies=[
                "Find the pod that holds the host port, and change one of the two. Risk: clients use the old port."
            ],
        ),
        Cause(
            "affinity",
            remedies=[
                "Add nodes, or make its pod affinity or spread rule a preference. Risk: replicas may share a node."
            ],
            said=scheduler_messages.FILTERS[0][1],
        ),
        Cause(
            "affinity", remedies=["Compare its nodeSelector and node affinity with `kubectl get nodes --show-labels`."]
        ),
        Cause(
            "taint",
            remedies=["Uncordon the nodes once their maintenance is over: `kubectl uncordon NODE`.", _ALSO_SELECTOR],
            said="were unschedulable",
        ),
        Cause(
            "taint",
            remedies=["Restore the nodes: `kubectl get nodes` shows which are not Ready."],
            said="unreachable|not-ready|not ready",
        ),
        Cause("taint", remedies=["Relieve the nodes' pressure: `kubectl describe nodes` shows it."], said="pressure"),
        Cause(
            "taint",
            remedies=["Tolerate the taint, or take it off. Risk: it may be there for a reason.", _ALSO_SELECTOR],
        ),
        Cause(
            "gate",
            remedies=[
                "Find the controller that is to remove the gate, and why it has not. Risk of removing it by hand: "
                "the pod skips that approval or queue."
            ],
            explanation="As designed: the scheduler does not look at a pod until all its gates are removed.",
        ),
        Cause(
            "unknown",
            remedies=[
                "Read what the scheduler said: `{kubectl} describe pod {name}`. If nothing, check that the pod's "
                "scheduler runs."
            ],
        ),
    ],
    messages=["clue"],
    figures={"affected_pods": Figure("count", harm=True), "pending_s": Figure("max")}
    | dict.fromkeys(("nodes", *_COUNTS), Figure()),
    claims=[REFUSALS, PROVISIONING],
    looks_for=" ".join(pattern for _, pattern in scheduler_messages.FILTERS),
    cites="status.conditions[PodScheduled]",
    caused_by=[
        CausedBy("node-lost", anywhere=True, only_if=_is_kept_off_by_a_taint),
        CausedBy("eviction"),
    ],
    proof=proofs.all_have(proofs.HAS_STARTED | pl.col("node").is_not_null(), "found a node"),
    alert=Alert(
        """
        max by ($pod) (kube_pod_status_unschedulable) == 1
        unless on ($pod) kube_pod_status_reason{reason="SchedulingGated"} == 1
        """,
        "Pod {{ $labels.namespace }}/{{ $labels.pod }} finds no node.",
        lasting="min_s",
        misses=["gate"],
    ),
)
